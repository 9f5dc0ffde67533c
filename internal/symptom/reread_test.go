package symptom_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
)

const provedRead = "Read Is Right After the Write: " + readAfterWrite

// answering returns a driver whose writes store one object, and whose Read gives another.
func answering(t *testing.T, v any, echo, read string) *driver {
	d := drive(t, schemaOf(v))
	d.answer = d.object(read)
	d.write = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
		resp.State.Raw = d.object(echo)
	}
	return d
}

func TestReadThatFitsTakesThePlaceOfTheGuesses(t *testing.T) {
	const dropped = "Unexpected Value of v: semequal.NotReturned()"
	for why, c := range map[string]struct {
		v                  any
		config, echo, read string
		want               []string
	}{
		"a partial answer":    {optional, `"v":"hunter"`, `"v":null`, `"v":"hunter"`, only(provedRead)},
		"an encrypted answer": {optional, `"v":"hunter"`, `"v":"q1Zk8w0="`, `"v":"hunter"`, only(provedRead)},
		"a missing element": {
			setOf(attributes{"name": optional}), `"v":[{"name":"a"},{"name":"b"}]`, `"v":[{"name":"a"}]`, `"v":[{"name":"b"},{"name":"a"}]`,
			only(provedRead),
		},
		"a read that respells": {
			optional, `"v":"Hunter"`, `"v":null`, `"v":"hunter"`, []string{provedRead, "Unexpected Value of v: " + fold},
		},
		"a read that lacks it too":  {optional, `"v":"hunter"`, `"v":null`, `"v":null`, only(dropped)},
		"a read with another value": {optional, `"v":"hunter1"`, `"v":null`, `"v":"hunter2"`, only(dropped)},
		"a read that spoils another": {
			optional, `"v":"hunter","w":"a"`, `"w":"a"`, `"v":"hunter","w":"b"`, only(dropped),
		},
		"a read that finds nothing": {optional, `"v":"hunter"`, `"v":null`, "null", only(dropped)},
	} {
		t.Run(why, func(t *testing.T) {
			file, d := asAuthor(t), answering(t, c.v, c.echo, c.read)
			d.apply("null", c.config)
			assert.Equal(t, c.want, d.summaries)
			assert.NotRegexp(t, "(?i)hunter", d.text+file())
		})
	}
}

func TestOnlyAnAuthorsRejectedResultIsReadAgain(t *testing.T) {
	reads := func(echo string) (count int) {
		d := answering(t, optional, echo, `"v":"a"`)
		d.afterRead = func(context.Context, *resource.ReadResponse) { count++ }
		d.apply("null", `"v":"a"`)
		return count
	}
	t.Setenv(symptom.Variable, "")
	assert.Zero(t, reads(`"v":null`))
	asAuthor(t)
	assert.Zero(t, reads(`"v":"a"`))
	assert.Equal(t, 1, reads(`"v":null`))
}

func TestSecondReadChangesNothingInTheApply(t *testing.T) {
	asAuthor(t)
	const dropped = "Unexpected Value of v: semequal.NotReturned()"
	for why, c := range map[string]struct {
		afterRead func(context.Context, *resource.ReadResponse)
		want      string
	}{
		"it stores and warns": {func(ctx context.Context, resp *resource.ReadResponse) {
			resp.Private.SetKey(ctx, "etag", []byte("1"))
			resp.Diagnostics.AddWarning("From Read", "")
		}, provedRead},
		"it fails":  {func(_ context.Context, resp *resource.ReadResponse) { resp.Diagnostics.AddError("From Read", "") }, dropped},
		"it panics": {func(context.Context, *resource.ReadResponse) { panic("From Read") }, dropped},
	} {
		t.Run(why, func(t *testing.T) {
			d := answering(t, optional, `"id":"1"`, `"id":"2","v":"a"`)
			d.afterRead = c.afterRead
			resp, err := d.server.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
				TypeName: d.name, PriorState: d.wire(d.object("null")), Config: d.wire(d.object(`"v":"a"`)),
				PlannedState: d.wire(d.object(`"id":"?","v":"a"`)),
			})
			require.NoError(t, err)
			assert.Equal(t, d.object(`"id":"1"`), d.result(resp.NewState, resp.Diagnostics))
			assert.Empty(t, resp.Private)
			assert.Equal(t, only(c.want), d.summaries)
			assert.NotContains(t, d.text, "From Read")
		})
	}
}
