package simulator

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

func (tf Terraform) startOnState(ctx context.Context) (*command, error) {
	cfg, err := tf.config()
	if err != nil {
		return nil, err
	}
	c := tf.start(ctx, cfg, true)
	c.state, err = readState(tf.statePath())
	return c, err
}

// Import imports an object for a resource that has neither count nor for_each.
func (tf Terraform) Import(ctx context.Context, resourceAddress, id string) (Messages, error) {
	c, err := tf.startOnState(ctx)
	if err != nil {
		return Messages{}, err
	}
	typ, label, _ := strings.Cut(resourceAddress, ".")
	at := address{name: name{typ, label}}
	if _, managed := c.state.records[at]; managed || strings.Contains(label, "[") {
		return c.Messages, fmt.Errorf("%s is in state already, or has a key", resourceAddress)
	}
	if !c.failed() {
		_, err := c.adopt(c.resource(at), at, id)
		c.passed(resourceAddress, err)
	}
	return c.Messages, c.state.write(tf.statePath())
}

// adopt imports an object, reads it and stores it.
func (c *command) adopt(r Resource, at address, id string) (Object, error) {
	o, err := r.Import(c.ctx, id)
	if err == nil {
		o, err = r.Read(c.ctx, o)
	}
	switch {
	case err != nil:
		return o, err
	case o.Value.IsNull():
		return o, refusal("Cannot import non-existent remote object", "nothing has the id %q", id)
	}
	c.store(r, at, o, "")
	return o, nil
}

// Refresh reads each instance in state, and stores what it has read.
func (tf Terraform) Refresh(ctx context.Context) (Messages, error) {
	c, err := tf.startOnState(ctx)
	if err != nil {
		return Messages{}, err
	}
	for _, at := range slices.Clone(c.state.order) {
		_, err := c.prior(c.resource(at), at, Options{})
		c.passed(at.String(), err)
	}
	return c.Messages, c.state.write(tf.statePath())
}

// Untaint takes back the mark that a failed create leaves.
func (tf Terraform) Untaint(instanceAddress string) error {
	s, err := readState(tf.statePath())
	if err != nil {
		return err
	}
	for at, r := range s.records {
		if at.String() == instanceAddress && r.Status == tainted {
			r.Status = ""
			s.put(at, r)
			return s.write(tf.statePath())
		}
	}
	return fmt.Errorf("%s is not tainted", instanceAddress)
}
