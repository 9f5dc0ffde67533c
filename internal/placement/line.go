package placement

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Line is one call of providerserver.Declare.
type Line struct {
	typeName, path string
	steps          pattern
	declarations   []validator.Describer
}

// NewLine returns the line that puts declarations at a path of a type.
func NewLine(typeName, path string, declarations []validator.Describer) Line {
	return Line{typeName, path, parse(path), slices.Clone(declarations)}
}

// String returns the call, without its declarations.
func (l Line) String() string {
	return fmt.Sprintf("providerserver.Declare(%q, %q)", l.typeName, l.path)
}

// feature marks a line among the declarations of a provider. It is never started.
var feature = &hook.Feature{}

// Validator returns the line as it stands in a provider's ConfigValidators.
func (l Line) Validator() provider.ConfigValidator {
	return hook.DeclareOnProvider(l.declaration())
}

func (l Line) declaration() hook.Declaration {
	meaning := fmt.Sprintf("declarations hold at %q of %q", l.path, l.typeName)
	return hook.Declaration{Feature: feature, Name: l.String(), Meaning: meaning, Payload: l}
}

// LineOf returns the line that d is, if it is one.
func LineOf(d hook.Declaration) (Line, bool) {
	line, ok := d.Payload.(Line)
	return line, ok
}

// Without returns the line without the declarations that unwanted picks.
func (l Line) Without(unwanted func(validator.Describer) bool) Line {
	l.declarations = slices.DeleteFunc(slices.Clone(l.declarations), unwanted)
	return l
}

// exact reports whether the line names one place of one type.
func (l Line) exact() bool { return !wild(l.typeName) && !wild(l.path) }

// mistake returns the error about the whole line. The text continues a sentence whose subject it is.
func (l Line) mistake(format string, args ...any) diag.Diagnostic {
	return hook.Site{Node: &schematree.Node{}, Declaration: l.declaration()}.Mistake(format, args...)
}

// NameOf returns a type's name as a line has it.
func NameOf(typeName string, dataSource bool) string {
	if dataSource {
		return dataPrefix + typeName
	}
	return typeName
}

const dataPrefix = "data."
