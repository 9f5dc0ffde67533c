package providertest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// explorer is one run of an [Exploration]. It works in three steps:
//
//  1. Apply the Config, and find a way past what is wrong with it as it is written (baseline.go).
//  2. Apply each variant (variants.go), and note its faults (faults.go, lag.go).
//  3. Join the faults of each attribute under one line, and prove that (proof.go, nearmiss.go).
type explorer struct {
	workspace
	ctx      context.Context
	maxRuns  int
	maxLag   time.Duration
	importID string
	skip     []*schematree.Node
	say      func(string)

	// base is the write that all variants start from.
	base explain.Write
	// adopted has the API's spelling for top-level attributes that fail as they are written, and
	// standing has the faults that base has all the same. Otherwise every variant would be blamed for them.
	adopted  map[string]tftypes.Value
	standing []trait
	// latest is the last write of the resource. pristine says that it was one of base.
	latest   record
	pristine bool

	faults         []*fault
	samples        []sample
	lines          []*line
	skipped        []Finding
	tried, untried int
	// slowest is the longest that one variant has taken.
	slowest time.Duration
	// stopped says why nothing more may be applied. lost is set once an object may exist that no state holds.
	stopped, lost error
}

func (x *explorer) progress(format string, args ...any) {
	if x.say != nil {
		x.say(fmt.Sprintf(format, args...))
	}
}

// explore returns why it has stopped early, if it has. What was found until then still gets its lines.
func (x *explorer) explore() error {
	if x.proceed(x.establish) {
		x.tryVariants()
	}
	x.propose()
	return x.stopped
}

// proceed runs a step that may create an object, unless it is time to stop. It reports whether that went well.
func (x *explorer) proceed(step func() error) bool {
	deadline, limited := x.ctx.Deadline()
	switch {
	case x.stopped != nil:
	case x.ctx.Err() != nil:
		x.stopped = fmt.Errorf("stopped early: %w", context.Cause(x.ctx))
	case limited && time.Until(deadline) < 4*x.slowest+5*time.Second:
		x.stopped = errors.New("stopped early, to destroy before the deadline: raise go test's -timeout, or lower MaxRuns")
	default:
		start := time.Now()
		x.stopped = step()
		x.slowest = max(x.slowest, time.Since(start))
	}
	return x.stopped == nil
}

func (x *explorer) tryVariants() {
	variants := x.withoutHazards(variantsOf(x.subject.root, x.base.Config, x.skip))
	if _, imports := x.subject.factory().(resource.ResourceWithImportState); imports {
		variants = slices.Insert(variants, 0, variant{name: "import", how: byImport})
	}
	x.untried, variants = len(variants), variants[:min(len(variants), x.maxRuns)]
	var last observation
	for _, v := range variants {
		x.proceed(func() (err error) {
			x.tried, x.untried = x.tried+1, x.untried-1
			x.progress("%d/%d %s", x.tried, len(variants), v)
			last, err = x.try(v)
			return err
		})
	}
	// If the API is down, or takes each name only once, its refusals say nothing about the variants.
	if x.stopped == nil && last.refusal != "" {
		x.progress("making sure that the API still takes the Config")
		x.stopped = x.restore()
	}
}

// try applies a variant, and notes what comes of it.
func (x *explorer) try(v variant) (observation, error) {
	// An attribute with a standing fault may have another that a line mends.
	o, err := x.observe(v, func(f *fault) bool {
		another := f.node != nil && f.node == v.node && f.mendable()
		return slices.Contains(x.standing, f.trait) && !another
	})
	switch {
	case err != nil:
		return o, fmt.Errorf("stopped at %s: %w", v, err)
	case o.refusal != "":
		x.skipped = append(x.skipped, v.finding(v.node, o.refusal))
	case v.how == byCreate && o.answered():
		x.samples = append(x.samples, sampleOf(v.name, v.node, o.write))
	}
	x.faults = append(x.faults, o.faults...)
	return o, nil
}

// configure writes a variant into the configuration.
func (x *explorer) configure(v variant) error {
	values := maps.Clone(x.adopted)
	switch {
	case v.node == nil:
	case v.how == asWritten:
		delete(values, v.node.Top().Name)
	default:
		values[v.node.Top().Name] = v.value
	}
	if len(values) == 0 {
		return x.write(variantFile, "")
	}
	return x.write(variantFile, override(x.subject.root, x.address, values))
}
