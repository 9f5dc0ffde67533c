package document

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

const (
	xmlNamespace = "http://www.w3.org/XML/1998/namespace"
	inSchema     = "{http://www.w3.org/2001/XMLSchema}"
	inWSDL1      = "{http://schemas.xmlsoap.org/wsdl/"
	inWSDL2      = "{http://www.w3.org/ns/wsdl"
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
	// foreign says, for each binding of the default namespace, that the element which
	// declares it is not in it. Nothing else may then show that the binding changed.
	foreign   []bool
	budget    int
	forgiving bool
}

func newScope(forgiving bool) *scope {
	return &scope{bindings: map[string][]string{"xml": {xmlNamespace}}, budget: maxExpandedNames, forgiving: forgiving}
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
	for range len(s.bindings[""]) - len(s.foreign) {
		s.foreign = append(s.foreign, !s.inDefault(element))
	}
	name = s.expand(element)
	for _, a := range attributes {
		if _, ok := declaredPrefix(a); !ok {
			members = append(members, s.attribute(element, name, a))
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
	s.foreign = s.foreign[:len(s.bindings[""])]
}

func (s *scope) attribute(element xml.Name, expanded string, a xml.Attr) Node {
	n := Node{Kind: String, Name: a.Name.Local, Tag: s.mentions(a.Value), Text: a.Value}
	if a.Name.Space != "" {
		n.Name = s.expand(a.Name)
	}
	isName, known := s.holdsName(expanded, n.Name)
	hasUnprefixed := !strings.Contains(a.Value, ":") || (!s.forgiving && hasBareName(a.Value))
	if (isName && hasUnprefixed) || (!known && s.mayBeName(element, a.Value)) {
		n.Tag += s.defaultMark()
	}
	return n
}

// holdsName reports whether a standard reads the attribute's value as a name, which
// is in the default namespace unless it has a prefix. known is false outside the
// standards that this package knows.
func (s *scope) holdsName(element, attribute string) (isName, known bool) {
	inWSDL := strings.HasPrefix(element, inWSDL1) || strings.HasPrefix(element, inWSDL2)
	switch {
	case attribute == schemaType:
		return true, true
	case strings.HasPrefix(element, inSchema):
		return slices.Contains(schemaNames, attribute), true
	case inWSDL && !s.forgiving:
		return slices.Contains(wsdlNames, attribute), true
	}
	return false, false
}

var (
	schemaNames = []string{"type", "ref", "base", "itemType", "memberTypes", "substitutionGroup", "refer"}
	wsdlNames   = []string{"type", "ref", "element", "message", "binding", "interface", "extends"}
)

// mayBeName reports whether value could be a name in a default namespace that the
// element's own name does not give away.
func (s *scope) mayBeName(element xml.Name, value string) bool {
	foreign := len(s.foreign) > 0 && s.foreign[len(s.foreign)-1]
	return foreign && !s.forgiving && s.bound("") != "" && !s.inDefault(element) && hasBareName(value)
}

// hasBareName reports whether one of value's words is a name with no prefix.
func hasBareName(value string) bool {
	for word := range strings.FieldsSeq(value) {
		if !strings.ContainsAny(word[:1], "-.0123456789") && strings.TrimFunc(word, isNameRune) == "" {
			return true
		}
	}
	return false
}

func (s *scope) inDefault(element xml.Name) bool { return s.bound(element.Space) == s.bound("") }

func (s *scope) defaultMark() string { return string(bindingsMark) + s.expand(xml.Name{}) }

func (s *scope) text(element xml.Name, text string) (Node, error) {
	n := Node{Kind: String, Tag: s.mentions(text), Text: text}
	isOneWord := !strings.ContainsAny(strings.Trim(text, xmlSpace), xmlSpace)
	if s.mayBeName(element, text) && isOneWord && "{"+s.bound(element.Space)+"}" != inSchema {
		n.Tag += s.defaultMark()
	}
	if s.budget < 0 {
		return Node{}, errNameBudget
	}
	return n, nil
}

func (s *scope) bound(prefix string) string {
	if bound := s.bindings[prefix]; len(bound) > 0 {
		return bound[len(bound)-1]
	}
	return ""
}

// namespace is bound for a caller that copies the result, which the budget pays for.
func (s *scope) namespace(prefix string) string {
	if s.budget < 0 {
		return ""
	}
	namespace := s.bound(prefix)
	s.budget -= len(namespace)
	return namespace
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
