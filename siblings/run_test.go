package siblings_test

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParallelism(t *testing.T) {
	for limit, want := range map[int]int32{0: 10, 1: 1, 3: 3, 50: 12} {
		synctest.Test(t, func(t *testing.T) {
			var started atomic.Int32
			release := make(chan struct{})
			g := newWorld().basic()
			g.Parallelism = limit
			g.Create = func(_ context.Context, _ string, it item, _ items) (item, error) {
				started.Add(1)
				<-release
				return it, nil
			}
			go func() {
				synctest.Wait()
				assert.Equal(t, want, started.Load(), "limit %d", limit)
				close(release)
			}()
			state, err := g.Apply(t.Context(), nil, parse("a b c d e f g h i j k l z>a"))
			require.NoError(t, err)
			assert.Len(t, state, 13)
		})
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	w := newWorld()
	w.fault = func(call string) error {
		if call == "create b" {
			cancel()
		}
		return nil
	}
	state, err := w.basic().Apply(ctx, nil, parse("a b>a c>b d>c"))
	require.ErrorIs(t, err, context.Canceled)
	require.EqualError(t, err, "stopped before 2 of the calls: context canceled")
	assert.Equal(t, "create a, create b", w.take())
	assert.Equal(t, describe(w.objects), describe(state))

	_, err = w.basic().Apply(ctx, state, state)
	assert.NoError(t, err, "there was nothing left to stop")
}

func TestErrorsComeInKeyOrder(t *testing.T) {
	g := newWorld().basic()
	g.Create = func(context.Context, string, item, items) (item, error) {
		time.Sleep(rand.N(time.Hour))
		return item{}, errInjected
	}
	for range 10 {
		synctest.Test(t, func(t *testing.T) {
			_, err := g.Apply(t.Context(), nil, parse("c a b"))
			assert.EqualError(t, err,
				"Cannot create \"a\": injected\nCannot create \"b\": injected\nCannot create \"c\": injected")
		})
	}
}
