// Package ptr does what new(value) does from Go 1.26 on. This module asks no more of a
// provider than the framework does, which is Go 1.25.
package ptr

// To returns a pointer to a copy of value.
func To[T any](value T) *T { return &value }
