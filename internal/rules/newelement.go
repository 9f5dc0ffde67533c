package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// In a new element, UseStateForUnknown plans null, and the apply fails if the API then gives a
// value. A replacement escapes that, since it is planned without state. So an update that takes
// the place of a replacement must leave such a value unknown.

// openedKey marks the private state of such a plan, as [quietKey] does. Update may not
// expect the unknown, so the apply stores null for one that is left.
const openedKey = "semequal.opened"

// openingNewElements returns the answer with those values unknown, where the framework alone might replace.
func (p *plan) openingNewElements(answer hook.Response) hook.Response {
	opened, changed := p.aligned.tree.withOpenNulls(answer.Result.Get(), false)
	// While the configuration has unknowns, the second plan may yet spare one.
	if changed && (p.unknowns != nil || p.frameworkReplaces()) {
		answer.Result.Set(opened)
		answer.Private.Set(openedKey, []byte("true"))
	}
	return answer
}

// withOpenNulls returns a plan with an unknown for each null that a modifier has given to a computed
// value in something new. s has the configuration as want.
func (s *spot) withOpenNulls(planned tftypes.Value, isNew bool) (tftypes.Value, bool) {
	switch {
	case s.Computed && s.want.IsNull():
		return either(isNew && planned.IsNull() && s.HasPlanModifiers() && !s.stable, tfvalue.Unknown(s.Raw), planned)
	case s.whole || !tfvalue.Present(s.want):
		return planned, false
	}
	return s.rewritePlanned(planned, func(_, wanted tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return s.own(wanted).withOpenNulls(part, isNew || s.have.IsNull())
	})
}
