// Package panics contains panics in the funcs that providers hand us. One that
// escaped would end the provider process, and Terraform would forget every
// object being created.
package panics

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
)

// Advice ends a diagnostic about a panic.
const Advice = "This is a bug in the provider: please report it to the provider's developers. " +
	"The panic's message is withheld because it may contain a sensitive value."

// Catch runs f. If f panics, site says where; the panic's value is dropped.
func Catch(f func()) (site string, panicked bool) {
	defer func() {
		if recover() != nil {
			site, panicked = origin(), true
		}
	}()
	f()
	return "", false
}

// origin names the innermost frame of a panicking stack that is outside the
// runtime. It must be called straight from the deferred function.
func origin() string {
	const skip = 3 // runtime.Callers, origin and the deferred function
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(skip, callers[:])])
	for {
		frame, more := frames.Next()
		inRuntime := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/runtime/")
		if !inRuntime || !more {
			return fmt.Sprintf("%s (%s:%d)", frame.Function, filepath.Base(frame.File), frame.Line)
		}
	}
}
