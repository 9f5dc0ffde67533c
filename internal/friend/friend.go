// Package friend lets this module call the unexported methods of its public types, which
// then need no exported method that is of no use to a provider.
//
// The public package defines an unexported, empty type M, whose exported methods take the
// public value and call its unexported ones. The public type embeds [Via] of M, under an
// unexported alias:
//
//	type friends = friend.Via[internals]
//
//	type Rule struct {
//		friends
//		// ...
//	}
//
// That takes no space and holds for the zero value. It also holds for a provider's own type
// that embeds the public one, since Go promotes unexported methods too.
package friend

// Via lets [Of] find the methods of M from a value of the type that embeds it.
type Via[M any] struct{}

func (Via[M]) methods() any {
	var m M
	return m
}

// A Type embeds a [Via].
type Type interface{ methods() any }

// Of returns the M of the [Via] that value embeds, if there is one and it implements I.
func Of[I any](value any) (methods I, ok bool) {
	if embedder, embeds := value.(Type); embeds {
		methods, ok = embedder.methods().(I)
	}
	return methods, ok
}

// OfType is [Of] for a type that is known to the compiler, and allocates nothing. It
// panics if the M of T does not implement I.
func OfType[I any, T Type]() I {
	var zero T
	return zero.methods().(I)
}
