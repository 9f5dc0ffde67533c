package explanations

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var habits = flag.Int("mend.habits", 90, "how many random APIs are explained and mended")

// compiler stands in for the author, who pastes a line and fills in its placeholder.
var compiler = map[string]semequal.Rule{
	"semequal.By(equiv.Fold())":                               semequal.By(equiv.Fold()),
	"semequal.By(equiv.TrimEnd())":                            semequal.By(equiv.TrimEnd()),
	"semequal.By(equiv.Chain(equiv.TrimEnd(), equiv.Fold()))": semequal.By(equiv.Chain(equiv.TrimEnd(), equiv.Fold())),
	"semequal.DefaultsTo(types.StringValue(<default>))":       semequal.DefaultsTo(types.StringValue("auto")),
	`semequal.ServerAddsKeys("<key pattern>")`:                semequal.ServerAddsKeys("sys"),
	"semequal.KeysBy(equiv.Fold())":                           semequal.KeysBy(equiv.Fold()),
	"semequal.EmptyIsNull()":                                  semequal.EmptyIsNull(),
	"semequal.NotReturned()":                                  semequal.NotReturned(),
	"semequal.Unordered()":                                    semequal.Unordered(),
}

// lines has the pasted declarations by the name that a warning gives their attribute.
type lines map[string][]semequal.Rule

func on[V validator.Describer](l lines, name string) (validators []V) {
	for _, rule := range l[name] {
		validators = append(validators, validator.Describer(rule).(V))
	}
	return validators
}

func (l lines) parts(prefix string) attributes {
	text := func(name string) schema.Attribute {
		return schema.StringAttribute{Optional: true, Validators: on[validator.String](l, prefix+name)}
	}
	return attributes{
		"name": text("name"), "note": text("note"), "uid": schema.StringAttribute{Computed: true},
		"items": schema.ListAttribute{
			Optional: true, ElementType: types.StringType, Validators: on[validator.List](l, prefix+"items"),
		},
		"tags": schema.MapAttribute{
			Optional: true, ElementType: types.StringType, Validators: on[validator.Map](l, prefix+"tags"),
		},
	}
}

func (l lines) provider() provider.Fake {
	element := schema.NestedAttributeObject{Attributes: l.parts("v[*].")}
	list := schema.ListNestedAttribute{Optional: true, NestedObject: element, Validators: on[validator.List](l, "v")}
	set := schema.SetNestedAttribute{Optional: true, NestedObject: element, Validators: on[validator.Set](l, "v")}
	blocks := schema.SetNestedBlock{
		NestedObject: schema.NestedBlockObject{Attributes: element.Attributes}, Validators: set.Validators,
	}
	return provider.Fake{Managed: []resource.Resource{
		document("list", attributes{"v": list}, nil), document("set", attributes{"v": set}, nil),
		document("blocks", nil, map[string]schema.Block{"v": blocks}),
	}}
}

type object = map[string]any

func randomElements(r *rand.Rand) (elements []any) {
	for _, name := range []string{"Web", "db", "Cache\n"}[:1+r.IntN(3)] {
		elements = append(elements, object{
			"name": name, "note": []any{nil, "", "Hi", "hi\n"}[r.IntN(4)],
			"items": []any{nil, []any{}, []any{"B", "a"}}[r.IntN(3)],
			"tags":  []any{nil, object{}, object{"Team": "x", "tier": "y"}}[r.IntN(3)],
		})
	}
	return elements
}

func respelling(key string, f func(string) string) func(object) {
	return func(o object) {
		if text, ok := o[key].(string); ok {
			o[key] = f(text)
		}
	}
}

func filling(key string, value any) func(object) {
	return func(o object) {
		if o[key] == nil {
			o[key] = value
		}
	}
}

// elementHabits has, for each attribute, what an API may do to it.
var elementHabits = [][]func(object){
	{respelling("name", strings.ToLower)}, {respelling("name", strings.TrimSpace)},
	{respelling("note", strings.ToUpper), filling("note", ""), filling("note", "auto"), func(o object) {
		o["note"] = nil
	}},
	{filling("items", []any{}), func(o object) { o["items"] = nil }, func(o object) {
		items, _ := o["items"].([]any)
		slices.Reverse(items)
	}},
	{filling("tags", object{}), func(o object) {
		filling("tags", object{})(o)
		o["tags"].(object)["sys"] = "1"
	}, func(o object) {
		if tags, _ := o["tags"].(object); len(tags) > 0 {
			o["tags"] = object{"team": "x", "tier": "y"}
		}
	}},
}

func randomAnswer(t *testing.T, r *rand.Rand, wrote []any) (got []any) {
	encoded, err := json.Marshal(wrote)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(encoded, &got))
	for _, choices := range elementHabits {
		if habit := choices[r.IntN(len(choices))]; r.IntN(2) == 0 {
			for _, element := range got {
				habit(element.(object))
			}
		}
	}
	for i, element := range got {
		element.(object)["uid"] = strings.Repeat("7", i+1)
	}
	if r.IntN(2) == 0 {
		slices.Reverse(got)
	}
	return got
}

var advised = regexp.MustCompile("`([^`]+)`, declare `([^`]+)`")

// However an API's habits combine, one round of pasting must give an empty plan.
func TestProposalsMendRandomHabits(t *testing.T) {
	mended := 0
	for i := range *habits {
		r := rand.New(rand.NewPCG(*seed, uint64(i)))
		wrote := randomElements(r)
		table := providertest.Table{
			Provider: lines{}.provider(), Resource: []string{"fake_list", "fake_set", "fake_blocks"}[i%3],
			Base:    providertest.Values{"id": "a"},
			Answers: []providertest.Answer{{Attribute: "v", Wrote: wrote, Got: randomAnswer(t, r, wrote), Kept: true}},
		}
		explanation := table.Run(t.Context())
		if explanation == nil {
			continue
		}
		pasted := lines{}
		for _, match := range advised.FindAllStringSubmatch(explanation.Error(), -1) {
			require.Contains(t, compiler, match[2], "%+v", table.Answers)
			pasted[match[1]] = append(pasted[match[1]], compiler[match[2]])
		}
		table.Provider = pasted.provider()
		if assert.NoError(t, table.Run(t.Context()), "%q\n%q\n%v", wrote, table.Answers[0].Got, explanation) {
			mended++
		}
	}
	assert.Greater(t, mended, *habits/2)
}
