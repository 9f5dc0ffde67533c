package explain

import (
	"cmp"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// Where one answer has two readings, the attribute's name and the value pick one, and the line names the other.
func TestReadingOfAValueThatOneSideLacks(t *testing.T) {
	const fixed, varying = "semequal.DefaultsTo(types.StringValue(<default>))", "semequal.OnlyConfigured()"
	defaulting := schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("GET")}
	for why, c := range map[string]struct {
		v                          schema.Attribute
		name, got, want, otherwise string
	}{
		"a Default that Read lacks": {defaulting, "method", "null", fixed, "use semequal.NotReturned() instead"},
		"a word":                    {nil, "mode", `"fast"`, fixed, "use semequal.OnlyConfigured() instead"},
		"a zone":                    {nil, "backup_zone", `"north-c"`, varying, "use semequal.DefaultsTo instead"},
		"a time zone":               {nil, "time_zone", `"UTC"`, fixed, ""},
		"an id":                     {nil, "group_id", `"g-12"`, varying, ""},
		"a word in place of an id":  {nil, "group_id", `"default"`, fixed, ""},
		"a private address":         {nil, "listen", `"10.0.3.4"`, varying, ""},
		"every address":             {nil, "listen", `"0.0.0.0"`, fixed, ""},
		"a text made of the name":   {nil, "description", `"The Kestrel pool"`, varying, ""},
		"a stock text":              {nil, "description", `"Created by the API"`, fixed, ""},
		"a text that someone typed": {nil, "description", `"Ask Jo first"`, "none", ""},
	} {
		t.Run(why, func(t *testing.T) {
			root := compiled(schema.Schema{Attributes: map[string]schema.Attribute{"name": text(), c.name: cmp.Or(c.v, text())}})
			const named = `"name":"kestrel"`
			findings := Explain(root, readOf(root, object(t, root, named), object(t, root, named+`,"`+c.name+`":`+c.got)))
			require.Equal(t, []string{c.name + ": " + c.want}, summary(findings))
			assert.Contains(t, findings[0].Line("x_y"), c.otherwise)
		})
	}
}

func TestValueThatChangesElementsIsNeitherDroppedNorADefault(t *testing.T) {
	const wrote = `[{"name":"a","mode":"x"},{"name":"b"}]`
	assert.Empty(t, respelling(modes, wrote, `[{"name":"a"},{"name":"b","mode":"x"}]`).finding(t).Proposals)
	assert.Len(t, respelling(modes, wrote, `[{"name":"a"},{"name":"b"}]`).finding(t).Proposals, 1)
}

func TestValueThatMattersOnlyAtCreation(t *testing.T) {
	for name, want := range map[string][2]string{
		"initial_size": {"semequal.CreateOnly()", "semequal.CreateOnly()"}, "size": {"none", "computed.ReadAfterWrite(time.Minute)"},
	} {
		root := compiled(schema.Schema{Attributes: map[string]schema.Attribute{name: schema.Int64Attribute{Required: true}}})
		three, five := object(t, root, `"`+name+`":3`), object(t, root, `"`+name+`":5`)
		assert.Equal(t, []string{name + ": " + want[0]}, summary(Explain(root, readOf(root, three, five))), "it has grown")
		edit := Write{Prior: three, Config: five, Planned: five, Result: three}
		assert.Equal(t, []string{name + ": " + want[1]}, summary(Explain(root, edit)), "an edit does nothing")
		assert.Equal(t, []string{name + ": none"}, summary(Explain(root, Write{Config: five, Planned: five, Result: three})), "Create is wrong")
	}
}

func TestNotReturnedCoversEachEmptyAnswer(t *testing.T) {
	for _, got := range []string{"null", `""`} {
		root := story{}.root()
		var writes []Write
		for _, wrote := range []string{`"hunter"`, `""`, "null"} {
			writes = append(writes, respelling(nil, wrote, got).write(t, root))
		}
		assert.Equal(t, []string{"v: " + notReturnedCode}, summary(Explain(root, writes...)), got)

		declared := story{v: text(semequal.NotReturned())}.root()
		hooks, _ := newAnswer(Write{}).bind(declared, nil)
		for _, write := range writes {
			for _, w := range []Write{write, readOf(declared, write.Config, write.Result)} {
				state, _ := run(declared, hooks, w)
				assert.True(t, Accepted(declared, w.Planned, state), got)
			}
		}
	}
}
