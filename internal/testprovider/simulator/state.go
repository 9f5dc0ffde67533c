package simulator

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// An address names an instance. Its key is nil, an int or a string.
type address struct {
	name
	key any
}

func (a address) String() string {
	if a.key == nil {
		return a.name.String()
	}
	return fmt.Sprintf("%s[%#v]", a.name, a.key)
}

const tainted = "tainted"

// A record is an instance in the state file.
type record struct {
	Key        any             `json:"index_key,omitempty"`
	Status     string          `json:"status,omitempty"`
	Version    int64           `json:"schema_version"`
	Attributes json.RawMessage `json:"attributes"`
	Private    []byte          `json:"private,omitempty"`
}

type stateFile struct {
	Resources []storedResource `json:"resources"`
}

type storedResource struct {
	Mode      string   `json:"mode"`
	Type      string   `json:"type"`
	Name      string   `json:"name"`
	Instances []record `json:"instances"`
}

// A state has its instances in the order of their creation, whose reverse is one in which they can be deleted.
type state struct {
	order   []address
	records map[address]record
}

func (s *state) put(at address, r record) {
	if _, exists := s.records[at]; !exists {
		s.order = append(s.order, at)
	}
	r.Key = at.key
	s.records[at] = r
}

func (s *state) remove(at address) {
	delete(s.records, at)
	s.order = slices.DeleteFunc(s.order, func(other address) bool { return other == at })
}

func readState(path string) (*state, error) {
	s := &state{records: map[address]record{}}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	var file stateFile
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	for _, resource := range file.Resources {
		for _, r := range resource.Instances {
			if index, counted := r.Key.(float64); counted {
				r.Key = int(index)
			}
			s.put(address{name{resource.Type, resource.Name}, r.Key}, r)
		}
	}
	return s, err
}

func (s *state) write(path string) error {
	var file stateFile
	for _, at := range s.order {
		file.Resources = append(file.Resources, storedResource{"managed", at.typ, at.label, []record{s.records[at]}})
	}
	return os.WriteFile(path, must(json.MarshalIndent(file, "", "  ")), 0o600)
}
