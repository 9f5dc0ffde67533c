package document

import (
	"encoding/xml"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

const (
	xmlNamespace = "http://www.w3.org/XML/1998/namespace"
	inSchema     = "{http://www.w3.org/2001/XMLSchema}"
	schemaType   = "{http://www.w3.org/2001/XMLSchema-instance}type"
	// bindingsMark starts the tag of a text that mentions namespace prefixes.
	bindingsMark = ':'

	maxExpandedNames = 4 * source.MaxSize
)

var errNameBudget = fmt.Errorf("namespaces expand past the limit of %d MiB", maxExpandedNames>>20)

// A scope knows which namespace each prefix stands for. The library's own
// resolution takes an undeclared prefix for a namespace.
type scope struct {
	bindings map[string][]string
	budget   int
}

func newScope() *scope {
	return &scope{bindings: map[string][]string{"xml": {xmlNamespace}}, budget: maxExpandedNames}
}

func declaredPrefix(a xml.Attr) (prefix string, ok bool) {
	if a.Name.Space == "xmlns" {
		return a.Name.Local, true
	}
	return "", a.Name == xml.Name{Local: "xmlns"}
}

// enter opens an element, and returns its expanded name and its attributes.
func (s *scope) enter(element xml.Name, attributes []xml.Attr) (name string, members []Node, err error) {
	var declarations []Node
	for _, a := range attributes {
		if prefix, ok := declaredPrefix(a); ok {
			s.bindings[prefix] = append(s.bindings[prefix], a.Value)
			declarations = append(declarations, Node{Name: prefix})
		}
	}
	name = s.expand(element)
	for _, a := range attributes {
		if _, ok := declaredPrefix(a); !ok {
			members = append(members, s.attribute(name, a))
		}
	}
	if s.budget < 0 {
		return "", nil, errNameBudget
	}
	if !sortMembers(members) || !sortMembers(declarations) {
		return "", nil, errors.New("this element has the same attribute twice")
	}
	return name, members, nil
}

func (s *scope) leave(attributes []xml.Attr) {
	for _, a := range attributes {
		if prefix, ok := declaredPrefix(a); ok {
			s.bindings[prefix] = s.bindings[prefix][:len(s.bindings[prefix])-1]
		}
	}
}

func (s *scope) attribute(element string, a xml.Attr) Node {
	n := Node{Kind: String, Name: a.Name.Local, Tag: s.mentions(a.Value), Text: a.Value}
	if a.Name.Space != "" {
		n.Name = s.expand(a.Name)
	}
	if holdsName(element, n.Name) && !strings.Contains(a.Value, ":") {
		n.Tag = string(bindingsMark) + s.expand(xml.Name{})
	}
	return n
}

// holdsName reports whether XML Schema reads the attribute's value as a name, which
// is in the default namespace unless it has a prefix.
func holdsName(element, attribute string) bool {
	switch attribute {
	case "type", "ref", "base", "itemType", "memberTypes", "substitutionGroup", "refer":
		return strings.HasPrefix(element, inSchema)
	}
	return attribute == schemaType
}

func (s *scope) text(text string) (Node, error) {
	n := Node{Kind: String, Tag: s.mentions(text), Text: text}
	if s.budget < 0 {
		return Node{}, errNameBudget
	}
	return n, nil
}

func (s *scope) namespace(prefix string) string {
	bound := s.bindings[prefix]
	if len(bound) == 0 || s.budget < 0 {
		return ""
	}
	s.budget -= len(bound[len(bound)-1])
	return bound[len(bound)-1]
}

// expand returns {namespace}local. An undeclared prefix stays part of the name.
func (s *scope) expand(name xml.Name) string {
	if namespace := s.namespace(name.Space); namespace != "" {
		return "{" + namespace + "}" + name.Local
	}
	if name.Space != "" {
		return name.Space + ":" + name.Local
	}
	return name.Local
}

// mentions lists the namespaces of the prefixes in a value such as "xs:int" or an
// XPath. A change to one of those declarations changes what the value means.
func (s *scope) mentions(value string) string {
	var list []byte
	for {
		before, after, found := strings.Cut(value, ":")
		if !found {
			return string(list)
		}
		if prefix := before[len(strings.TrimRightFunc(before, isNameRune)):]; prefix != "" {
			if namespace := s.namespace(prefix); namespace != "" {
				list = fmt.Appendf(list, "%c%d{%s}", bindingsMark, len(namespace), namespace)
			}
		}
		value = after
	}
}

func isNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' || r == '.'
}
