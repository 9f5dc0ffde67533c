package siblings

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

// Error is a problem with one node. The methods of [Graph] return such errors
// joined, as by [errors.Join], in an order that depends only on the keys.
type Error struct {
	Key string // the node
	Ref string // the reference at fault, if one is
	Err error  // what a callback returned, if one failed

	summary, detail string
}

// Error names the node and the cause.
func (e *Error) Error() string {
	if e.Err != nil {
		return fmt.Sprintf("%s: %v", e.detail, e.Err)
	}
	return e.detail
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Diagnostics turns an error from a method of [Graph] into a diagnostic for
// each node, at its key in the map attribute nodes. It shows the first 20 and
// counts the rest. A nil error gives none.
//
// Terraform prints the HCL at a diagnostic's path. If a node can hold a secret,
// report err with AddError instead.
func Diagnostics(nodes path.Path, err error) diag.Diagnostics {
	return diagnose(nodes, err, func(e *Error) path.Path { return nodes.AtMapKey(e.Key) })
}

const maxDiagnostics = 20

func diagnose(nodes path.Path, err error, locate func(*Error) path.Path) diag.Diagnostics {
	if err == nil {
		return nil
	}
	errs := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		errs = joined.Unwrap()
	}
	if len(errs) > maxDiagnostics {
		errs = append(errs[:maxDiagnostics:maxDiagnostics], omitted(len(errs)-maxDiagnostics))
	}

	var diags diag.Diagnostics
	for _, err := range errs {
		var e *Error
		if errors.As(err, &e) {
			diags.AddAttributeError(locate(e), e.summary, err.Error())
		} else {
			diags.AddAttributeError(nodes, "Cannot process all items", err.Error())
		}
	}
	return diags
}

func invalid(summary, key, ref, format string, args ...any) *Error {
	return &Error{Key: key, Ref: ref, summary: summary, detail: fmt.Sprintf(format, args...)}
}

func failed(verb, key string, err error) *Error {
	return &Error{Key: key, Err: err, summary: "Cannot " + verb + " item", detail: "Cannot " + verb + " " + quote(key)}
}

func omitted(n int) error {
	return fmt.Errorf("%d more not shown: mend the other errors and run again", n)
}

// A misuse is a mistake in the provider's code, in words that hold no value
// from the configuration.
type misuse string

func (m misuse) Error() string {
	return string(m) + ". This is a bug in the provider; please report it to its developers"
}

// panicked says where a panic began, and so must be called while it is being
// recovered. It leaves out the panic's value, which may hold a secret.
func panicked(v any) error {
	if m, ok := v.(misuse); ok {
		return m
	}
	frame := panics.Origin()
	return misuse(fmt.Sprintf("panic (%T) at %s:%d", v, filepath.Base(frame.File), frame.Line))
}

// quote makes a key safe to print, and short.
func quote(key string) string {
	const longest = 100
	if len(key) > longest {
		return strconv.Quote(strings.ToValidUTF8(key[:longest], "")) + "..."
	}
	return strconv.Quote(key)
}

// abridge joins n quoted keys, and counts those in the middle of a long list.
func abridge(n int, separator string, key func(int) string) string {
	const head, tail = 6, 3
	var parts []string
	for i := 0; i < n; i++ {
		if i == head && n > head+tail+1 {
			parts = append(parts, fmt.Sprintf("(%d more)", n-head-tail))
			i = n - tail
		}
		parts = append(parts, quote(key(i)))
	}
	return strings.Join(parts, separator)
}
