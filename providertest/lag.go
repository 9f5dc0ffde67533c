package providertest

import (
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// secondLook returns what is really wrong if an update is answered with the value from before it. That
// has three causes which look the same: the API's default, an API that lags, and an Update that sends nothing.
func (x *explorer) secondLook(f *fault) *fault {
	if f.variant.how != byUpdate || f.node == nil || f.node.Top() != f.variant.node.Top() {
		return f
	}
	top, seen := f.node.Top(), sampleOf("", f.node, f.write)
	before := tfvalue.Child(x.latest.written.Prior, top.Name)
	if x.latest.written.Prior.IsNull() || !x.alike(top, before, seen.got) {
		return f
	}
	asInCreate := slices.ContainsFunc(x.samples, func(s sample) bool {
		return s.node.Top() == top && tfvalue.Equal(s.wrote, seen.wrote) && x.alike(top, s.got, seen.got)
	})
	if asInCreate {
		f.write.Prior = tftypes.Value{} // So the old value has nothing to do with it.
		f.explained = x.explain(f.node, f.write)
		return f
	}
	x.progress("the answer has the old value of %s; reading again for up to %s", f.node, x.maxLag)
	arrived := x.await(func(read tftypes.Value) bool {
		return tfvalue.Present(read) && !x.alike(top, before, tfvalue.Child(read, top.Name))
	})
	if arrived {
		return x.lagging(f.variant, "Read shows the update only after a while")
	}
	f.explained = explain.Finding{Node: f.node, First: fmt.Sprintf("Read still has the old value after %s, "+
		"so check that Update sends this change. If the API cannot make it in place, the attribute needs RequiresReplace.", x.maxLag)}
	return f
}

// lagging returns the fault of a write that Read has shown late.
func (x *explorer) lagging(v variant, outcome string) *fault {
	explained := x.onResource(explain.ReadAfterWrite(explain.IfShownLate, x.maxLag))
	return &fault{trait: trait{unnamed: "lag"}, variant: v, outcome: outcome, explained: explained}
}

// await calls the resource's own Read on its latest state, and reports whether an answer passes the test
// within maxLag. It needs no Terraform, and stores nothing.
func (x *explorer) await(test func(read tftypes.Value) bool) bool {
	r, latest := x.connect(x.provider, x.declared), x.latest
	deadline := time.Now().Add(x.maxLag)
	for pause := 50 * time.Millisecond; r.err == nil; pause = min(2*pause, 2*time.Second) {
		read := call(r, r.server.ReadResource, &tfprotov6.ReadResourceRequest{
			TypeName: r.typeName, CurrentState: r.encode(r.root, tfvalue.WithoutUnknowns(latest.written.Result)),
			Private: latest.private, CurrentIdentity: latest.identity,
		})
		left := time.Until(deadline)
		switch {
		case r.err == nil && failure(read.Diagnostics) == nil && test(r.decode(read.NewState)):
			return true
		case left <= 0:
			return false
		}
		time.Sleep(min(pause, left))
	}
	return false
}
