package explain

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// everyTextRule returns each candidate by itself, and with each of its options.
func everyTextRule() (all []textRule) {
	for _, c := range slices.Concat(textCandidates(), lastResorts()) {
		all = append(all, c.textRule)
		for _, example := range c.examples {
			all = slices.AppendSeq(all, c.rules(newSearch(thorough), []textPair{example}))
		}
	}
	for _, format := range []string{"JSON", "YAML", "Policy"} {
		for q := range keysDropped + 1 {
			seen := []sighting{{quirk: q, pair: textPair{wrote: "A", got: "a"}}}
			found, _ := newSearch(thorough).documentOptions("equiv."+format+"()", seen)
			all = append(all, found)
		}
	}
	return all
}

// linesForText returns each declaration that takes a rule of package equiv.
func linesForText(t *testing.T) (lines []string) {
	rules := everyTextRule()
	for _, r := range everyTextRule() {
		rules = append(rules, *r.veiled())
		constructor, options, _ := strings.Cut(strings.TrimPrefix(r.code, "equiv."), "(")
		if options != ")" && slices.Contains([]string{"Time", "Duration", "URL", "JSON"}, constructor) {
			rules = append(rules, besideItsOptions(equiv.Rule{}, r))
		}
	}
	for _, first := range firstSteps() {
		rules = append(rules, chained(first.textRule, textRule{code: codeOf(equiv.Rule{})}))
	}
	for _, r := range rules {
		lines = append(lines, "semequal.By("+r.code+")")
	}
	byFunc := story{planned: `"data":"ab/","v":"c"`, got: `"data":"ab/","v":"ab/c"`}.finding(t).Declarations[0]
	require.Contains(t, byFunc, "equiv.OptionalPrefix(v)")
	for _, way := range completions() {
		lines = append(lines, strings.Replace(byFunc, "equiv.OptionalPrefix(v)", way.code, 1))
	}
	return lines
}

// otherLines returns the declarations that stand whole in the source, and one of each that is put together.
func otherLines(t *testing.T) (lines []string) {
	whole := regexp.MustCompile(`(?:ruled\(|Code: )(?:"([^"]+\))"|` + "`([^`]+)`),")
	files, err := filepath.Glob("../[es][xy]*/*.go") // This package, and symptom.
	require.NoError(t, err)
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, found := range whole.FindAllStringSubmatch(string(source), -1) {
			lines = append(lines, found[1]+found[2])
		}
	}
	require.Subset(t, lines, []string{"semequal.ByType()", `semequal.ServerAddsKeys("<key pattern>")`, "computed.KeepWhenUnset()"})
	lines = append(lines, notReturnedCode, unorderedCode, ReadAfterWrite("", 0).Code, ReadAfterWrite("", time.Hour).Code)
	for _, c := range [][4]string{ // Prior, config, planned and got.
		{"", `"map":{"K":"v"}`, `"map":{"K":"v"}`, `"map":{"k":"v"}`},
		{"", `"text":"eu","steps":[{"name":"a"}]`, `"text":"eu","steps":[{"name":"a"}]`, `"text":"eu","steps":[{"name":"eu/a"}]`},
		{`"text":"a","link":"x"`, `"text":"b"`, `"text":"b","link":"x"`, `"text":"b","link":"y"`},
		{`"single":{"id":"x","name":"a"}`, `"single":{"name":"b"}`, `"single":{"id":"x","name":"b"}`, `"single":{"id":"y","name":"b"}`},
		{`"steps":[{"id":"1","name":"a"}]`, `"steps":[{"name":"a"}]`, `"steps":[{"id":"1","name":"a"}]`, `"steps":[{"name":"a"}]`},
		{`"members":[{"id":"1","name":"a"}]`, `"members":[{"name":"a"}]`, `"members":[{"id":"1","name":"a"}]`, `"members":[{"name":"a"}]`},
	} {
		read := func(i int) tftypes.Value { return object(t, everything, c[i]) }
		found := Explain(everything, Write{Prior: read(0), Config: read(1), Planned: read(2), Result: read(3)})[0]
		require.NotEmpty(t, found.Declarations, c)
		lines = append(lines, found.Declarations...)
	}
	for _, typ := range []attr.Type{
		types.StringType, types.BoolType, types.Int32Type, types.Int64Type, types.Float32Type, types.Float64Type, types.NumberType,
		types.ListType{ElemType: types.SetType{ElemType: types.MapType{ElemType: types.ObjectType{
			AttrTypes: map[string]attr.Type{"k": types.StringType},
		}}}},
	} {
		list := story{v: schema.ListAttribute{Optional: true, ElementType: typ}}.root().Attribute("v")
		for n := range list.All() {
			lines = append(lines, ruled("semequal.DefaultsTo("+literalFor(n)+")", semequal.EmptyIsNull(), "").proposal(n).Code)
			if n.Element != nil {
				lines = append(lines, forAddedElements([]cause{{node: n}}).code)
			}
		}
	}
	return lines
}

// The text to paste is no Go until an author has it, so the compiler is asked here.
func TestEachLineCompilesOnceFilledIn(t *testing.T) {
	filled := strings.NewReplacer(
		"<its rule>", "equiv.Trim()", "<its options>", "nil", "<is added>", "e.IsNull()", "<the largest error>", "0.5",
		"<location>", "time.UTC", "<unit>", "time.Hour", "<separator>", `""`, "<assignment>", `""`, "<characters>", `""`,
		"<unit name>", `""`, "<scheme>", `""`, "<layouts>", `""`, "To(<default>)", "To(types.StringNull())",
		"StringValue(<default>)", `StringValue("")`, "BoolValue(<default>)", "BoolValue(true)", "(<default>)", "(1)")
	lines := slices.Concat(linesForText(t), otherLines(t))
	slices.Sort(lines)
	lines = slices.Compact(lines)
	assert.Greater(t, len(lines), 300)

	const framework, module = "github.com/hashicorp/terraform-plugin-framework/", "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/"
	var source strings.Builder
	source.WriteString("package pasted\n")
	for _, name := range []string{
		"context", "crypto/md5", "crypto/sha1", "crypto/sha256", "crypto/sha512", "time", framework + "path", framework + "types",
		framework + "schema/validator", module + "computed", module + "equiv", module + "fastset", module + "semequal",
	} {
		fmt.Fprintf(&source, "import %q\n", name)
	}
	for _, line := range lines {
		fmt.Fprintf(&source, "func _() validator.Describer { return %s }\n", filled.Replace(line))
	}
	// An overlay puts the file into this module, and leaves the checkout as it is.
	dir := t.TempDir()
	place, err := filepath.Abs("pasted/pasted.go")
	require.NoError(t, err)
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{place: filepath.Join(dir, "pasted.go")}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "pasted.go"), []byte(source.String()), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	out, err := exec.CommandContext(t.Context(), "go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "./pasted").CombinedOutput()
	assert.NoError(t, err, "%s", out)
	t.Log(len(lines), "lines")
}
