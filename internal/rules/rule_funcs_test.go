package rules_test

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type stringRequest = semequal.Request[types.String]

func TestRuleThatFailsWarnsAndKeepsTheAnswer(t *testing.T) {
	failure := diag.Diagnostics{diag.NewErrorDiagnostic("Oops", "it broke")}
	for name, c := range map[string]struct {
		rule    semequal.Rule
		warning string
	}{
		"a key panics":     {semequal.By(equiv.New(func(s string) (string, error) { panic(s) })), "Comparing two values of v[*].s panicked in "},
		"a key fails":      {semequal.By(equiv.New(func(s string) (string, error) { return "", errors.New(s) })), "Two values of v[*].s are treated as different, since the rule New cannot read"},
		"text is not JSON": {semequal.By(equiv.JSON()), "the rule JSON cannot read the value that was planned or stored"},
		"an equality panics": {semequal.EqualWhen(func(_ context.Context, prior, _ types.String) (bool, diag.Diagnostics) {
			panic(prior)
		}), "panicked in "},
		"an equality fails": {semequal.EqualWhen(func(context.Context, types.String, types.String) (bool, diag.Diagnostics) {
			return true, failure
		}), "Oops: Comparing two values of v[*].s failed, so they are treated as different: it broke"},
		"Reconcile panics": {semequal.Reconcile(func(_ context.Context, req stringRequest) (types.String, diag.Diagnostics) {
			panic(req)
		}), "panicked in "},
		"Reconcile fails": {semequal.Reconcile(func(_ context.Context, req stringRequest) (types.String, diag.Diagnostics) {
			return req.Prior, failure
		}), "it broke"},
		"Reconcile returns unknown": {semequal.Reconcile(func(context.Context, stringRequest) (types.String, diag.Diagnostics) {
			return types.StringUnknown(), nil
		}), "returned a value that is unknown"},
	} {
		t.Run(name, func(t *testing.T) {
			d := driveOne(t, objectMap(attributes{"s": text(c.rule)}))
			got := d.v(`{"secret1":{"s":"SECRET"},"secret2":{"s":"SECRET"}}`)
			d.same(got, d.apply(d.none(), d.v(`{"secret1":{"s":"secret"},"secret2":{"s":"secret"}}`), got), "the object stays in state")
			assert.Len(t, d.diags, 1)
			assert.Contains(t, d.messages(), c.warning)
			assert.NotRegexp(t, `ERROR|(?i)secret`, d.messages())
		})
	}
}

func TestReconcileSeesThePhaseAndBothEnclosingObjects(t *testing.T) {
	var seen []string
	var phases []semequal.Phase
	rule := semequal.Reconcile(func(_ context.Context, req stringRequest) (types.String, diag.Diagnostics) {
		seen, phases = append(seen, req.PriorObject.String()+" "+req.ProposedObject.String()), append(phases, req.Phase)
		return req.Prior, nil
	})
	d := driveOne(t, objectList(attributes{"name": text(fold), "s": text(rule)}, semequal.Unordered("name")))
	wrote, got := d.v(`[{"name":"a","s":"x"},{"name":"b"}]`), d.v(`[{"name":"B"},{"name":"A","s":"y"}]`)
	d.same(wrote, d.apply(d.none(), wrote, got), "Create")
	d.same(wrote, d.apply(got, wrote, got), "Update")
	d.same(wrote, d.read(wrote, got), "Read")
	assert.Subset(t, phases, []semequal.Phase{semequal.AfterCreate, semequal.AfterUpdate, semequal.AfterRead})
	assert.Subset(t, []string{`{"name":"a","s":"x"} {"name":"A","s":"y"}`}, seen)

	seen = nil
	d.plan(got, wrote)
	assert.Empty(t, seen, "it never runs at plan time")
}

func TestLogNamesRuleAndPathButNoValue(t *testing.T) {
	var log bytes.Buffer
	d := drive(t, schema.Schema{Attributes: attributes{
		"rules": objectList(attributes{"name": text(fold)}),
		"tags":  mapOf(types.StringType, semequal.KeysBy(equiv.Fold()), fold),
	}})
	d.ctx = tflogtest.RootLogger(d.ctx, &log)
	d.read(d.object(`{"rules":[{},{"name":"secret"},{"name":"secret"}],"tags":{"secret":"secret"}}`),
		d.object(`{"rules":[{},{"name":"SECRET"},{"name":"SECRET"}],"tags":{"SECRET":"SECRET"}}`))
	assert.Contains(t, log.String(), `"count":2,"path":"rules[1].name","rule":"By(Fold)"`)
	assert.Contains(t, log.String(), `"path":"tags","rule":"KeysBy(Fold)"`)
	assert.Contains(t, log.String(), `"path":"tags[*]","rule":"By(Fold)"`)
	assert.NotRegexp(t, `(?i)secret`, log.String())
}
