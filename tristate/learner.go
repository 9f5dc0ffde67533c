package tristate

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/serverdefault"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Learner is for an API that answers with its default for an unset attribute, where
// the provider does not know that default.
//
// When a write leaves an attribute unset, it keeps the answer in the resource's
// private state. The attribute then reads as unset for as long as the API gives
// that answer, and any other answer shows as drift.
//
// Get one from [AfterCreate], [AfterRead], [AfterPut], [AfterPatch] or
// [AfterTrustedPatch] once the API call has succeeded. It serves that one request,
// and is not safe for concurrent use.
//
// The default of an attribute inside a set cannot be learned, and trying it is an
// error. A block counts as new when the prior state lacks it, so Read must report
// every block that the API holds.
type Learner struct {
	after   operation
	root    *schematree.Node
	wrote   tftypes.Value // The plan, or in Read the prior state.
	prior   tftypes.Value // Only after a patch.
	private privateState
	diags   *diag.Diagnostics
}

type operation int

const (
	read operation = iota
	fullWrite
	patch
	trustedPatch
)

// AfterRead returns the Learner for Read. It learns nothing, since a value that
// is only read may have been set by someone. So after an import, an attribute that
// the configuration leaves unset costs one update.
func AfterRead(req resource.ReadRequest, resp *resource.ReadResponse) Learner {
	root := schematree.Of(context.Background(), req.State.Schema)
	return Learner{read, root, req.State.Raw, tftypes.Value{}, resp.Private, &resp.Diagnostics}
}

// AfterCreate returns the Learner for a Create that makes a new object. One that
// adopts an existing object would learn that object's values as defaults.
func AfterCreate(req resource.CreateRequest, resp *resource.CreateResponse) Learner {
	root := schematree.Of(context.Background(), req.Plan.Schema)
	return Learner{fullWrite, root, req.Plan.Raw, tftypes.Value{}, resp.Private, &resp.Diagnostics}
}

// AfterPut returns the Learner for an Update whose API resets every field that
// the request leaves out.
func AfterPut(req resource.UpdateRequest, resp *resource.UpdateResponse) Learner {
	return afterUpdate(fullWrite, req, resp)
}

// AfterPatch returns the Learner for an Update that patches, and so may keep a
// value that the user removed. An answer equal to the removed value is an error,
// unless an earlier write showed it to be the default. An element of a list is
// found again by its other arguments, so it may move.
//
// It learns from a removed value for which the API now answers the opposite, and
// from unset attributes in a new block. If someone flips a value between the last
// refresh and the patch that removes it, and the API keeps the flipped value, that
// looks like a reset.
//
// Say the user removes true, and the API answers true. It may have kept the value,
// or reset it to a default of true. Until the default has been seen, both are an
// error. Its message gives the user the way out: apply the opposite value once,
// then remove it.
func AfterPatch(req resource.UpdateRequest, resp *resource.UpdateResponse) Learner {
	return afterUpdate(patch, req, resp)
}

// AfterTrustedPatch is [AfterPatch] for an API that you know to reset a field when
// the patch says null, as a [Change] does for a removed value. Users then get no
// error when they remove a value that happens to be the default, nor after an
// import. If the API keeps a removed value after all, that value may be learned as
// the default, and nothing is reported.
//
// It learns from any removed value, and from unset attributes in a new block.
func AfterTrustedPatch(req resource.UpdateRequest, resp *resource.UpdateResponse) Learner {
	return afterUpdate(trustedPatch, req, resp)
}

func afterUpdate(op operation, req resource.UpdateRequest, resp *resource.UpdateResponse) Learner {
	root := schematree.Of(context.Background(), req.Plan.Schema)
	return Learner{op, root, req.Plan.Raw, req.State.Raw, resp.Private, &resp.Diagnostics}
}

// Bool returns the value for state of the attribute at p, given the API's
// answer. p may lead through objects, maps and lists, but not through a set.
//
// Errors are added to the response. The result is fit for state even then, so
// save the state whether or not there are any.
func (l Learner) Bool(ctx context.Context, p path.Path, got *bool) Bool {
	at, ok := l.locate(p)
	if !ok {
		return FromPointer(got)
	}
	if wrote, _ := boolAt(l.wrote, at); !wrote.IsNull() {
		return FromPointer(got)
	}
	learned := l.recall(ctx, at)
	switch {
	case l.after == read && learned == nil:
		return FromPointer(got)
	case l.after == read:
		return EchoesDefault(Unset(), got, *learned)
	case got == nil:
		l.remember(ctx, at, nil) // The API has stopped echoing, so a value would now be drift.
		return Unset()
	default:
		return l.learn(ctx, p, *got, learned)
	}
}

// learn judges the answer to a write that left the attribute unset.
func (l Learner) learn(ctx context.Context, p path.Path, echo bool, learned *bool) Bool {
	at, _ := tfvalue.Path(p)
	write := serverdefault.Write[bool]{Echo: echo, Learned: learned, Fresh: l.after == fullWrite}
	if !write.Fresh {
		prior, enclosed := l.priorFlag(at, echo)
		write.Prior = prior
		// A new block or an explicit null ought to start afresh, but that is weaker
		// evidence than a default which has been seen.
		toldToReset := l.after == trustedPatch && write.Prior != nil
		startsAfresh := !enclosed || toldToReset
		write.Fresh = learned == nil && startsAfresh
	}
	switch {
	case write.TeachesDefault():
		l.remember(ctx, at, &echo)
		return Unset()
	case write.Prior == nil:
		return Unset() // Not this write's doing: the next Read shows it as drift.
	default:
		l.diags.Append(schematree.Discreet(l.root, notUnset(p, mayBeDefault))...)
		return FromPointer(&echo)
	}
}

func (l Learner) locate(p path.Path) (*tftypes.AttributePath, bool) {
	at, ok := tfvalue.Path(p)
	n, _ := l.root.Follow(p.Expression().Steps())
	var cause string
	switch {
	case !ok:
		cause = "is inside a set, whose elements have no lasting address. " +
			"Use tristate.EchoesDefault, or a map or list."
	case !isTristate(n):
		cause = "is not a tristate attribute of this resource. " +
			"Correct the path, or wrap the attribute in tristate.Attribute."
	default:
		return at, true
	}
	l.diags.Append(schematree.Discreet(l.root, diag.NewAttributeErrorDiagnostic(p, "Invalid Tristate Path", fmt.Sprintf(
		"%s\n\nNo default can be learned for %s, because it %s", providerFault, tfvalue.Describe(p), cause)))...)
	return nil, false
}
