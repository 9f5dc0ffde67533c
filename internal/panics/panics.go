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
			frame := Origin()
			site, panicked = fmt.Sprintf("%s (%s:%d)", frame.Function, filepath.Base(frame.File), frame.Line), true
		}
	}()
	f()
	return "", false
}

// Origin returns the innermost frame of a panicking stack that is outside the
// runtime. It must be called while the panic is being recovered.
func Origin() runtime.Frame {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers[:])])
	// The frames that recover come first, then the runtime's, then the one that panicked.
	for panicking := false; ; {
		frame, more := frames.Next()
		inRuntime := strings.HasPrefix(frame.Function, "runtime.") ||
			strings.HasPrefix(frame.Function, "internal/runtime/")
		if (panicking && !inRuntime) || !more {
			return frame
		}
		panicking = inRuntime
	}
}
