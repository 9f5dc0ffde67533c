package catalogsync

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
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
		if h.warned = true; !p.record.saidInPlan(p.noteName(o)) {
			call.Diagnostics.AddWarning(p.lateWarning(h.followers[late]))
		}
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

// saidInPlan reports whether this command's plan has already given a warning, and leaves a
// note if this may be that plan. "terraform apply" starts one provider process for its plan and
// another for its apply, which looks like a plan until its first write. Without a note the
// warning shows twice. The caller holds the lock.
func (r *record) saidInPlan(noteName string) bool {
	command := thisCommand()
	switch {
	case command == nil:
	case bytes.Equal(r.notes.Load(noteName), command):
		return true
	case !r.applying:
		r.notes.Save(noteName, command)
	}
	return false
}

// thisCommand identifies the Terraform process that has started the provider. It is nil
// if none has, as in a debugger or an in-process test.
func thisCommand() []byte {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") == "" {
		return nil
	}
	// In a container each command can have the same process id, so its start time is added
	// where Linux tells it. That is the 20th field after the name, which is in brackets.
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", os.Getppid()))
	var started []byte
	if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) >= 20 {
		started = fields[19]
	}
	return fmt.Appendf(nil, "command %d %s\n", os.Getppid(), started)
}

// noteName keeps a secret id out of the name, where it could be guessed.
func (p publication) noteName(o object) string {
	if p.node.Secret() {
		o.id = ""
	}
	return fmt.Sprintf("%x.warned", sha256.Sum256([]byte(tfvalue.Join(o.kind, o.id))))
}

// dropNotes removes the notes about objects that have been written.
func (p publication) dropNotes(objects iter.Seq[object]) {
	p.record.edit(objects, func(o object, _ *history) {
		if !p.record.notes.Empty() {
			p.record.notes.Remove(p.noteName(o))
		}
	})
}

func (r *record) startApplying() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.applying = true
}
