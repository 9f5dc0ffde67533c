package providertest

import (
	"maps"
	"math/big"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A nearMiss is a small edit that most APIs take for a real one. Its values are those of a top-level attribute.
type nearMiss struct {
	name     string
	from, to tftypes.Value
}

// nearMisses returns edits of what a top-level value has at target or below it. Of a collection, one element stands for all.
func nearMisses(target *schematree.Node, value tftypes.Value) (misses []nearMiss) {
	done := map[*schematree.Node]bool{}
	var visit func(n *schematree.Node, v tftypes.Value, inside bool, whole func(tftypes.Value) tftypes.Value)
	visit = func(n *schematree.Node, v tftypes.Value, inside bool, whole func(tftypes.Value) tftypes.Value) {
		if !tfvalue.Present(v) || !configurable(n) || n.WriteOnly {
			return
		}
		if inside = inside || n == target; inside && !done[n] {
			for _, miss := range nearMissesOf(n, v) {
				misses, done[n] = append(misses, nearMiss{miss.name, whole(miss.from), whole(miss.to)}), true
			}
		}
		for _, slot := range tfvalue.Slots(v) {
			visit(n.Below(slot), tfvalue.Part(v, slot), inside, func(part tftypes.Value) tftypes.Value {
				return whole(withPart(v, slot, part))
			})
		}
	}
	visit(target.Top(), value, false, func(v tftypes.Value) tftypes.Value { return v })
	return misses
}

// nearMissesOf edits v itself, and none of its parts.
func nearMissesOf(n *schematree.Node, v tftypes.Value) (misses []nearMiss) {
	offer := func(name string, to any) { misses = append(misses, nearMiss{name, v, tftypes.NewValue(v.Type(), to)}) }
	switch typ := v.Type(); {
	case typ.Is(tfvalue.StringType):
		for _, s := range nearTexts(tfvalue.String(v)) {
			offer(s.name, s.text)
		}
	case typ.Is(tfvalue.BoolType):
		offer("the opposite", !tfvalue.Bool(v))
	case typ.Is(tfvalue.NumberType):
		number := tfvalue.Number(v)
		offer("one more", new(big.Float).SetPrec(512).Add(number, big.NewFloat(1)))
		if small, _ := number.Float64(); !number.IsInt() {
			offer("a thousandth more", big.NewFloat(small*(1+1e-3)))
			offer("a millionth more", big.NewFloat(small*(1+1e-6)))
		}
		// A rule that is right for one magnitude can be far too wide for another.
		if holdsFractions(n) {
			misses = append(misses,
				nearMiss{"one more than 2^24", tftypes.NewValue(typ, 1<<24), tftypes.NewValue(typ, 1<<24+1)},
				nearMiss{"1e-10 to 1e-12", tftypes.NewValue(typ, 1e-10), tftypes.NewValue(typ, 1e-12)})
		}
	case (typ.Is(tftypes.List{}) || typ.Is(tftypes.Set{})) && tfvalue.Size(v) > 0:
		offer("one element less", tfvalue.Elements(v)[1:])
	case typ.Is(tftypes.Map{}) && tfvalue.Size(v) > 0:
		key := tfvalue.Slots(v)[0].Name
		for _, s := range nearTexts(key) {
			entries := maps.Clone(tfvalue.Entries(v))
			entries[s.text] = entries[key]
			delete(entries, key)
			offer(s.name+" in a key", entries)
		}
	}
	return misses
}

var (
	digitRun = regexp.MustCompile(`[0-9]+`)
	letter   = regexp.MustCompile(`[a-zA-Z]`)
)

// nearTexts changes one character: the end of a number, or the first or the last letter.
func nearTexts(text string) (near []spelling) {
	change := func(name string, i int) {
		edited := []byte(text)
		// Stay a digit, a hexadecimal digit or a letter.
		if slices.Contains([]byte("9fFzZ"), edited[i]) {
			edited[i]--
		} else {
			edited[i]++
		}
		near = append(near, spelling{name, string(edited)})
	}
	for _, run := range digitRun.FindAllStringIndex(text, 12) {
		change("another digit", run[1]-1)
	}
	if letters := letter.FindAllStringIndex(text, -1); letters != nil {
		change("another first letter", letters[0][0])
		change("another last letter", letters[len(letters)-1][0])
	}
	if near == nil && text != "" {
		return []spelling{{"one more letter", text + "a"}}
	}
	return near
}
