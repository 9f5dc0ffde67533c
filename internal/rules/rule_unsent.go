package rules

import "context"

// unsent keeps what was written where an answer has null. Unlike under NotReturned, the value is
// never sent, so a state that lacks it is no cause for doubt.
type unsent struct {
	selfContained
	keyless
}

// Unsent is for the user's map beside computed.Merged, which the API does not know.
func Unsent(_ context.Context, n *node) error {
	if !has[unsent](n) {
		n.add(unsent{})
	}
	return nil
}

func (unsent) String() string   { return "Merged" }
func (unsent) turn() turn       { return eitherNull }
func (unsent) excuses() excuses { return answered }

func (r unsent) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if !s.have.IsNull() || !allowed.covers(answered) {
		return soFar
	}
	return s.keep(soFar, r.String(), answered, s.want)
}
