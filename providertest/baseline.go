package providertest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// establish creates the resource until it shows no fault but the standing ones, and makes that write
// the base. Each round gets past one more: by the API's answer where that helps, and else by bearing with it.
func (x *explorer) establish() error {
	x.adopted = map[string]tftypes.Value{}
	for round := 0; ; round++ {
		o, err := x.observe(variant{name: "as written", how: asWritten}, func(f *fault) bool {
			return slices.Contains(x.standing, f.trait)
		})
		switch {
		case err != nil:
			return fmt.Errorf("the Config cannot be applied: %w", err)
		case o.refusal != "" && len(x.adopted) > 0:
			x.giveUpAnswers()
		case o.refusal != "":
			return fmt.Errorf("the Config cannot be applied: %w", o.err)
		case len(o.faults) == 0 && !o.answered():
			return fmt.Errorf("the Config cannot be applied: it has no resource %s without count and for_each", x.address)
		case len(o.faults) == 0:
			x.base, x.pristine = o.write, true
			return nil
		case !x.getPast(o):
			return errors.New("no variant was tried, since the Config leaves no object that a plan can read. " +
				"Mend the findings, and explore again")
		}
		if round == 0 {
			x.progress("it does not end in an empty plan as written; going on without blaming the variants for that")
		}
	}
}

// getPast notes the faults of the Config, and reports whether variants can be tried in spite of them.
func (x *explorer) getPast(o observation) (possible bool) {
	possible = true
	for _, f := range o.faults {
		known := slices.ContainsFunc(x.faults, func(earlier *fault) bool { return earlier.trait == f.trait })
		if !known {
			f.variant.node = f.node
			x.faults = append(x.faults, f)
		}
		switch {
		case f.outcome == cannotHoldUnknown && !known:
			x.assumed = append(x.assumed, declare(x.subject.typeName, f.explained))
		case f.outcome == notFound, f.outcome == planFails, !o.answered():
			possible = false
		case f.node != nil && !known && x.mayAdopt(f.node.Top()):
			x.adopted[f.node.Top().Name] = tfvalue.Child(f.write.Result, f.node.Top().Name)
		default:
			x.standing = append(x.standing, f.trait)
		}
	}
	return possible
}

func (x *explorer) mayAdopt(top *schematree.Node) bool {
	return configurable(top) && !top.Holds(func(n *schematree.Node) bool { return slices.Contains(x.skip, n) })
}

// giveUpAnswers goes back to the Config as it is written. An API need not take what it has answered, such as a mask.
func (x *explorer) giveUpAnswers() {
	clear(x.adopted)
	for _, f := range x.faults {
		x.standing = append(x.standing, f.trait)
	}
}

// restore makes the resource what it was in the base, for an update or an import to start from.
func (x *explorer) restore() error {
	if x.pristine {
		return nil
	}
	if err := x.configure(variant{}); err != nil {
		return err
	}
	out := x.applied(x.create())
	if len(x.standing) > 0 && blame(out) != "" {
		out = x.untaint()
	}
	// An update whose refresh found nothing would make a second object, and lose the first.
	if out.err != nil || !x.await(tfvalue.Present) {
		return fmt.Errorf("the Config cannot be applied again, so variants may have been skipped in error: %w",
			cmp.Or(out.err, errors.New(notFound)))
	}
	x.pristine = true
	return nil
}
