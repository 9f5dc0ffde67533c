package simulator

import (
	"context"
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

var errNotDeleted = errors.New("the object that it replaces is still there")

// Apply applies the plan and writes the state. It deletes first, newest first, and then
// creates and updates in the order of the references.
func (p *Plan) Apply(ctx context.Context) (Messages, error) {
	if len(p.Errors) > 0 || p.state == nil {
		return Messages{}, errors.New("the plan has errors, or has been applied")
	}
	c := p.tf.start(ctx, p.config, true)
	c.state, p.state = p.state, nil
	if c.failed() {
		return c.Messages, nil
	}
	for _, at := range slices.Backward(slices.Clone(c.state.order)) {
		if change := p.changes[at]; change.Action == Delete || change.Action == Replace {
			r := c.resource(at)
			left, err := r.Write(ctx, c.stored(r, at), Object{cty.NullVal(r.Type), change.Private}, cty.NullVal(r.Type))
			c.store(r, at, left, c.state.records[at].Status)
			c.passed(at.String(), err)
		}
	}
	c.walk(p.config.blocks, func(b *block, in instance) (cty.Value, error) {
		return c.applyInstance(b, in, p.changes[in.address].Change)
	})
	return c.Messages, c.state.write(p.tf.statePath())
}

func (c *command) applyInstance(b *block, in instance, first Change) (cty.Value, error) {
	r := c.resource(in.address)
	prior := c.stored(r, in.address)
	switch {
	case first.Action == "":
		return prior.Value, nil
	case first.Action == Replace && !prior.Value.IsNull():
		return cty.NilVal, errNotDeleted
	}
	config, err := c.validConfig(r, b, in)
	if err != nil {
		return cty.NilVal, err
	}
	second, err := r.PlanAgain(c.ctx, first.Action, prior, config, b.ignored)
	if err == nil {
		err = r.Contradiction(first, second)
	}
	if err != nil || second.Action == "" {
		return prior.Value, err
	}
	result, err := r.Write(c.ctx, prior, second.Object, config)
	status := ""
	if err != nil && second.Action == Create {
		status = tainted
	}
	c.store(r, in.address, result, status)
	return result.Value, err
}
