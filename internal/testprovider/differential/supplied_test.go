package differential

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	frameworkprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	computedvalue "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// The stock side has hand-written plan code for each trait in this file (handwritten_test.go). The judge
// takes a supplied value for a configured one. The provider's settings follow the step, which all
// histories share.

// firstSupplied is the number of the first history that may have these traits.
const firstSupplied = 100_000

const (
	supplied   tag = iota + 100 // an unset value is the provider's, or is made of others
	made                        // the user never writes it
	merged                      // it holds its leader's entries over the default ones
	resets                      // ResetOnRemoval
	replacedBy                  // a digest of it replaces, where stock has RequiresReplace
)

// These come last in the table, so each sees all the other traits of its part.
func init() {
	traits = append(traits, []trait{
		{
			name: "Merged", percent: 60, density: 100, tags: tags(supplied, made, merged),
			fits: func(s *spec, can abilities) bool {
				leader := s.leader()
				return can.Supplies && leader != nil && s.isPlainMap(lenient) && leader.isPlainMap() && !s.within(replaces)
			},
			rule: func(s *spec) validator.Describer {
				return computedvalue.Merged(computedvalue.FromProvider("default_labels"), s.toLeader())
			},
		},
		{
			name: "From(its leader)", percent: 70, density: 80,
			tags: tags(supplied, made), excludes: tags(nullRule, numeric, supplied, spelled, funcSource),
			fits: func(s *spec, can abilities) bool {
				leader := s.leader()
				return onSuppliable(s, can) && leader != nil && leader.shape == text &&
					!leader.has(nullRule, numeric, sensitive, reads, alone, lenient) && leader.spelling().sure == nil
			},
			rule: func(s *spec) validator.Describer {
				return computedvalue.From(func(ctx context.Context, sources []attr.Value) (types.String, diag.Diagnostics) {
					if sources[0].IsNull() {
						return types.StringNull(), nil
					}
					word, diags := sources[0].(basetypes.StringValuable).ToStringValue(ctx)
					return types.StringValue(s.derivedFrom(word.ValueString())), diags
				}, s.toLeader())
			},
		},
		{
			name: "FromProvider", percent: 60, density: 50, tags: tags(supplied), excludes: tags(nullRule, numeric, supplied, reads),
			fits: func(s *spec, can abilities) bool {
				return onSuppliable(s, can) && (s.spelling() == &exact || s.spelling() == &folded)
			},
			rule: always(computedvalue.FromProvider("region")),
		},
		{
			name: "FromProviderData", percent: 50, density: 50, tags: tags(supplied), excludes: tags(nullRule, numeric, supplied),
			fits: onSuppliable,
			rule: func(s *spec) validator.Describer {
				return computedvalue.FromProviderData(func(step int) types.String { return types.StringValue(s.setting(step)) })
			},
		},
		{
			name: "ResetOnRemoval", percent: 80, density: 80, tags: tags(resets), excludes: tags(useState, useNonNullState),
			fits: func(s *spec, can abilities) bool {
				return can.Supplies && s.has(settable) && s.isFlat() && !s.inCollection() && !s.parent.within(settable)
			},
			rule: always(computedvalue.ResetOnRemoval()),
		},
		{
			name: "ReplaceTriggeredBy(it)", percent: 30, density: 80, tags: tags(replacedBy, replaces),
			excludes: tags(nullRule, spelled, numeric, sensitive, supplied, replaces, funcSource),
			fits:     func(s *spec, can abilities) bool { return can.Supplies && s.isTopLevel() && s.shape == text },
		},
	}...)
}

// drawSupplied returns the nth history of its kind. It tries numbers until one has the trait whose turn it is.
func drawSupplied(seed uint64, n int, can abilities) (h *history) {
	const tries = 100
	wanted := []tag{supplied, merged, resets, supplied, made, replacedBy}[n%6]
	for i := range tries {
		if h = drawHistory(seed, firstSupplied+n*tries+i, *steps, can); h.schema.holds(wanted) {
			break
		}
	}
	return h
}

// paletteFor leaves room for these traits, most of which need a plain part or two in a row.
func (d *designer) paletteFor(s *spec) []*trait {
	isPlain := d.can.Supplies && ((s.isPlainMap() && !oneIn(d.r, 3)) || (s.shape == text && oneIn(d.r, 2)))
	return slices.DeleteFunc(slices.Clone(d.palette), func(t *trait) bool {
		return isPlain && !t.has(supplied, replacedBy, digested) && t.name != "ServerAddsKeys"
	})
}

// onSuppliable leaves out sets, where hand-written code cannot find an element's configuration.
func onSuppliable(s *spec, can abilities) bool {
	return can.Supplies && s.shape == text && mayCompute(s) && s.setsAround() == 0 && !s.parent.within(settable)
}

// isPlainMap reports whether s is a map of strings that has no traits but those with one of the tags.
func (s *spec) isPlainMap(allowed ...tag) bool {
	isPlain := all(s.traits, func(t *trait) bool { return t.has(allowed...) && !t.has(nullRule, spelled) })
	return isPlain && s.shape == mapping && s.isFlat() && mayCompute(s) && s.setsAround() == 0 && !s.parent.within(settable)
}

// mergedInto returns the map that holds the entries of s, or nil. The API never sees s itself.
func (s *spec) mergedInto() *spec {
	if s.name == "" {
		return nil
	}
	i := slices.IndexFunc(s.parent.children, func(other *spec) bool { return other.has(merged) && other.leader() == s })
	if i < 0 {
		return nil
	}
	return s.parent.children[i]
}

func (s *spec) derivedFrom(word string) string { return "from " + s.leader().label(word) }

// region stays, changes its case, and changes.
func region(step int) string { return []string{"p", "p", "P", "d", "d", "p"}[step%6] }

func defaultLabels(step int) entries {
	return []entries{{"d": "p"}, {"d": "p"}, {}, {"d": "", "p": "d"}, {"p": "d"}, {"p": "d"}}[step%6]
}

// setting is what the provider gives s in a step.
func (s *spec) setting(step int) string {
	if slices.ContainsFunc(s.traits, func(t *trait) bool { return t.name == "FromProvider" }) {
		return region(step)
	}
	return s.spelling().words[step/3%2]
}

// withSupplied returns the steps as if the user had written each supplied value.
func (h *history) withSupplied() []step {
	steps := slices.Clone(h.steps)
	for i := range steps {
		for _, s := range h.schema.all() {
			if s.has(supplied) {
				steps[i].config = h.schema.at(steps[i].config).rewrite(func(at place) any {
					if at.spec != s || at.value != nil {
						return at.value
					}
					return at.supplied(i)
				})
			}
		}
	}
	return steps
}

func (at place) supplied(step int) any {
	switch {
	case at.has(merged):
		own, _ := at.leaderPlace().value.(entries)
		return editEntries(defaultLabels(step), func(all entries) { maps.Copy(all, own) })
	case !at.has(made):
		return at.setting(step)
	case at.leaderPlace().value == nil:
		return nil
	}
	return at.derivedFrom(at.leaderPlace().value.(string))
}

// removals returns the values under ResetOnRemoval that the last write has seen configured, and the step lacks.
func (t trial) removals() []place {
	return t.root.at(t.config).find(func(at place) bool {
		return at.has(resets) && at.value == nil && t.lastWritten != nil &&
			t.root.at(t.lastWritten.config).byIdentity(having(resets))[at.identity] != nil
	})
}

// resetsWhatIsRemoved needs no comparison with stock.
func (t trial) resetsWhatIsRemoved() *verdict {
	if len(t.ignored) > 0 || t.imports != noImport {
		return nil
	}
	held := t.root.at(t.ours.stored).byIdentity(having(resets))
	for _, at := range t.removals() {
		if !maps.Equal(at.facts(held[at.identity], nil), at.facts(at.fallback(), nil)) {
			return fault("a removed value is not reset", "%s is %v", at.identity, held[at.identity])
		}
	}
	return nil
}

// withSettings is the provider with its settings. Its data is the number of the step.
type withSettings struct{ provider.Fake }

func (withSettings) Schema(_ context.Context, _ frameworkprovider.SchemaRequest, resp *frameworkprovider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{
		"step":           providerschema.Int64Attribute{Optional: true},
		"region":         providerschema.StringAttribute{Optional: true},
		"default_labels": providerschema.MapAttribute{Optional: true, ElementType: types.StringType},
	}
}

func (withSettings) Configure(
	ctx context.Context, req frameworkprovider.ConfigureRequest, resp *frameworkprovider.ConfigureResponse,
) {
	var step int
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("step"), &step)...)
	resp.ResourceData = step
}

// Resources gives each request a subject of its own, to be configured.
func (c withSettings) Resources(context.Context) (factories []func() resource.Resource) {
	for _, r := range c.Managed {
		factories = append(factories, func() resource.Resource {
			if s, ok := r.(subject); ok {
				s.step = new(int)
				return s
			}
			return r
		})
	}
	return factories
}

func (s subject) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	*s.step, _ = req.ProviderData.(int)
}

func settings(step int) entries {
	return entries{"step": step, "region": region(step), "default_labels": defaultLabels(step)}
}

func providerBlock(step int) string {
	var lines []string
	for _, name := range sortedKeys(settings(step)) {
		lines = append(lines, fmt.Sprintf("%s = %s", name, must(json.Marshal(settings(step)[name]))))
	}
	return strings.Join(block(`provider "fake"`, lines...), "\n") + "\n"
}

func configure(server tfprotov6.ProviderServer, step int) tfprotov6.ProviderServer {
	config := &tfprotov6.DynamicValue{JSON: must(json.Marshal(settings(step)))}
	must(server.ConfigureProvider(context.Background(), &tfprotov6.ConfigureProviderRequest{Config: config}))
	return server
}

// addReplacingDigests gives each attribute under replacedBy its digest.
func addReplacingDigests(root *spec, add func(string, planmodifier.String)) {
	for _, child := range root.children {
		if child.has(replacedBy) {
			add(child.name+"_digest", planmodifier.ReplaceTriggeredBy(planmodifier.Attributes(path.MatchRoot(child.name))))
		}
	}
}
