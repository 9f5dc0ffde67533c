package rules

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// notReturned keeps what was written where the API answers with nothing.
type notReturned struct {
	selfContained
	keyless
}

// NotReturned keeps what was written where the API answers with nothing.
func NotReturned(_ context.Context, n *node) error {
	switch {
	case n.WriteOnly:
		return errWriteOnly
	case n.Name == "":
		return errors.New("needs an attribute or block. Put it on the collection, or on the attributes of its elements")
	case !has[notReturned](n):
		n.add(notReturned{})
	}
	return nil
}

func (notReturned) String() string   { return "NotReturned" }
func (notReturned) turn() turn       { return first }
func (notReturned) excuses() excuses { return unread | doubted }

func (r notReturned) compare(s *spot, soFar verdict, allowed excuses) verdict {
	switch {
	case !allowed.covers(unread):
		return soFar
	case s.want.IsNull() && isZero(s.have) && allowed.covers(doubted):
		// SDKv2 stores this for a value that was left out, and no Read takes it out again.
		return s.keep(soFar, r.String(), unread|doubted, s.want)
	case isEmpty(s.have):
		return s.keep(soFar, r.String(), unread, s.reifyBlocks(s.completed(allowed)))
	}
	return soFar
}

// issued has each node at which the API may issue a value that it gives only once, such as a new
// token, with the keys of the values that are configured there.
type issued map[*node]map[string]bool

// issuedIn returns the nodes of the schema at n that a configuration leaves to the API somewhere.
func (n *node) issuedIn(config tftypes.Value) issued {
	found := issued{}
	for _, at := range n.needing(unread) {
		if at.Computed && n.count(config, at, tftypes.Value.IsNull) > 0 {
			found[at] = at.spellings(config)
		}
	}
	return found
}

// has reports whether the API makes v, a value at n.
func (i issued) has(n *node, v tftypes.Value) bool {
	configured, issues := i[n]
	return issues && !configured[tfvalue.Key(v)]
}

// restored returns the answer to a write with the issued values that it lacks. The plan cannot
// supply them, as it has them unknown, so want is an earlier state.
func (i issued) restored(s *spot) (tftypes.Value, bool) {
	switch {
	case !s.needsBelow.any(unread) || !tfvalue.Present(s.want):
		return s.have, false
	case i.has(s.node, s.have) && isEmpty(s.have):
		return either(!isEmpty(s.want), s.want, s.have)
	}
	return s.rewriteHave(i.restored)
}
