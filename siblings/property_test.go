package siblings_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

// randomGraph draws from few keys, so that two draws overlap. Only a rich graph
// has what takes the optional fields: kinds, and names apart from keys.
func randomGraph(r *rand.Rand, rich bool) items {
	const size = 8
	all, names := items{}, r.Perm(size+4)
	var earlier []string
	for _, k := range r.Perm(size)[:r.IntN(size+1)] {
		key := string(rune('a' + k))
		it := item{Name: key, Size: 1 + r.IntN(5)/4}
		if rich {
			it.Kind = r.IntN(5) / 4
			if r.IntN(3) == 0 {
				it.Name = fmt.Sprint("n", names[k])
			}
		}
		for _, ref := range earlier {
			if r.IntN(3) == 0 {
				it.Refs = append(it.Refs, ref)
			}
		}
		all[key], earlier = it, append(earlier, key)
	}
	return all
}

// A move is one apply between two random graphs.
type move struct {
	from, to, later items
	lost            []string
	rich            bool
	parallelism     int
}

func randomMove(seed uint64) move {
	r := rand.New(rand.NewPCG(seed, 0))
	m := move{rich: seed%3 != 0, parallelism: 1 + r.IntN(4)}
	m.from, m.to, m.later = randomGraph(r, m.rich), randomGraph(r, m.rich), randomGraph(r, m.rich)
	for _, key := range slices.Sorted(maps.Keys(m.from)) {
		if m.rich && r.IntN(8) == 0 {
			m.lost = append(m.lost, key)
		}
	}
	return m
}

func (m move) prepare(t *testing.T) (*world, siblings.Graph[item], items) {
	w := newWorld()
	g := w.basic()
	if m.rich {
		g = w.full()
	}
	g.Parallelism = m.parallelism
	state, err := g.Apply(t.Context(), nil, m.from)
	require.NoError(t, err)
	for _, key := range m.lost {
		w.lose(state, key)
	}
	w.calls = nil
	return w, g, state
}

// finish applies planned with no fault, holds the result to the plan, and
// returns the number of requests.
func finish(t *testing.T, w *world, g siblings.Graph[item], prior, planned items) int {
	w.fault, w.calls = nil, nil
	changes, err := g.Plan(prior, planned)
	if err != nil {
		require.ErrorContains(t, err, "takes the name of")
		return 0
	}
	state, err := g.Apply(t.Context(), prior, planned)
	require.NoError(t, err)
	require.Equal(t, describe(w.objects), describe(state))
	require.Equal(t, describe(w.objects), describe(withIDs(planned, state)))

	for key, change := range changes {
		called := func(verb string) bool { return slices.Contains(w.calls, verb+" "+key) }
		a := change.Action
		require.Equal(t, a == siblings.Create || a == siblings.Replace, called("create"), key)
		require.Equal(t, a == siblings.Delete || a == siblings.Replace, called("delete"), key)
		require.Equal(t, a == siblings.Update, called("update"), key)
		if a == siblings.Keep || a == siblings.Update {
			require.Equal(t, change.Prior.ID, state[key].ID, key)
		}
	}
	requests := len(w.calls)
	_, err = g.Apply(t.Context(), state, planned)
	require.NoError(t, err)
	require.Len(t, w.calls, requests, "a second apply did something")
	return requests
}

// Each request of each move fails in turn. The state is then what exists, and
// the next apply succeeds with no refresh, even if the configuration has
// changed again. The API refuses nothing on the way.
func TestRandomMovesWithAFailureAtEachStep(t *testing.T) {
	faults := 0
	for seed := range uint64(600) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := randomMove(seed)
			w, g, prior := m.prepare(t)
			for n := range finish(t, w, g, prior, m.to) {
				for _, how := range []string{"error", "panic", "cancel"} {
					m.interrupt(t, n, how)
					faults++
				}
			}
		})
	}
	t.Logf("%d faults injected", faults)
}

func (m move) interrupt(t *testing.T, n int, how string) {
	w, g, prior := m.prepare(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen := 0
	w.fault = func(string) error {
		if seen++; seen != n+1 {
			return nil
		}
		if how == "panic" {
			panic(errInjected)
		}
		if how == "cancel" {
			cancel()
		}
		return errInjected
	}
	state, err := g.Apply(ctx, prior, m.to)
	require.Error(t, err)
	require.Equal(t, describe(w.objects), describe(state), "%s at request %d, after %s", how, n,
		strings.Join(w.calls, ", "))

	next := m.to
	if n%2 == 1 {
		next = m.later
	}
	finish(t, w, g, state, next)
	require.Empty(t, w.refused)
}
