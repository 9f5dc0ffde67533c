package placement

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Placed is what the lines have made of one schema.
type Placed struct {
	// Mistakes are those that no feature will find when it binds the schema.
	Mistakes diag.Diagnostics

	// validators have no feature, and the framework does not know of them.
	validators []entry
	// serves says of each line that has matched, by its call, whether any of it fits anywhere.
	serves map[string]bool
	// refusals has the reason where none does.
	refusals map[string]string
}

// An entry is one declaration of a line, at one node.
type entry struct {
	node *schematree.Node
	validator.Describer
	line Line
}

// Place adds the lines' declarations to the Validators in the schema's tree, which has its types
// and which nothing else may read yet. bind returns the features' mistakes in a schema on trial.
func Place(schema hook.Schema, lines Lines, bind func(hook.Schema) diag.Diagnostics) Placed {
	p := Placed{serves: map[string]bool{}, refusals: map[string]string{}}
	t := trial{schema: schema, bind: bind}
	var groups [][]entry
	for _, line := range lines {
		nodes := line.nodesIn(schema.Root)
		if len(nodes) == 0 && !wild(line.typeName) {
			p.Mistakes.Append(line.unmatched(slices.Values([]tftypes.Type{schema.Root.Raw})))
		}
		for _, v := range line.declarations {
			if group := p.sort(schema, line, v, nodes); group != nil {
				groups = append(groups, group)
			}
		}
	}
	for _, e := range t.admitAll(groups) {
		p.add(e)
	}
	for _, group := range groups {
		p.account(t, group)
	}
	for _, line := range lines {
		if !wild(line.typeName) && !line.exact() {
			p.Mistakes.Append(line.idle(p))
		}
	}
	return p
}

func (l Line) nodesIn(root *schematree.Node) (nodes []*schematree.Node) {
	for n, path := range nodesOf(root) {
		if l.steps.matches(path) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// sort adds v where no feature has to be asked first, and returns the entries for which one has.
func (p *Placed) sort(schema hook.Schema, line Line, v validator.Describer, nodes []*schematree.Node) (doubtful []entry) {
	if v == nil { // [Types.Misnamed] reports it.
		return nil
	}
	declaration, declares := hook.DeclarationOf(v)
	if declares && declaration.Feature == nil {
		p.Mistakes.Append(line.mistake("has a declaration that is a zero value. Make it with one of its package's functions"))
		return nil
	}
	for _, n := range nodes {
		e := entry{n, v, line}
		switch reason := e.misfit(schema.DataSource); {
		case reason != "" && line.exact():
			p.Mistakes.Append(line.mistake("has %s, which %s", e.name(), reason))
		case reason != "":
			p.refuse(line, fmt.Sprintf("%s %s", e.name(), reason))
		case declares && !line.exact():
			doubtful = append(doubtful, e)
		default:
			p.add(e)
		}
	}
	return doubtful
}

// misfit says why the compiler would refuse the entry's line in the schema, if it would.
func (e entry) misfit(dataSource bool) string {
	_, forResource := e.Describer.(resource.ConfigValidator)
	_, forDataSource := e.Describer.(datasource.ConfigValidator)
	switch atRoot := e.node.Parent == nil; {
	case atRoot && ((forDataSource && dataSource) || (forResource && !dataSource)):
		return ""
	case !atRoot && schemacall.ValidatorFor(e.node.Type, e.Describer) != nil:
		return ""
	case atRoot && forResource:
		return "is about a resource, and not a data source. Remove it"
	case atRoot && forDataSource:
		return "is about a data source, and not a resource. Remove it"
	case atRoot:
		return "is not about a whole resource. Give the path of an attribute"
	case forResource || forDataSource:
		return `is about a whole resource. Give the path ""`
	}
	return fmt.Sprintf("is no validator for the type of %s. Remove it, or name another attribute", e.node)
}

func (e entry) name() string {
	if declaration, declares := hook.DeclarationOf(e.Describer); declares {
		return declaration.Name
	}
	return fmt.Sprintf("a %T", e.Describer)
}

// declared returns the entry's declaration, which names its line in a mistake.
func (e entry) declared() hook.Declaration {
	declaration, _ := hook.DeclarationOf(e.Describer)
	declaration.Origin = e.line.String()
	return declaration
}

func (p *Placed) add(e entry) {
	p.serves[e.line.String()] = true
	switch _, declares := hook.DeclarationOf(e.Describer); {
	case !declares:
		e.node.Validators, p.validators = append(e.node.Validators, e.Describer), append(p.validators, e)
	case e.node.Parent == nil:
		e.node.Validators = append(e.node.Validators, hook.DeclareOnResource(e.declared()))
	default:
		e.node.Validators = append(e.node.Validators, hook.Declare(e.declared()))
	}
}

func (p *Placed) refuse(line Line, reason string) {
	if p.refusals[line.String()] == "" {
		p.refusals[line.String()] = reason
	}
}

// account finds out why a line that spells out a name has had no effect. To give way is no mistake.
func (p *Placed) account(t trial, group []entry) {
	line := group[0].line
	if p.serves[line.String()] || len(line.steps.names()) == 0 {
		return
	}
	if reason := t.refusal(group); reason == "" {
		p.serves[line.String()] = true
	} else {
		p.refuse(line, reason)
	}
}

// idle returns an error if the line spells out a name, and fits nothing that it has matched in any of
// the schemas. A line such as ("*", "**") is right although there is nothing for it yet.
func (l Line) idle(schemas ...Placed) diag.Diagnostic {
	var reason string
	for _, p := range schemas {
		if p.serves[l.String()] {
			return nil
		}
		if reason == "" {
			reason = p.refusals[l.String()]
		}
	}
	if reason == "" || len(l.steps.names()) == 0 {
		return nil
	}
	return l.mistake("fits nothing that it matches: %s", reason)
}

// Idle returns an error for each line whose type has a wildcard, and which fits nothing in any schema.
func (ls Lines) Idle(all []Placed) (diags diag.Diagnostics) {
	for _, line := range ls {
		if wild(line.typeName) {
			diags.Append(line.idle(all...))
		}
	}
	return diags
}
