package siblings_test

import (
	"context"
	"maps"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

func start(t *testing.T, graph string) (*world, items) {
	t.Helper()
	w := newWorld()
	state, err := w.basic().Apply(t.Context(), nil, parse(graph))
	require.NoError(t, err)
	w.take()
	return w, state
}

// converge applies one call at a time, and returns the calls.
func converge(t *testing.T, w *world, g siblings.Graph[item], prior, planned items) string {
	t.Helper()
	g.Parallelism = 1
	before := describe(prior)
	state, err := g.Apply(t.Context(), prior, planned)
	require.NoError(t, err)
	assert.Equal(t, before, describe(prior), "prior was modified")
	assert.Equal(t, describe(w.objects), describe(state))
	assert.Equal(t, describe(w.objects), describe(withIDs(planned, state)))
	calls := w.take()

	_, err = g.Apply(t.Context(), state, planned)
	require.NoError(t, err)
	assert.Empty(t, w.take(), "a second apply did something")
	return calls
}

func TestApplyOrder(t *testing.T) {
	for _, tc := range []struct{ name, from, to, want string }{
		{"create", "", "a>b b>c c", "create c, create b, create a"},
		{"nothing to do", "a b>a", "a b>a", ""},
		{"references in another order", "a b c>a,b", "a b c>b,a", ""},
		{"an update leaves dependents alone", "a b>a", "a=x b>a", "update a"},
		{"insert in the middle", "a c>a d>c", "a b>a c>b d>c", "create b, update c"},
		{"remove from the middle", "a b>a c>b", "a c>a", "update c, delete b"},
		{"reverse an edge", "a b>a", "a>b b", "update b, update a"},
		{"reverse across an untouched node", "a>b b>z z", "a>b b z>a", "update b, update z"},
		{"rename", "a b>a c>b", "a x>a c>x", "create x, update c, delete b"},
		{"a new key for a leaf frees its name first", "a b=n>a", "a c=n>a", "delete b, create c"},
		{"remove a chain that is still held", "a b>a c>b", "c", "update c, delete b, delete a"},
		{"destroy", "a b>a c>b", "", "delete c, delete b, delete a"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			w, state := start(t, tc.from)
			assert.Equal(t, tc.want, converge(t, w, w.basic(), state, parse(tc.to)))
		})
	}
}

func TestUniqueNames(t *testing.T) {
	for _, tc := range []struct{ name, from, to, want string }{
		{"a new key is the same object", "a=n b>a", "z=n b>z", ""},
		{"a new key and a new reference", "a=n b>a c", "z=n>c b>z c", "update z"},
		{"a name is passed on", "a=x z=y", "a=y z=w", "update z, update a"},
		{"a removed node gives up its name", "a=x b=y c>a", "b=x c>b", "update c, delete a, update b, update c"},
		{"detaching is all that is needed", "a=x b=y c>a", "b=x c", "update c, delete a, update b"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			w, state := start(t, tc.from)
			assert.Equal(t, tc.want, converge(t, w, w.full(), state, parse(tc.to)))
		})
	}

	w, state := start(t, "a=x b=y")
	after, err := w.full().Apply(t.Context(), state, parse("a=y b=x"))
	require.ErrorContains(t, err, `"a" takes the name of "b", which cannot change until "a" has`)
	assert.Equal(t, state, after)
	assert.Empty(t, w.take())
}

func TestReplace(t *testing.T) {
	const chain = "a b>a c>b d>c"
	planned := edit(parse(chain), "b", func(it *item) { it.Kind++ })

	w, state := start(t, chain)
	assert.Equal(t, "update c, delete b, create b, update c", converge(t, w, w.full(), state, planned))

	t.Run("spreads along references that cannot change", func(t *testing.T) {
		w, state := start(t, chain)
		g := w.full()
		g.Replace = func(prior, planned item) bool {
			return prior.Kind != planned.Kind || strings.Join(prior.Refs, ",") != strings.Join(planned.Refs, ",")
		}
		assert.Equal(t, "delete d, delete c, delete b, create b, create c, create d", converge(t, w, g, state, planned))
	})
}

func TestPlan(t *testing.T) {
	w, state := start(t, "a b>a c>b d>c e f>e old=moved gone")
	w.lose(state, "e")
	changes, err := w.full().
		Plan(state, edit(parse("a b>a c>b d>c e f>e new=moved"), "b", func(it *item) { it.Kind++ }))
	require.NoError(t, err)
	got := map[string]string{}
	for key, change := range changes {
		got[key] = change.Action.String()
	}
	assert.Equal(t, map[string]string{
		"a":    "keep",
		"b":    "replace",
		"c":    "update",
		"d":    "keep",
		"e":    "create",
		"f":    "update",
		"new":  "keep",
		"gone": "delete",
	}, got)
	assert.Equal(t, state["old"], changes["new"].Prior)
	assert.Empty(t, w.take())
}

func TestNodeDeletedOutOfBand(t *testing.T) {
	const chain = "a b>a c>b"
	w, state := start(t, chain)
	w.lose(state, "a")
	assert.Equal(t, "create a, update b", converge(t, w, w.basic(), state, parse(chain)))

	t.Run("a dependent left behind is retried", func(t *testing.T) {
		w, state := start(t, chain)
		w.lose(state, "a")
		w.fault = failing("update b")
		state, err := w.full().Apply(t.Context(), state, parse(chain))
		require.ErrorIs(t, err, errInjected)
		assert.Equal(t, []string{"a (gone)"}, state["b"].Refs)

		w.fault, w.calls = nil, nil
		assert.Equal(t, "update b", converge(t, w, w.full(), state, parse(chain)))
	})
	t.Run("and removed from the configuration", func(t *testing.T) {
		w, state := start(t, chain)
		w.lose(state, "a")
		assert.Equal(t, "update b", converge(t, w, w.basic(), state, parse("b c>b")))
	})
}

func TestPriorWithCycle(t *testing.T) {
	looped := func(t *testing.T) (*world, items) {
		w, state := start(t, "a b>a c>b")
		edit(w.objects, state["a"].ID, func(it *item) { it.Refs = []string{state["c"].ID} })
		return w, edit(state, "a", func(it *item) { it.Refs = []string{"c"} })
	}
	w, state := looped(t)
	assert.Equal(t, "update a", converge(t, w, w.basic(), state, parse("a b>a c>b")))

	w, state = looped(t)
	assert.Equal(t, "update b, delete a, delete c, delete b", converge(t, w, w.full(), state, nil))

	t.Run("without Relink the API decides", func(t *testing.T) {
		w, state := looped(t)
		g := w.basic()
		g.Delete = func(context.Context, string, item) error { return nil }
		state, err := g.Apply(t.Context(), state, nil)
		require.NoError(t, err)
		assert.Empty(t, state)
	})
}

func failing(call string) func(string) error {
	return func(c string) error {
		if c == call {
			return errInjected
		}
		return nil
	}
}

func TestFailureStopsOnlyDependents(t *testing.T) {
	planned := parse("a b>a c>b x y>x")
	w := newWorld()
	w.fault = failing("size b")
	state, err := w.basic().Apply(t.Context(), nil, planned)
	require.EqualError(t, err, `Cannot create "b": injected`)
	var failure *siblings.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, "b", failure.Key)
	assert.Len(t, state, 4)
	assert.Equal(t, describe(w.objects), describe(state))

	w.fault, w.calls = nil, nil
	assert.Equal(t, "update b, create c", converge(t, w, w.basic(), state, planned))
}

func TestPanics(t *testing.T) {
	const secret = "hunter2"
	type graph = siblings.Graph[item]
	for name, sabotage := range map[string]func(*graph){
		"Refs":    func(g *graph) { g.Refs = func(item) []string { panic(secret) } },
		"Changed": func(g *graph) { g.Changed = func(_, _ item) bool { panic(secret) } },
		"Name":    func(g *graph) { g.Name = func(item) string { panic(secret) } },
		"Replace": func(g *graph) { g.Replace = func(_, _ item) bool { panic(secret) } },
		"Relink":  func(g *graph) { g.Relink = func(item, func(string) string) item { panic(secret) } },
		"Create": func(g *graph) {
			g.Create = func(context.Context, string, item, items) (item, error) { panic(secret) }
		},
		"Update": func(g *graph) {
			g.Update = func(context.Context, string, item, item, items) (item, error) { panic(secret) }
		},
		"Delete": func(g *graph) { g.Delete = func(context.Context, string, item) error { panic(secret) } },
	} {
		t.Run(name, func(t *testing.T) {
			w, state := start(t, "a b>a c>b")
			g := w.full()
			sabotage(&g)
			state, err := g.Apply(t.Context(), state, edit(parse("a b>a c>b"), "b", func(it *item) { it.Kind++ }))
			require.ErrorContains(t, err, "panic (string) at graph_test.go:")
			assert.NotContains(t, err.Error(), secret)
			assert.Equal(t, describe(w.objects), describe(state))
		})
	}
}

func TestGoexitKeepsTheRecordedNode(t *testing.T) {
	g := newWorld().basic()
	g.Create = func(ctx context.Context, _ string, _ item, _ items) (item, error) {
		siblings.Record(ctx, item{ID: "made"})
		runtime.Goexit()
		return item{}, nil
	}
	state, err := g.Apply(t.Context(), nil, parse("a"))
	require.ErrorContains(t, err, "ended its goroutine")
	assert.Equal(t, items{"a": {ID: "made"}}, state)
}

func TestMisuse(t *testing.T) {
	type graph = siblings.Graph[item]
	for want, sabotage := range map[string]func(*graph){
		"needs Refs":                      func(g *graph) { g.Refs = nil },
		"needs Changed":                   func(g *graph) { g.Changed = nil },
		"needs Create, Update and Delete": func(g *graph) { g.Delete = nil },
		"needs Relink":                    func(g *graph) { g.Relink = nil },
		"not the node type": func(g *graph) {
			g.Create = func(ctx context.Context, _ string, it item, _ items) (item, error) {
				siblings.Record(ctx, &it)
				return it, nil
			}
		},
	} {
		w, state := start(t, "a")
		g := w.full()
		sabotage(&g)
		after, err := g.Apply(t.Context(), maps.Clone(state), parse("a b"))
		require.ErrorContains(t, err, want)
		assert.Equal(t, state, after)
	}
}

func TestMarkOfALostNodeAvoidsEveryKey(t *testing.T) {
	const mark = "a (gone)"
	w, state := start(t, "a b>a")
	w.lose(state, "a")
	planned := parse("a b>a")
	planned[mark] = item{Name: mark, Size: 1}
	w.fault = failing("update b")
	state, err := w.full().Apply(t.Context(), state, planned)
	require.ErrorIs(t, err, errInjected)
	require.Equal(t, []string{"a (gone) (gone)"}, state["b"].Refs)

	t.Log("a key that is added later does not pass for the lost node")
	planned["a (gone) (gone)"] = item{Name: "later", Size: 1}
	edit(planned, "b", func(it *item) { it.Refs = state["b"].Refs })
	w.fault, w.calls = nil, nil
	assert.Equal(t, "create a (gone) (gone), update b", converge(t, w, w.full(), state, planned))
}

func TestEmptyReferenceDoesNotFollowAnEmptyKey(t *testing.T) {
	g := newWorld().full()
	g.Relink = func(it item, to func(string) string) item {
		it.Refs = []string{to(it.Refs[0]), to(it.Refs[1])}
		return it
	}
	changes, err := g.Plan(
		items{"": {Name: "x"}, "a": {Name: "y"}, "b": {Refs: []string{"", "a"}}},
		items{"x": {Name: "x"}, "y": {Name: "y"}, "b": {Refs: []string{"", "y"}}})
	require.NoError(t, err)
	assert.Equal(t, []string{"", "y"}, changes["b"].Prior.Refs)
}
