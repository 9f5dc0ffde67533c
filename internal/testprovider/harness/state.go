package harness

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Instance is one resource instance in state.
type Instance struct {
	// Status is "tainted" or empty.
	Status     string
	Attributes map[string]any
	// Private is the provider's private state.
	Private  []byte
	IndexKey json.RawMessage `json:"index_key"`
}

// StateFile returns the text of the state, which is empty before the first apply.
func (w *Workspace) StateFile() string {
	w.t.Helper()
	text, err := os.ReadFile(filepath.Join(w.Dir, stateFile))
	if !errors.Is(err, fs.ErrNotExist) {
		w.must(err)
	}
	return string(text)
}

// State returns the instances in state by address.
func (w *Workspace) State() map[string]Instance {
	w.t.Helper()
	var state struct {
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []Instance
		}
	}
	if text := w.StateFile(); text != "" {
		w.must(json.Unmarshal([]byte(text), &state))
	}
	instances := map[string]Instance{}
	for _, resource := range state.Resources {
		address := resource.Type + "." + resource.Name
		if resource.Mode == "data" {
			address = "data." + address
		}
		address = strings.TrimPrefix(resource.Module+"."+address, ".")
		for _, instance := range resource.Instances {
			if instance.IndexKey == nil {
				instances[address] = instance
			} else {
				instances[address+"["+string(instance.IndexKey)+"]"] = instance
			}
		}
	}
	return instances
}
