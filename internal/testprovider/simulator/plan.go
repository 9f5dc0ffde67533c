package simulator

import (
	"context"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// Options are those of terraform plan.
type Options struct {
	NoRefresh, Destroy bool
	// Replaces reports whether -replace names an address. It may be nil.
	Replaces func(address string) bool
}

// A Plan is a saved plan. It can be applied once.
type Plan struct {
	Messages

	tf     Terraform
	config config
	// state is the state after the refresh, which an apply starts from.
	state   *state
	changes map[address]planned
}

type planned struct {
	before cty.Value
	Change
}

// Plan validates, refreshes and plans. It changes no file. The error is for a configuration that
// the simulator cannot read, so that no test mistakes that for an error of the provider's.
func (tf Terraform) Plan(ctx context.Context, options Options) (*Plan, error) {
	validated, err := tf.Validate(ctx)
	p := &Plan{Messages: validated, tf: tf, changes: map[address]planned{}}
	if err != nil || len(p.Errors) > 0 {
		return p, err
	}
	p.config = must(tf.config())
	p.state, err = readState(tf.statePath())
	if err != nil {
		return p, err
	}
	c := tf.start(ctx, p.config, true)
	c.state = p.state
	if options.Destroy {
		p.config.blocks = nil
	}
	if !c.failed() {
		c.walk(p.config.blocks, func(b *block, in instance) (cty.Value, error) { return p.planInstance(c, b, in, options) })
	}
	for _, at := range slices.Clone(p.state.order) {
		if _, configured := p.changes[at]; !configured && !c.failed() {
			c.passed(at.String(), p.planOrphan(c, at, options))
		}
	}
	p.Errors, p.Warnings = c.Errors, append(p.Warnings, c.Warnings...)
	return p, nil
}

// prior upgrades and refreshes an instance in state.
func (c *command) prior(r Resource, at address, options Options) (Object, error) {
	found, exists := c.state.records[at]
	if !exists {
		return r.Absent(), nil
	}
	v, err := r.upgrade(c.ctx, found.Version, found.Attributes)
	o := Object{v, found.Private}
	if err == nil && !options.NoRefresh {
		o, err = r.Read(c.ctx, o)
	}
	if err == nil {
		c.store(r, at, o, found.Status)
	}
	return o, err
}

func (p *Plan) planInstance(c *command, b *block, in instance, options Options) (cty.Value, error) {
	r := c.resource(in.address)
	_, managed := c.state.records[in.address]
	prior, err := c.prior(r, in.address, options)
	if id, imported := p.config.imports[in.String()]; imported && !managed {
		prior, err = c.adopt(r, in.address, id)
	}
	if err != nil {
		return cty.NilVal, err
	}
	config, err := c.validConfig(r, b, in)
	if err != nil {
		return cty.NilVal, err
	}
	var change Change
	if c.state.records[in.address].Status == tainted {
		change, err = r.planReplacement(c.ctx, nil, config)
	} else {
		change, err = r.Plan(c.ctx, prior, config, b.ignored)
	}
	forced := options.Replaces != nil && options.Replaces(in.String())
	if err == nil && forced && (change.Action == "" || change.Action == Update) {
		change, err = r.planReplacement(c.ctx, change.Private, config)
	}
	if err == nil {
		p.changes[in.address] = planned{prior.Value, change}
	}
	return change.Value, err
}

// validConfig returns an instance's configuration. Terraform validates it again before each of its two plans.
func (c *command) validConfig(r Resource, b *block, in instance) (cty.Value, error) {
	config, err := b.evaluate(r.Root, in.scope)
	if err != nil {
		return config, err
	}
	return config, r.Validate(c.ctx, config)
}

func (p *Plan) planOrphan(c *command, at address, options Options) error {
	r := c.resource(at)
	prior, err := c.prior(r, at, options)
	if err != nil || prior.Value.IsNull() {
		return err
	}
	change, err := r.planDelete(c.ctx, prior)
	if err == nil {
		p.changes[at] = planned{prior.Value, change}
	}
	return err
}

// Actions returns the action for the address of each instance that changes.
func (p *Plan) Actions() map[string]string {
	actions := map[string]string{}
	for at, change := range p.changes {
		if change.Action != "" {
			actions[at.String()] = change.Action
		}
	}
	return actions
}

// Change returns Before, After and AfterUnknown for an address, or nil if the plan lacks it.
func (p *Plan) Change(address string) *tfjson.Change {
	for at, change := range p.changes {
		if at.String() == address {
			var shown tfjson.Change
			shown.Before, _ = asPrinted(change.before)
			shown.After, shown.AfterUnknown = asPrinted(change.Value)
			if change.Value.IsWhollyKnown() {
				shown.AfterUnknown = map[string]any{}
			}
			return &shown
		}
	}
	return nil
}
