package rules_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"
)

func TestUpdateInPlaceOfAReplacementPromisesNoNullInANewElement(t *testing.T) {
	ref := schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	own := attributes{"zone": replacingText(fold), "users": objectMap(attributes{"name": text(), "ref": ref})}
	const before, after = `{"zone":"a","users":{"old":{}}}`, `{"zone":"A","users":{"old":{},"new":{}}}`

	for answer, stored := range map[string]string{`"1"`: `"1"`, `"?"`: `null`} {
		h := begin(t, own).applies(before, before)
		h.applies(after, `{"zone":"a","users":{"old":{},"new":{"ref":`+answer+`}}}`)
		h.same(h.object(`{"zone":"a","users":{"old":{},"new":{"ref":"?"}}}`), h.planned, "the old element keeps its null")
		h.holds(`{"zone":"a","users":{"old":{},"new":{"ref":`+stored+`}}}`, "Update leaves "+answer)
		assert.Nil(t, h.private.Get("semequal.opened"))
	}

	h := begin(t, own).applies(before, before)
	h.plans(`{"zone":"a","users":{"old":{},"new":{}}}`)
	assert.True(t, h.planned.IsFullyKnown(), "an ordinary update is planned as the framework does")
}
