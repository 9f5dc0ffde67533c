package explain

import (
	"go/parser"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestArgumentThatIsASiblingIsReadFromIt(t *testing.T) {
	const inZone = "equiv.DNSName(equiv.InZone(v))"
	for why, c := range map[string]struct {
		v                schema.Attribute
		data, wrote, got string
		rule             string
		// elsewhere is data in another resource. The rule must then refuse got, and accept it with that put in.
		elsewhere string
	}{
		"a zone":         {nil, "hunter.test", `"www"`, `"www.hunter.test."`, inZone, "other.test"},
		"the apex":       {nil, "hunter.test", `"@"`, `"hunter.test"`, inZone, "other.test"},
		"names in it":    {texts, "hunter.test", `["a.hunter.test.","www"]`, `["a.hunter.test","www.hunter.test"]`, inZone, "other.test"},
		"a prefix":       {nil, "hunter", `"web"`, `"hunter_web"`, `equiv.OptionalPrefix(v + "_")`, "other"},
		"a suffix":       {nil, "hunter", `"web"`, `"web-hunter"`, `equiv.OptionalSuffix("-" + v)`, "other"},
		"a realm":        {nil, "hunter.test", `"jo"`, `"jo@hunter.test"`, `equiv.OptionalSuffix("@" + v)`, "other.test"},
		"with no joiner": {nil, "hunter/", `"web"`, `"hunter/web"`, "equiv.OptionalPrefix(v)", "other/"},
	} {
		t.Run(why, func(t *testing.T) {
			in := func(data, got string) story {
				return story{v: c.v, planned: `"data":` + data + `,"v":` + c.wrote, got: `"data":` + data + `,"v":` + got}
			}
			f := in(`"`+c.data+`"`, c.got).finding(t)
			require.Len(t, f.Declarations, 1, f.Advice)
			assert.Regexp(t, `^semequal.ByFunc\(.*Sibling\[types.String\]\(around, "data"\)`, f.Declarations[0])
			assert.Contains(t, f.Declarations[0], "return "+c.rule+" })")
			_, err := parser.ParseExpr(f.Declarations[0])
			require.NoError(t, err)
			assert.NotContains(t, f.Line("x_y"), "hunter")
			assert.Equal(t, c.rule != inZone, f.Wide())

			assert.True(t, accepts(t, f, in(`"`+c.data+`"`, c.got)))
			assert.False(t, accepts(t, f, in(`"`+c.elsewhere+`"`, c.got)))
			assert.False(t, accepts(t, f, in("null", c.got)))
			if c.v == nil {
				assert.True(t, accepts(t, f, in(`"`+c.elsewhere+`"`, strings.ReplaceAll(c.got, c.data, c.elsewhere))))
			}
		})
	}
}

func TestEachElementHasItsOwnSibling(t *testing.T) {
	const wrote = `[{"name":"a","mode":"one.test"},{"name":"b","mode":"two.test"}]`
	f := respelling(modes, wrote, `[{"name":"b.two.test","mode":"two.test"},{"name":"a.one.test","mode":"one.test"}]`).finding(t)
	assert.Equal(t, "v[*].name", f.Path())
	assert.Contains(t, f.Advice, `(around, "mode")`)
	crossed := respelling(modes, wrote, `[{"name":"b.one.test","mode":"two.test"},{"name":"a.two.test","mode":"one.test"}]`)
	assert.Empty(t, crossed.finding(t).Proposals)
}

func TestSiblingInsideAType(t *testing.T) {
	record := schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"name": types.StringType, "zone": types.StringType}}
	f := respelling(record, `{"name":"a","zone":"one.test"}`, `{"name":"a.one.test","zone":"one.test"}`).finding(t)
	assert.Contains(t, f.Advice, `semequal.At(path.MatchRelative().AtName("name"), semequal.ByFunc(`)
}

func TestWhatIsNoSiblingsDoing(t *testing.T) {
	for why, c := range map[string]struct{ planned, got, want string }{
		"only the final dot": {`"data":"a.test","v":"www.a.test."`, `"data":"a.test","v":"www.a.test"`, by("DNSName()")},
		"another zone":       {`"data":"a.test","v":"www"`, `"data":"a.test","v":"www.b.test"`, by(`DNSName(equiv.InZone("<zone>"))`)},
		"an unknown sibling": {`"edited":"?","v":"www"`, `"edited":"a.test","v":"www.a.test"`, by(`DNSName(equiv.InZone("<zone>"))`)},
		"completed twice":    {`"data":"a.test","v":"www.a.test"`, `"data":"a.test","v":"www.a.test.a.test"`, ""},
		"another name":       {`"data":"a.test","v":"www"`, `"data":"a.test","v":"www2.a.test"`, ""},
	} {
		assert.Equal(t, c.want, strings.Join(story{planned: c.planned, got: c.got}.finding(t).Declarations, ""), why)
	}
}
