package differential

import (
	"fmt"
	"slices"
	"strings"
)

// tick returns the resource that every unknown comes from. Each step updates it, and
// its attribute "zero" is then unknown in the plan.
func tick(step int) string {
	return providerBlock(step) + fmt.Sprintf("resource \"fake_tick\" \"t\" {\n  id = \"t\"\n  step = %d\n}\n", step)
}

// hcl returns the configuration of a step, which is the same on both sides.
func (h *history) hcl(i int) string {
	s := h.steps[i]
	lines := append([]string{`id = "r"`}, s.body(h.schema.at(s.config))...)
	if slices.Contains(s.ignored, ignoreAll) {
		lines = append(lines, "lifecycle { ignore_changes = all }")
	} else if len(s.ignored) > 0 {
		lines = append(lines, "lifecycle { ignore_changes = ["+strings.Join(s.ignored, ", ")+"] }")
	}
	blocks := block(fmt.Sprintf(`resource "fake_%s" "r"`, h.name()), lines...)
	if s.imports == importByBlock {
		blocks = append(blocks, block("import", "to = "+h.address(), `id = "r"`)...)
	}
	if h.schema.holds(digested) {
		blocks = append(blocks, block(fmt.Sprintf(`resource "fake_follower" %q`, h.name()),
			fmt.Sprintf("id = %q", h.name()), "update_triggered_by = ["+h.address()+".digest]")...)
	}
	return strings.Join(blocks, "\n") + "\n"
}

func block(header string, body ...string) []string {
	lines := []string{header + " {"}
	for _, line := range body {
		lines = append(lines, "  "+line)
	}
	return append(lines, "}")
}

func (s step) body(at place) (lines []string) {
	for _, child := range at.children {
		switch part := at.child(child); {
		case part.value == nil && !s.hides(part):
		case !child.block:
			lines = append(lines, child.name+" = "+s.expression(part))
		case child.shape != object:
			for _, member := range part.members() {
				lines = append(lines, s.nestedBlock(part, member)...)
			}
		default:
			lines = append(lines, block(child.name, s.body(part)...)...)
		}
	}
	return lines
}

// nestedBlock makes a list or set of blocks unknown as users do: by an unknown for_each.
func (s step) nestedBlock(blocks, member place) []string {
	if !s.unknown[blocks.identity] {
		return block(blocks.name, s.body(member)...)
	}
	content := block("content", s.body(member)...)
	return block(fmt.Sprintf("dynamic %q", blocks.name), append([]string{"for_each = [[1]][fake_tick.t.zero]"}, content...)...)
}

// hides reports whether the plan finds the place unknown.
func (s step) hides(at place) bool { return s.unknown[at.identity] && at.canBeUnknown() }

func (at place) canBeUnknown() bool {
	return !at.has(computed, made) && (!at.block || (at.element != nil && len(at.members()) > 0))
}

func (s step) expression(at place) string {
	expression := s.literal(at)
	if s.unknown[at.identity] {
		expression = "[" + expression + "][fake_tick.t.zero]"
	}
	if s.sensitive[at.identity] {
		expression = "sensitive(" + expression + ")"
	}
	return expression
}

func (s step) literal(at place) string {
	switch {
	case at.value == nil:
		return "null"
	case at.shape == text && at.isNumber():
		return at.value.(string)
	case at.shape == text:
		return fmt.Sprintf("%q", at.value)
	case at.shape == object:
		return "{ " + strings.Join(s.body(at), ", ") + " }"
	}
	var parts []string
	for _, member := range at.members() {
		parts = append(parts, s.expression(member))
	}
	if at.shape != mapping {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for i, key := range sortedKeys(at.value.(entries)) {
		parts[i] = fmt.Sprintf("%q = %s", key, parts[i])
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}
