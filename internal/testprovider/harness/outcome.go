package harness

import (
	"encoding/json"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// Outcome is what one command reported.
type Outcome struct {
	// Errors and Warnings hold "address: summary: detail", or the last two alone.
	Errors, Warnings Messages
	// Quoted holds "address: code" for the lines of HCL that Terraform prints with them.
	// The simulator quotes nothing.
	Quoted Messages
	// Actions maps the address of each managed resource that changes to
	// "create", "update", "delete" or "replace". It is never nil for a plan.
	Actions map[string]string
}

// Messages is a list of diagnostics.
type Messages []string

// String returns all messages, for assertions that some message contains a text.
func (m Messages) String() string { return strings.Join(m, "\n") }

// About returns the messages that contain text, such as an address.
func (m Messages) About(text string) (found Messages) {
	for _, message := range m {
		if strings.Contains(message, text) {
			found = append(found, message)
		}
	}
	return found
}

type diagnostic struct {
	tfjson.Diagnostic
	Address string
}

func (o *Outcome) add(d diagnostic) {
	message := strings.TrimPrefix(d.Address+": ", ": ") + d.Summary + ": " + d.Detail
	if d.Snippet != nil {
		o.Quoted = append(o.Quoted, d.Address+": "+d.Snippet.Code)
	}
	switch {
	case d.Severity == tfjson.DiagnosticSeverityError:
		o.Errors = append(o.Errors, message)
	case d.Summary != "Provider development overrides are in effect":
		o.Warnings = append(o.Warnings, message)
	}
}

// parseOutcome reads the machine-readable output of a command that ended with err.
func parseOutcome(output string, err error) Outcome {
	outcome := Outcome{Actions: map[string]string{}}
	for line := range strings.Lines(output) {
		var event struct {
			Type       string
			Diagnostic diagnostic
			Change     struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		if json.Unmarshal([]byte(line), &event) != nil {
			continue // Some versions print a few lines of plain text.
		}
		switch action := event.Change.Action; {
		case event.Type == "diagnostic":
			outcome.add(event.Diagnostic)
		case event.Type == "planned_change" && (action == "create" || action == "update" || action == "delete" || action == "replace"):
			outcome.Actions[event.Change.Resource.Addr] = action
		}
	}
	if err != nil && (len(outcome.Errors) == 0 || strings.Contains(err.Error(), "goroutine ")) {
		outcome.Errors = append(outcome.Errors, err.Error())
	}
	return outcome
}
