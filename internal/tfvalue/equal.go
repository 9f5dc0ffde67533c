package tfvalue

import (
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Equal reports whether Terraform would find no difference between a and b. An
// unknown value equals nothing.
func Equal(a, b tftypes.Value) bool {
	if !Present(a) || !Present(b) {
		return a.IsNull() && b.IsNull()
	}
	return a.Type().Equal(b.Type()) && equalContent(a, b)
}

// Identical is [Equal], but the order of a set counts, and an unknown value equals another.
// It does not look into a collection that the two share, as an edited value does with its original.
func Identical(a, b tftypes.Value) bool {
	if !Present(a) || !Present(b) {
		return a.IsNull() == b.IsNull() && a.IsKnown() == b.IsKnown()
	}
	// Comparing whole types at each level would cost more than all else. The parts show theirs.
	var count int
	var same bool
	switch a.Type().(type) {
	case tftypes.Object, tftypes.Map:
		own, theirs := Entries(a), Entries(b)
		shared := reflect.ValueOf(own).Pointer() == reflect.ValueOf(theirs).Pointer()
		count, same = len(own), shared || maps.EqualFunc(own, theirs, Identical)
	case tftypes.List, tftypes.Tuple, tftypes.Set:
		own, theirs := Elements(a), Elements(b)
		shared := len(own) > 0 && len(own) == len(theirs) && &own[0] == &theirs[0]
		count, same = len(own), shared || slices.EqualFunc(own, theirs, Identical)
	default:
		return a.Type().Equal(b.Type()) && equalContent(a, b)
	}
	return same && reflect.TypeOf(a.Type()) == reflect.TypeOf(b.Type()) && (count > 0 || a.Type().Equal(b.Type()))
}

func equalContent(a, b tftypes.Value) bool {
	switch a.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return maps.EqualFunc(Entries(a), Entries(b), Equal)
	case tftypes.List, tftypes.Tuple:
		return slices.EqualFunc(Elements(a), Elements(b), Equal)
	case tftypes.Set:
		return slices.EqualFunc(Elements(a), Elements(b), Equal) || (a.IsFullyKnown() && Key(a) == Key(b))
	}
	switch {
	case a.Type().Is(StringType):
		return String(a) == String(b)
	case a.Type().Is(NumberType):
		return equalNumbers(Number(a), Number(b))
	}
	return Bool(a) == Bool(b)
}

// Key returns text that two known values of one type share exactly when they
// are [Equal]. Private state holds hashes of it, so it must not change.
func Key(v tftypes.Value) string {
	switch {
	case !v.IsKnown():
		return "?"
	case v.IsNull():
		return "-"
	}
	var parts []string
	switch v.Type().(type) {
	case tftypes.Object, tftypes.Map:
		for name, entry := range Entries(v) {
			parts = append(parts, Join(name, Key(entry)))
		}
		return JoinSorted(parts)
	case tftypes.List, tftypes.Tuple, tftypes.Set:
		for _, element := range Elements(v) {
			parts = append(parts, Key(element))
		}
		if v.Type().Is(tftypes.Set{}) {
			return JoinSorted(parts)
		}
		return Join(parts...)
	}
	switch {
	case v.Type().Is(StringType):
		return "s" + String(v)
	case v.Type().Is(NumberType):
		return "n" + numberText(Number(v))
	}
	return strconv.FormatBool(Bool(v))
}

// Join makes one key of several, such that different parts never give the same.
func Join(parts ...string) string {
	size := 1
	for _, part := range parts {
		size += len(part) + 4
	}
	joined := append(make([]byte, 0, size), '[')
	for _, part := range parts {
		joined = strconv.AppendInt(joined, int64(len(part)), 10)
		joined = append(append(joined, ':'), part...)
	}
	return string(joined)
}

// JoinSorted is [Join] for parts in no order. It sorts them in place.
func JoinSorted(parts []string) string {
	slices.Sort(parts)
	return Join(parts...)
}

// equalNumbers spares most pairs their text, which is slow to find for 512 bits.
func equalNumbers(a, b *big.Float) bool {
	x, _ := a.Float64()
	y, _ := b.Float64()
	return x == y && (a.Cmp(b) == 0 || numberText(a) == numberText(b))
}

// numberText follows Terraform, which compares fractions by their shortest
// decimal: a configured 0.1, held in 512 bits, equals the float64 0.1.
func numberText(n *big.Float) string {
	if small, accuracy := n.Int64(); accuracy == big.Exact && n.IsInt() {
		return strconv.FormatInt(small, 10)
	}
	if n.IsInt() {
		return n.Text('p', 0)
	}
	return n.Text('g', -1)
}

// Distinct reports whether values could be the elements of a set, in which
// known values that are equal collapse into one.
func Distinct(values []tftypes.Value) bool {
	seen := make(map[string]bool, len(values))
	for _, value := range values {
		key := Key(value)
		if seen[key] {
			return false
		}
		seen[key] = value.IsFullyKnown()
	}
	return true
}
