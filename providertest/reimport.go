package providertest

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// observeImport imports the object that exists, and plans the configuration against that.
func (x *explorer) observeImport(v variant, excused func(*fault) bool) observation {
	complete := true
	id := nameInBraces.ReplaceAllStringFunc(x.importID, func(name string) string {
		value := tfvalue.Child(x.latest.written.Result, strings.Trim(name, "{}"))
		if number := tfvalue.Number(value); number != nil {
			return number.Text('f', -1)
		}
		complete = complete && tfvalue.String(value) != ""
		return tfvalue.String(value)
	})
	if !complete {
		return observation{refusal: "there is no id: set ImportID"}
	}
	var faults []*fault
	switch out := x.reimport(id); {
	case out.panicked != "":
		faults = x.faultsIn(v, blame(out), explain.Write{})
	case out.err != nil:
		return observation{refusal: "the import fails: check ImportID"}
	default:
		if out = x.plan(importedFile); !x.onlyRespells(out) {
			faults = x.faultsOfPlan(v, out)
		}
	}
	return observation{faults: slices.DeleteFunc(faults, excused)}
}

// onlyRespells reports whether a plan is a quiet update. An import has only the API's spelling, so it may
// cost one under the right rule.
func (x *explorer) onlyRespells(out outcome) bool {
	if out.err != nil || out.action != "update" {
		return false
	}
	r := x.rehearse(x.declared...)
	r.state, r.private = out.planned.Result, out.plannedFrom
	return r.ignores(out.planned.Config) && r.err == nil
}
