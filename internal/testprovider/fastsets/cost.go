package fastsets

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// A cost is what one command took, in seconds of CPU time and bytes allocated.
type cost struct{ Provider, Bytes, Command float64 }

const costsVariable = "FAKE_COSTS_DIR"

// metered returns a provider whose every process leaves a note of its cost, if one is asked for.
func metered(name string, serve func() error) harness.Provider {
	return harness.Provider{Name: name, Serve: func() error {
		err, dir := serve(), os.Getenv(costsVariable)
		if err != nil || dir == "" {
			return err
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		note, err := os.CreateTemp(dir, "")
		if err != nil {
			return err
		}
		spent := cost{Bytes: float64(memory.TotalAlloc)}
		spent.Provider, _ = cpuTimes()
		return errors.Join(json.NewEncoder(note).Encode(spent), note.Close())
	}}
}

// measure returns the cost of a command. Nothing else may run meanwhile.
func measure(w *harness.Workspace, command func()) (total cost, err error) {
	dir, err := os.MkdirTemp(w.Dir, "costs")
	if err != nil {
		return total, err
	}
	w.Setenv(costsVariable, dir)
	w.Setenv("GOGC", "100") // As users run it.
	_, before := cpuTimes()
	command()
	_, after := cpuTimes()
	total.Command = after - before
	notes, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(notes) == 0 {
		return total, errors.New("no provider process left a note of its cost")
	}
	for _, name := range notes {
		var one cost
		text, err := os.ReadFile(name)
		if err := errors.Join(err, json.Unmarshal(text, &one)); err != nil {
			return total, err
		}
		total.Provider, total.Bytes = total.Provider+one.Provider, total.Bytes+one.Bytes
	}
	return total, nil
}
