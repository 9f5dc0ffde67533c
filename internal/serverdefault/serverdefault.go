// Package serverdefault decides whether an API's answer for an attribute that a
// write left out is the API's default, and so may be read as null from then on.
// It also keeps in private state what semequal.ServerDefault has learned (memory.go).
package serverdefault

// Write describes a successful write that sent no value for an attribute, and
// to which the API answered with one.
type Write[V comparable] struct {
	// Echo is the API's answer.
	Echo V
	// Prior is the attribute's value in the prior state, or nil if it was null.
	Prior *V
	// Learned is the default that an earlier write taught, or nil.
	Learned *V
	// Fresh says that Echo cannot be a leftover: the write created the enclosing
	// object, or the API resets whatever a write leaves out.
	Fresh bool
}

// TeachesDefault reports whether Echo is the API's default. Where it is not,
// Echo may be the value that the user just removed, or drift, kept by an API
// that patches; reading that as null would hide it for ever.
func (w Write[V]) TeachesDefault() bool {
	switch {
	case w.Fresh, w.Learned != nil && *w.Learned == w.Echo:
		return true
	case w.Prior != nil:
		return *w.Prior != w.Echo // The API visibly reset it.
	default:
		return false // It moved although the write did not touch it.
	}
}
