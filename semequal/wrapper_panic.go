package semequal

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
)

// catchPanic runs f. A panic that escaped would end the provider process, and
// Terraform would forget every object being created. The panic's value is
// dropped, since it may quote a secret; site says where it was raised.
func catchPanic(f func()) (site string, panicked bool) {
	defer func() {
		if recover() != nil {
			site, panicked = panicOrigin(), true
		}
	}()
	f()
	return "", false
}

// panicOrigin names the innermost frame of a panicking stack that is outside
// the runtime. It must be called straight from the deferred function.
func panicOrigin() string {
	const skip = 3 // runtime.Callers, panicOrigin and the deferred function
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

const reportPanic = "This is a bug in the provider: please report it to the provider's developers. " +
	"The panic's message is withheld because it may contain a sensitive value."

func equalityPanicWarning(at path.Path, site string) diag.Diagnostic {
	return diag.NewWarningDiagnostic("Semantic Equality Function Panicked", fmt.Sprintf(
		"Comparing two values of %s panicked in %s, so they are treated as different.\n\n%s", describePath(at), site, reportPanic))
}

func validationPanicWarning(at path.Path, site string) diag.Diagnostic {
	return diag.NewWarningDiagnostic("Validation Function Panicked", fmt.Sprintf(
		"Validating %s panicked in %s, so the value was not checked.\n\n%s", describePath(at), site, reportPanic))
}
