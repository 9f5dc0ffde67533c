package catalogsync

import (
	"fmt"
	"iter"
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// A follower that does not depend on its publisher may be handled first, and then misses
// the change. Both runs have to look for that. Only the plan sees a follower that does not
// change. Only the apply knows a new id, and it may take another order than the plan.
//
// Deletes count on neither side. Terraform orders them the other way round, so every
// replacement would look wrong.

// checkOrder warns if a follower of what this call changes has gone before it.
func (p publication) checkOrder(call *hook.Call, changed iter.Seq[object]) {
	p.record.edit(changed, func(o object, h *history) {
		// A resource that follows what it publishes finds its own entry here.
		late := slices.IndexFunc(h.followers, func(name string) bool {
			return name != p.typeName || !p.followsToo(o, call)
		})
		if late < 0 || h.warned {
			return
		}
		h.warned = true
		call.Diagnostics.AddWarning(p.lateWarning(h.followers[late]))
	})
}

func (p publication) followsToo(o object, call *hook.Call) bool {
	for _, each := range p.follows {
		for followed := range each.objects(spellings(call)...) {
			if followed == o {
				return true
			}
		}
	}
	return false
}

// lateWarning names no id and has no path, since an id may be sensitive. Terraform adds
// the publisher's address, and folds warnings that share a summary.
func (p publication) lateWarning(follower string) (summary, detail string) {
	return fmt.Sprintf("%s Does Not Wait for %s", follower, p.typeName),
		fmt.Sprintf("This %[1]s changes the %[3]s that its %[4]s names. A %[2]s follows the same %[3]s, but "+
			"Terraform came to it first, so it can miss this change and need a second apply.\n\n"+
			"Add this %[1]s to the depends_on of that %[2]s.", p.typeName, follower, p.kind, p.node)
}
