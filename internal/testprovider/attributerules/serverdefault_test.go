package attributerules

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var listeners = serve("listeners", func(k kit) provider.Fake {
	listener := attributes{"name": k.text(), "port": k.text(), "access": k.text(semequal.ServerDefault())}
	return managing(document("listeners", attributes{
		"set":       k.objectSet(listener),
		"unordered": k.objectList(listener, semequal.Unordered()),
		"keyed":     k.objectList(listener, byName),
		"list":      k.objectList(listener),
	}, nil))
})

// listenersOf returns the elements of whichever collection a document has.
func listenersOf(d fakeapi.Document) (all []fakeapi.Document) {
	for _, value := range d {
		elements, _ := value.([]any)
		for _, element := range elements {
			all = append(all, element.(fakeapi.Document))
		}
	}
	return all
}

// listenerAPI makes a listener private by default. If it patches, a listener that is
// written without an access keeps the one that its name had.
func listenerAPI(patches bool) *fakeapi.Server {
	api, held := newAPI(), map[[2]any]any{}
	api.Respell("listeners", func(d fakeapi.Document) {
		for _, listener := range listenersOf(d) {
			key := [2]any{d["id"], listener["name"]}
			if listener["access"] == nil && patches {
				listener["access"] = held[key]
			}
			if listener["access"] == nil {
				listener["access"] = "private"
			}
			held[key] = listener["access"]
		}
	})
	return api
}

func accessOfB(w *harness.Workspace, id string) any {
	for _, listener := range listenersOf(w.API.Document("listeners", id)) {
		if listener["name"] == "b" {
			return listener["access"]
		}
	}
	return nil
}

// accessRemovals each take the access off b, while b changes or moves.
func accessRemovals() map[string]change {
	const public, spelled = `{ name = "b", port = "80", access = "public" }`, `{ name = "a", access = "internal" }`
	changes := map[string]change{}
	for _, collection := range []string{"set", "unordered", "keyed", "list"} {
		for edit, c := range map[string]change{
			"alone":     {public, `{ name = "b", port = "80" }`},
			"new_port":  {public, `{ name = "b", port = "81" }`},
			"insertion": {public, spelled + `, { name = "b", port = "80" }`},
			"deletion":  {`{ name = "a" }, ` + public, `{ name = "b", port = "80" }`},
			"swap":      {spelled + ", " + public, `{ name = "b", port = "81" }, ` + spelled},
		} {
			in := func(elements string) string { return fmt.Sprintf("%s = [%s]", collection, elements) }
			changes[collection+"_"+edit] = change{in(c.before), in(c.after)}
		}
	}
	return changes
}

func TestServerDefaultNeverLearnsTheValueJustRemoved(t *testing.T) {
	harness.Table(t)
	changes := accessRemovals()
	w := harness.New(t, listeners.ruled, listenerAPI(true))
	setUp(t, w, blocksOf("listeners", changes, beforeChange))
	first := playOut(t, w, blocksOf("listeners", changes, afterChange))
	again := playOut(t, w, blocksOf("listeners", changes, afterChange))
	forEachCase(t, changes, func(t *testing.T, name string, _ change) {
		address := "fake_listeners." + name
		assert.Empty(t, concerning(first.applied.Errors, address))
		assert.Equal(t, "public", accessOfB(w, name))
		assert.NotEmpty(t, first.warnings(address), "the warning")
		assert.Equal(t, update, first.left[address], "the next plan")
		assert.Equal(t, update, again.left[address], "the plan after another try")
	})
}

func TestServerDefaultLearnsWhatTheRemovedValueWasResetTo(t *testing.T) {
	harness.Table(t)
	changes := accessRemovals()
	w := harness.New(t, listeners.ruled, listenerAPI(false))
	setUp(t, w, blocksOf("listeners", changes, beforeChange))
	r := playOut(t, w, blocksOf("listeners", changes, afterChange))
	for name := range changes {
		assert.Equal(t, "private", accessOfB(w, name), name)
		w.API.Drift("listeners", name, func(d fakeapi.Document) {
			for _, listener := range listenersOf(d) {
				if listener["name"] == "b" {
					listener["access"] = "public"
				}
			}
		})
	}
	drifted := w.Plan().Actions
	forEachCase(t, changes, func(t *testing.T, name string, _ change) {
		r.converged(t, "fake_listeners."+name, update)
		assert.Equal(t, update, drifted["fake_listeners."+name], "drift back to the removed value")
	})
}

func TestServerDefaultConvergesAfterAnInsertion(t *testing.T) {
	harness.Table(t)
	const spelled = `{ name = "a", access = "private" }`
	w := harness.New(t, listeners.ruled, listenerAPI(false))
	setUp(t, w, block("listeners", "r", "list = ["+spelled+"]"))

	// At index 0 this looks like a removal that the API ignored, so it may cost a second update.
	inserted := block("listeners", "r", `list = [{ name = "b" }, `+spelled+"]")
	setUp(t, w, inserted)
	playOut(t, w, inserted).converged(t, "fake_listeners.r", "", update)

	w.API.Drift("listeners", "r", func(d fakeapi.Document) { listenersOf(d)[0]["access"] = "public" })
	assert.Equal(t, actions{"fake_listeners.r": update}, w.Plan().Actions, "drift")
}
