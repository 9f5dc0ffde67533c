package providertest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// A Report is the result of an [Exploration]. It holds names from the schema, and no value.
type Report struct {
	// Address is the resource that was explored.
	Address string
	// Findings are the variants that did not end in an empty plan, by attribute.
	Findings []Finding
	// Lines are the declarations that are proposed for them.
	Lines []Line
	// Skipped are the variants that validation or the API refused. They have no Declarations.
	Skipped []Finding
	// Tried counts the variants that were run, and Untried those that were not.
	Tried, Untried int
	// Left has the addresses of objects that may still exist.
	Left []string
}

// A Finding is what one variant did to one attribute.
type Finding struct {
	// Attribute is a name such as rules[*].port, or empty if no attribute is to blame.
	Attribute string
	// Variant says how the configuration was changed, such as "upper case".
	Variant string
	// Outcome says what happened, such as "the next plan has an update".
	Outcome string
	// Declarations is the Go text that would mend the attribute, with placeholders in
	// angle brackets. It is empty if no rule fits.
	Declarations []string
	// Proved is that of the [Line] which has the Declarations.
	Proved bool
	// Advice says what to check where there are no Declarations. It may be empty.
	Advice string
}

// A Line is a call of providerserver.Declare that is proposed for the findings of one attribute.
//
// To prove it, the explorer declares it, and applies each of those variants again: all must now end
// in an empty plan. It then plans near misses, which are small real edits such as another digit or
// letter, both as the user's edit and as drift. A near miss that does not plan is applied, to see
// whether the API keeps it apart from the value. If it does, or does so with two variants that the line calls
// the same, the line is too wide. Two spellings that their format calls the same, such as 1 and 1.0 in JSON,
// only get a Remark.
//
// A placeholder is proved with what the API has answered. The line does not compile or validate until
// you fill that in. NotReturned is never proved, since a Create that does not send the value looks the same.
type Line struct {
	// Attribute is as in [Finding]. It is empty for a line about the whole resource.
	Attribute string
	// Go is the call, with a comma and with its condition in a comment.
	Go     string
	Proved bool
	// Remark says why it is not proved, or else what is worth knowing about it. It may be empty.
	Remark string
}

// String returns the line as Go. One that is not proved is a comment, so that pasting it does no harm.
func (l Line) String() string {
	if !l.Proved {
		return "// Not proved. " + l.Remark + "\n// " + l.Go
	}
	mark := "Proved."
	if open := unfilled(l.Go); open != "" {
		mark = "Fill in " + open + " first: it is proved with what the API has answered there."
	}
	return strings.TrimSpace("// "+mark+" "+l.Remark) + "\n" + l.Go
}

// unfilled names the placeholders in some Go text, or is empty.
func unfilled(code string) string {
	var texts []string
	for _, p := range placeholder.In(code) {
		texts = append(texts, p.Text)
	}
	return strings.Join(texts, " and ")
}

// String returns the report as Markdown, to paste into an issue. It ends with the Lines.
func (r Report) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "`%s`: %s in %s, of which %d skipped.",
		r.Address, count(len(r.Findings), "finding"), count(r.Tried, "variant"), len(r.Skipped))
	if r.Untried > 0 {
		fmt.Fprintf(&out, " Not tried: %d more.", r.Untried)
	}
	out.WriteString("\n")
	if len(r.Left) > 0 {
		fmt.Fprintf(&out, "\n**May still exist:** `%s`\n", strings.Join(r.Left, "`, `"))
	}
	if len(r.Findings) > 0 {
		out.WriteString("\n| Attribute | Variant | What happens | If the API means the same by it, declare | Line |\n")
		out.WriteString("|---|---|---|---|---|\n" + rows(r.Findings, Finding.cells))
	}
	if len(r.Skipped) > 0 {
		out.WriteString("\n| Attribute | Skipped variant | Why |\n|---|---|---|\n")
		out.WriteString(rows(r.Skipped, func(f Finding) string { return f.Outcome }))
	}
	if len(r.Lines) > 0 {
		out.WriteString("\nFor the provider's `ConfigValidators`:\n\n```go\n")
		for _, l := range r.Lines {
			fmt.Fprintln(&out, l)
		}
		out.WriteString("```\n")
	}
	return out.String()
}

// cells returns the columns that follow the variant.
func (f Finding) cells() string {
	if len(f.Declarations) == 0 {
		return f.Outcome + " | " + cmp.Or(f.Advice, "no rule fits") + " | none"
	}
	mark := "not proved"
	if f.Proved {
		mark = "proved"
	}
	if f.Proved && unfilled(strings.Join(f.Declarations, " ")) != "" {
		mark = "proved once filled in"
	}
	return f.Outcome + " | `" + strings.Join(f.Declarations, "`, `") + "` | " + mark
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// rows gives one row to the findings that differ only in their variant.
func rows(findings []Finding, rest func(Finding) string) (text string) {
	type row struct{ attribute, rest string }
	var order []row
	variants := map[row][]string{}
	for _, f := range findings {
		key := row{"", rest(f)}
		if f.Attribute != "" {
			key.attribute = "`" + f.Attribute + "`"
		}
		if !slices.Contains(order, key) {
			order = append(order, key)
		}
		variants[key] = append(variants[key], f.Variant)
	}
	for _, key := range order {
		text += fmt.Sprintf("| %s | %s | %s |\n", key.attribute, strings.Join(variants[key], "; "), key.rest)
	}
	return text
}
