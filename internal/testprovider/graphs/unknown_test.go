package graphs

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestValidation(t *testing.T) {
	s := newSite(t)
	s.Write(queues(`
    a = { name = "a", dead_letter = "b" }
    b = { name = "b", dead_letter = "a" }
    self = { name = "self", dead_letter = "self" }
    orders = { name = "orders", dead_letter = "" }
    typo = { name = "a", dead_letter = "ordres" }
    empty = null`))
	errs := s.Validate().Errors
	for _, want := range []string{
		`"a" -> "b" -> "a"`, `"self" refers to itself`, `Did you mean "orders"?`,
		`"typo" has the same name as "a"`, `"orders" has an empty string`, `"empty" is null`,
	} {
		assert.Len(t, errs.About(want), 1, "%s in\n%s", want, errs)
	}

	s.Write(`variable "target" { type = string }` + "\n" + queues(`
    a = { name = "a", dead_letter = var.target }
    b = { name = "b", dead_letter = "a" }`))
	assert.Empty(t, s.Validate().Errors)
	assert.Contains(t, s.TryPlan(tfexec.Var("target=b")).Errors.String(), `"a" -> "b" -> "a"`)
}

// late makes local.yes a true that is unknown until apply, whenever n changes.
func late(n int) string {
	return fmt.Sprintf(`
resource "fake_teams" "clock" {
  teams = { t = { name = "tick %d" } }
}
locals { yes = fake_teams.clock.teams.t.revision > 0 }
`, n)
}

// Terraform plans again during apply, and fails if that plan is not a
// refinement of the saved one.
func TestValuesUnknownUntilApply(t *testing.T) {
	s := newSite(t)
	s.Write(late(0) + queues(`
    a = { name = "a" }
    b = { name = "b", dead_letter = local.yes ? "a" : "c" }
    c = local.yes ? { name = "c", dead_letter = "b" } : null
    d = { name = "d", dead_letter = "c" }`))
	s.Plan().Apply()
	require.Equal(t, "a b>a c>b d>c", s.shape("queues"))

	t.Log("a reference, a replacing attribute and a whole node turn out unchanged")
	before := s.remote("queues")
	s.Write(late(1) + queues(`
    a = { name = "a", fifo = !local.yes }
    b = { name = "b", dead_letter = local.yes ? "a" : "c" }
    c = local.yes ? { name = "c", dead_letter = "b", fifo = false } : null
    d = { name = "d", dead_letter = "c" }`))
	s.Plan().Apply()
	require.Equal(t, before, s.remote("queues"))

	t.Log("they turn out changed, and an unknown name turns out to be a new key")
	s.Write(late(2) + queues(`
    a = { name = "a", fifo = local.yes }
    b = { name = "b", dead_letter = "a" }
    c = local.yes ? { name = "c", dead_letter = "a", fifo = true } : null
    e = { name = local.yes ? "d" : "e", dead_letter = "c" }`))
	s.Plan().Apply()
	s.RequireEmptyPlan()
	require.Equal(t, "a b>a c>a d>c", s.shape("queues"))
	assert.NotEqual(t, before["c"].ID, s.remote("queues")["c"].ID)
	assert.Equal(t, before["d"].ID, s.remote("queues")["d"].ID)

	t.Log("the whole map is unknown")
	const whole = `resource "fake_queues" "all" { queues = jsondecode(local.yes ? jsonencode(%s) : "{}") }`
	s.Write(late(3) + fmt.Sprintf(whole, `{ a = { name = "a", fifo = true }, x = { name = "x", dead_letter = "a" } }`))
	s.Plan().Apply()
	s.RequireEmptyPlan()
	require.Equal(t, "a x>a", s.shape("queues"))

	t.Log("a cycle that shows only during apply changes nothing")
	s.Write(late(4) + queues(`
    a = { name = "a", fifo = true, dead_letter = local.yes ? "x" : null }
    x = { name = "x", dead_letter = "a" }`))
	assert.Contains(t, s.Plan().TryApply().Errors.String(), `"a" -> "x" -> "a"`)
	require.Equal(t, "a x>a", s.shape("queues"))
}
