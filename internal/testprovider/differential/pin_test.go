package differential

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A pinned history is a file that holds its schema and steps in full, so that it does not
// depend on how histories are drawn.
type pinned struct {
	Schema part
	Steps  []pinnedStep
}

// part is a [spec] as JSON.
type part struct {
	Name   string `json:",omitempty"`
	Shape  shape
	Block  bool     `json:",omitempty"`
	Traits []string `json:",omitempty"`
	// Parts holds an object's children, or a collection's element.
	Parts []part `json:",omitempty"`
}

type pinnedStep struct {
	Config                      any
	Unknown, Sensitive, Ignored []string   `json:",omitempty"`
	Imports                     importKind `json:",omitempty"`
	Drifts                      []drift    `json:",omitempty"`
}

const (
	pinDirectory = "testdata"
	// firstPin is the number of the first pinned history, which no drawn one has.
	firstPin = 1_000_000
)

func (s *spec) part() part {
	p := part{Name: s.name, Shape: s.shape, Block: s.block}
	for _, t := range s.traits {
		p.Traits = append(p.Traits, t.name)
	}
	for _, inner := range s.parts() {
		p.Parts = append(p.Parts, inner.part())
	}
	return p
}

func (p part) spec(parent *spec) *spec {
	s := &spec{name: p.Name, shape: p.Shape, block: p.Block, parent: parent}
	for _, name := range p.Traits {
		i := slices.IndexFunc(traits, func(t trait) bool { return t.name == name })
		if i < 0 {
			panic("a pinned history has a trait that the table lacks: " + name)
		}
		s.traits = append(s.traits, &traits[i])
	}
	for _, inner := range p.Parts {
		if s.shape == object {
			s.children = append(s.children, inner.spec(s))
		} else {
			s.element = inner.spec(s)
		}
	}
	return s
}

// pinAs writes the history into a file of that name.
func (h *history) pinAs(name string) error {
	p := pinned{Schema: h.schema.part()}
	for _, s := range h.steps {
		p.Steps = append(p.Steps, pinnedStep{s.config, marked(s.unknown), marked(s.sensitive), s.ignored, s.imports, s.drifts})
	}
	if err := os.MkdirAll(pinDirectory, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(pinDirectory, name+".json"), append(must(json.Marshal(p)), '\n'), 0o644)
}

// pinnedHistories returns those that a binary with these abilities can play.
func pinnedHistories(can abilities) (all []*history) {
	for i, file := range must(filepath.Glob(filepath.Join(pinDirectory, "*.json"))) {
		p := decode[pinned](must(os.ReadFile(file)))
		h := &history{number: firstPin + i, pin: strings.TrimSuffix(filepath.Base(file), ".json"), schema: p.Schema.spec(nil)}
		for _, s := range p.Steps {
			h.steps = append(h.steps, step{
				config: s.Config, unknown: marks(s.Unknown), sensitive: marks(s.Sensitive),
				ignored: s.Ignored, imports: s.Imports, drifts: s.Drifts,
			})
			if s.Imports == importByBlock && !can.ImportBlocks {
				h.steps[len(h.steps)-1].imports = importByCommand
			}
		}
		if h.schema.couldBeDrawn(can) {
			all = append(all, h)
		}
	}
	return all
}

func marked(marks map[string]bool) []string {
	return slices.DeleteFunc(sortedKeys(marks), func(identity string) bool { return !marks[identity] })
}

func marks(identities []string) map[string]bool {
	marks := map[string]bool{}
	for _, identity := range identities {
		marks[identity] = true
	}
	return marks
}
