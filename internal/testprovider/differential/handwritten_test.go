package differential

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// This is what a careful author writes on the framework alone, for the traits in supplied_test.go.

// configuredKey is where the stock side's writes list the values that a removal resets.
const configuredKey = "configured"

func (s subject) planByHand(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() || !s.root.holds(supplied, resets) {
		return
	}
	var configured []string
	if stored, _ := req.Private.GetKey(ctx, configuredKey); stored != nil {
		configured = decode[[]string](stored)
	}
	type setting struct {
		at    *tftypes.AttributePath
		value tftypes.Value
	}
	var settings []setting
	for _, own := range s.root.all() {
		if !own.has(supplied, resets) {
			continue
		}
		own.walk(resp.Plan.Raw, func(at *tftypes.AttributePath, p path.Path, planned tftypes.Value) {
			config, _ := tfvalue.At(req.Config.Raw, at)
			prior, existed := tfvalue.At(req.State.Raw, at)
			switch {
			case !config.IsNull():
				return
			case own.has(supplied):
				planned = s.supplyByHand(own, resp.Plan.Raw, at, planned.Type())
			case slices.Contains(configured, p.String()) && !prior.IsNull():
				planned = tfvalue.Unknown(planned.Type())
			case existed:
				planned = prior
			}
			if tfvalue.Present(planned) && own.has(merged) && tfvalue.Size(planned) == 0 && prior.IsNull() && existed {
				planned = prior
			}
			if own.within(replaces) && !req.State.Raw.IsNull() && !tfvalue.Equal(prior, planned) {
				resp.RequiresReplace.Append(p)
			}
			settings = append(settings, setting{at, planned})
			resp.Plan.Raw = tfvalue.Put(resp.Plan.Raw, at.Steps(), planned)
		})
	}
	planmodifier.MarkComputedUnknown(ctx, req, resp)
	for _, set := range settings {
		resp.Plan.Raw = tfvalue.Put(resp.Plan.Raw, set.at.Steps(), set.value)
	}
}

func (s subject) supplyByHand(own *spec, plan tftypes.Value, at *tftypes.AttributePath, typ tftypes.Type) tftypes.Value {
	around := entries{}
	if own.has(made) {
		leader, _ := tfvalue.At(plan, at.WithoutLastStep().WithAttributeName(own.leader().name))
		if !leader.IsFullyKnown() {
			return tfvalue.Unknown(typ)
		}
		around[own.leader().name] = provider.ToJSON(leader, leader.Type())
	}
	value := must(provider.FromJSON(must(json.Marshal(place{spec: own, around: around}.supplied(*s.step))), typ))
	value, _ = tfvalue.Composed(value)
	return value
}

// walk visits each value that a whole object has at s, which lies in no set.
func (s *spec) walk(object tftypes.Value, visit func(*tftypes.AttributePath, path.Path, tftypes.Value)) {
	if s.isRoot() {
		visit(tftypes.NewAttributePath(), path.Empty(), object)
		return
	}
	s.parent.walk(object, func(at *tftypes.AttributePath, p path.Path, around tftypes.Value) {
		for slot, part := range tfvalue.Parts(around) {
			switch {
			case slot.Index >= 0:
				visit(at.WithElementKeyInt(slot.Index), p.AtListIndex(slot.Index), part)
			case s.name == "":
				visit(at.WithElementKeyString(slot.Name), p.AtMapKey(slot.Name), part)
			case s.name == slot.Name:
				visit(at.WithAttributeName(slot.Name), p.AtName(slot.Name), part)
			}
		}
	})
}

// recordByHand lists the configured values after a write.
func (s subject) recordByHand(ctx context.Context, config tftypes.Value, private interface {
	SetKey(context.Context, string, []byte) diag.Diagnostics
}) {
	if s.on != stock || !s.root.holds(resets) {
		return
	}
	configured := []string{}
	for _, own := range s.root.all() {
		if own.has(resets) {
			own.walk(config, func(_ *tftypes.AttributePath, p path.Path, v tftypes.Value) {
				if !v.IsNull() {
					configured = append(configured, p.String())
				}
			})
		}
	}
	private.SetKey(ctx, configuredKey, must(json.Marshal(configured)))
}

// withOwnLabels returns an answer with the user's maps, which the API does not know. On the declared
// side the library puts them back. On stock they come from before, with what has changed since.
func (s subject) withOwnLabels(answer json.RawMessage, before tftypes.Value, refreshing bool) json.RawMessage {
	if s.on == declared || !s.root.holds(merged) {
		return answer
	}
	held := s.root.at(asWords(provider.ToJSON(before, before.Type()))).find(having(merged))
	return must(json.Marshal(s.root.at(decode[entries](answer)).rewrite(func(at place) any {
		if at.mergedInto() == nil {
			return at.value
		}
		now := at.parent.at(at.around).child(at.mergedInto())
		var own, all any
		identity := strings.TrimSuffix(at.identity, at.name) + now.name
		if i := slices.IndexFunc(held, func(old place) bool { return old.identity == identity }); i >= 0 {
			own, all = held[i].leaderPlace().value, held[i].value
		}
		if !refreshing {
			return own
		}
		return drifted(own, all, now.value, defaultLabels(*s.step))
	})))
}

func drifted(own, before, now any, defaults entries) any {
	result, old := entries{}, entries{}
	if own, ok := own.(entries); ok {
		maps.Copy(result, own)
	}
	if before, ok := before.(entries); ok {
		old = before
	}
	current, _ := now.(entries)
	maps.DeleteFunc(result, func(key string, _ any) bool { return current[key] == nil && old[key] != nil })
	for key, entry := range current {
		if entry != old[key] && (result[key] != nil || entry != defaults[key]) {
			result[key] = entry
		}
	}
	if len(result) == 0 && own == nil {
		return nil
	}
	return result
}
