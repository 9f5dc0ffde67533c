package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// verdicts answers our own code inside the framework, during one call.
type verdicts struct {
	resource
	c    comparer
	call *hook.Call
}

func (v verdicts) Same(at *tftypes.AttributePath, prior, planned tftypes.Value) bool {
	return v.same(v.c)(at, prior, planned)
}

func (v verdicts) Stored(got tftypes.Value) tftypes.Value {
	trial, wire := *v.call, (*tfprotov6.DynamicValue)(nil)
	trial.Private, trial.Result = hook.Private{Field: new(slices.Clone(*v.call.Private.Field))}, hook.NewValue(&wire, v.root.Raw)
	trial.Result.Set(got)
	if trial.Planned == nil {
		v.afterRead(v.c.quietly(), &trial)
	} else {
		v.afterApply(v.c.quietly(), &trial)
	}
	return trial.Result.Get()
}
