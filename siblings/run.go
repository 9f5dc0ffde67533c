package siblings

import (
	"context"
	"fmt"
	"slices"
)

const defaultParallelism = 10

// A step is a piece of work, and the steps that must succeed before it.
type step struct {
	do     func(context.Context) error // nil only passes success or failure on
	after  []int
	always bool // the steps in after need only have ended
}

type outcome struct {
	step int
	err  error
}

type runner struct {
	steps   []step
	next    [][]int
	waiting []int
	blocked []bool
	ready   []int
}

// run does the steps, which must form no cycle, with at most limit at once.
// Errors come in the order of the steps, however the calls interleaved.
func run(ctx context.Context, steps []step, limit int) []error {
	if limit <= 0 {
		limit = defaultParallelism
	}
	var (
		r                  = newRunner(steps)
		outcomes           = make(chan outcome)
		errs               = make([]error, len(steps))
		running, abandoned int
	)
	for len(r.ready) > 0 || running > 0 {
		if len(r.ready) == 0 || running == limit {
			o := <-outcomes
			running--
			errs[o.step] = o.err
			r.finish(o.step, o.err == nil)
			continue
		}
		s := r.ready[0]
		r.ready = r.ready[1:]
		switch {
		case steps[s].do == nil:
			r.finish(s, !r.blocked[s])
		case ctx.Err() != nil:
			abandoned++
			r.finish(s, false)
		case r.blocked[s]:
			r.finish(s, false)
		default:
			running++
			go func() {
				// Deferred, so that runtime.Goexit cannot leave run waiting.
				o := outcome{s, errExited}
				defer func() { outcomes <- o }()
				o.err = steps[s].do(ctx)
			}()
		}
	}
	if abandoned > 0 {
		errs = append(errs, fmt.Errorf("stopped before %d of the calls: %w", abandoned, ctx.Err()))
	}
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

var errExited = misuse("a callback ended its goroutine without returning")

func newRunner(steps []step) *runner {
	r := &runner{
		steps:   steps,
		next:    make([][]int, len(steps)),
		waiting: make([]int, len(steps)),
		blocked: make([]bool, len(steps)),
		ready:   make([]int, 0, len(steps)),
	}
	for s := range steps {
		r.waiting[s] = len(steps[s].after)
		if r.waiting[s] == 0 {
			r.ready = append(r.ready, s)
		}
		for _, earlier := range steps[s].after {
			r.next[earlier] = append(r.next[earlier], s)
		}
	}
	return r
}

func (r *runner) finish(s int, succeeded bool) {
	for _, later := range r.next[s] {
		if !succeeded && !r.steps[later].always {
			r.blocked[later] = true
		}
		if r.waiting[later]--; r.waiting[later] == 0 {
			r.ready = append(r.ready, later)
		}
	}
}
