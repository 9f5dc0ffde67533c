package reports

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
)

// A proposal is a declaration, and the text that says where it goes.
type proposal struct{ declaration, place string }

var (
	declarationInText = regexp.MustCompile("`((?:semequal|computed|planmodifier|fastset)\\.[A-Z]\\w*[(\\[][^`]*)`")
	lineInFile        = regexp.MustCompile(`^providerserver\.Declare\("[^"]*", "([^"]*)", (.*?)\),\s*(?://.*)?$`)
)

// warned returns the declarations in a subject's warnings. An author's test stops
// at the symptom, so the steps after it do not count.
func (r run) warned(s subject) (proposals []proposal) {
	for _, outcome := range r.outcomes[:s.shows.step+1] {
		for _, warning := range outcome.Warnings.About(s.address()) {
			for _, match := range declarationInText.FindAllStringSubmatch(warning, -1) {
				proposals = append(proposals, proposal{match[1], warning})
			}
		}
	}
	return proposals
}

// filed returns the lines that can be pasted. What a comment names does not count.
func (r run) filed(s subject) (proposals []proposal) {
	for _, line := range findings(r.file[s.shows.step], s) {
		if match := lineInFile.FindStringSubmatch(line); match != nil {
			proposals = append(proposals, proposal{match[2], match[1]})
		}
	}
	return proposals
}

func findings(file string, s subject) (lines []string) {
	named := regexp.MustCompile(`\b` + s.typeName + `\b`)
	for line := range strings.Lines(file) {
		if named.MatchString(line) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

type verdict string

const (
	right verdict = "right"
	wider verdict = "wider"
	wrong verdict = "wrong"
	none  verdict = "none"
)

// judge returns the verdict on the best of the proposals.
func (r report) judge(proposals ...proposal) verdict {
	switch {
	case len(proposals) == 0:
		return none
	case slices.ContainsFunc(proposals, r.isRight):
		return right
	case slices.ContainsFunc(proposals, r.isWider):
		return wider
	}
	return wrong
}

func (r report) isRight(p proposal) bool {
	return slices.ContainsFunc(r.right, func(l line) bool {
		placed := strings.Contains(p.place, r.pathOf(l)) || strings.Contains(p.declaration, "semequal.At(")
		return placed && strings.Contains(p.declaration, l.text)
	})
}

func (r report) isWider(p proposal) bool {
	return slices.ContainsFunc(r.wider, func(part string) bool { return strings.Contains(p.declaration, part) })
}

// secrets returns the values and map keys that the user wrote or the API answered.
// Those that prose could hold by chance are left out.
func (s subject) secrets(t *testing.T) []string {
	typ := s.definition().Type().TerraformType(t.Context())
	found := []string{defaultName}
	for _, members := range []string{s.config, s.edit, s.fills, s.stores, s.updates, s.echoes, s.drift, s.oldState} {
		found = append(found, leaves(overlay(nil, members), typ)...)
	}
	return slices.DeleteFunc(found, func(secret string) bool { return len(strings.Trim(secret, "*")) < 4 })
}

func leaves(value any, typ tftypes.Type) (found []string) {
	descend := func(child any, step tftypes.AttributePathStep) {
		inner, _ := typ.ApplyTerraform5AttributePathStep(step)
		childType, known := inner.(tftypes.Type)
		if !known {
			childType = tftypes.String // It lies inside a document.
		}
		found = append(found, leaves(child, childType)...)
	}
	switch value := value.(type) {
	case object:
		for key, child := range value {
			if typ.Is(tftypes.Map{}) {
				found = append(found, key)
				descend(child, tftypes.ElementKeyString(key))
			} else {
				descend(child, tftypes.AttributeName(key))
			}
		}
	case []any:
		for _, child := range value {
			if typ.Is(tftypes.Set{}) {
				descend(child, tftypes.ElementKeyValue{})
			} else {
				descend(child, tftypes.ElementKeyInt(0))
			}
		}
	case json.Number:
		found = append(found, value.String())
	case string:
		var document any
		_ = json.Unmarshal([]byte(value), &document) // Most strings are no documents.
		found = append(leaves(document, typ), value)
	}
	return found
}

func TestVerdicts(t *testing.T) {
	s := subject{typeName: "fake_a_1", report: report{path: "rules[*].note", right: emptyIsNull, wider: dropping}}
	for line, want := range map[string]verdict{
		`providerserver.Declare("fake_a_1", "rules[*].note", semequal.EmptyIsNull()), // If so (or not), // then.`: right,
		`providerserver.Declare("fake_a_1", "rules[*].note", semequal.NotReturned()), // Or EmptyIsNull().`:        wider,
		`providerserver.Declare("fake_a_1", "rules", semequal.EmptyIsNull()),`:                                     wrong,
		`providerserver.Declare("fake_a_1_twin", "rules[*].note", semequal.EmptyIsNull()),`:                        none,
		`// fake_a_1: no line fits rules[*].note.`:                                                                 none,
	} {
		r := run{file: [steps]string{line + "\r\n"}}
		assert.Equal(t, want, s.judge(r.filed(s)...), line)
	}
}

func TestSecretsHaveValuesAndMapKeys(t *testing.T) {
	s := subject{report: report{
		attributes: attributes{"rules": setOf(attributes{"tags": dictionary, "body": text, "port": number})},
		config:     `"rules": [{"tags": {"tier9": "gold9"}, "body": "{\"a\": \"deep9\"}", "port": 8443}]`,
	}}
	assert.ElementsMatch(t, []string{defaultName, "tier9", "gold9", `{"a": "deep9"}`, "deep9", "8443"}, s.secrets(t))
}
