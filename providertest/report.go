package providertest

import (
	"fmt"
	"slices"
	"strings"
)

// A Report is the result of an [Exploration]. It holds names from the schema, and no value.
type Report struct {
	// Address is the resource that was explored.
	Address string
	// Findings are the variants that did not end in an empty plan, by attribute.
	Findings []Finding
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
}

// String returns the report as Markdown, to paste into an issue.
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
		out.WriteString("\n| Attribute | Variant | What happens | If the API means the same by it, declare |\n")
		out.WriteString("|---|---|---|---|\n" + rows(r.Findings, func(f Finding) string {
			if len(f.Declarations) == 0 {
				return f.Outcome + " | no rule fits"
			}
			return f.Outcome + " | `" + strings.Join(f.Declarations, "`, `") + "`"
		}))
	}
	if len(r.Skipped) > 0 {
		out.WriteString("\n| Attribute | Skipped variant | Why |\n|---|---|---|\n")
		out.WriteString(rows(r.Skipped, func(f Finding) string { return f.Outcome }))
	}
	return out.String()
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
