package harness

import (
	"os"
	"os/exec"
	"strings"
	"time"
)

// InterruptApply plans and applies, and interrupts Terraform as Ctrl-C does once ready says so.
func (w *Workspace) InterruptApply(ready func() bool) Outcome {
	w.t.Helper()
	w.needsBinary("InterruptApply")
	var output strings.Builder
	command := exec.Command(Under(w.t).Path, "apply", "-json", "-auto-approve")
	command.Dir, command.Stdout = w.Dir, &output
	for name, value := range w.env {
		command.Env = append(command.Env, name+"="+value)
	}
	w.must(command.Start())
	done := make(chan error, 1)
	go func() { done <- command.Wait() }()
	for !ready() {
		select {
		case err := <-done:
			return parseOutcome(output.String(), err)
		case <-time.After(20 * time.Millisecond):
		}
	}
	w.must(command.Process.Signal(os.Interrupt))
	err := <-done
	return parseOutcome(output.String(), err)
}
