package hook

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
)

// Fit is what a trial has shown of a declaration at one node.
type Fit int

const (
	// Fits says that its feature has found no mistake with it.
	Fits Fit = iota
	// Misfit says that it cannot work there, or conflicts with another.
	Misfit
	// Unusable says that its arguments are wrong wherever it stands.
	Unusable
)

// OnTrial returns a copy of d whose [Site.Mistake] only sets fit.
func (d Declaration) OnTrial(fit *Fit) Declaration {
	d.fit = fit
	return d
}

// refusedOnTrial is the same for all, since most of what a pattern matches is refused, and
// [diag.Diagnostics.Append] compares each new diagnostic with every other.
var refusedOnTrial = diag.NewErrorDiagnostic("Invalid Schema Declaration", "A declaration on trial does not fit.")

func (f *Fit) refuse(args []any) diag.Diagnostic {
	*f = max(*f, Misfit)
	for _, arg := range args {
		if err, ok := arg.(error); ok && errors.As(err, new(refusal)) {
			*f = Unusable
		}
	}
	return refusedOnTrial
}

// Refusal marks err as being about a declaration's arguments, and not about its place.
func Refusal(err error) error { return refusal{err} }

type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }
