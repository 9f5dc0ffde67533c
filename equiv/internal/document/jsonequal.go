package document

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
)

// EqualJSON reports whether ParseJSON would read a and b as the same tree,
// without building either.
func EqualJSON(a, b string) bool {
	x, y := newTape(), newTape()
	defer x.release()
	defer y.release()
	return x.load(a) == nil && y.load(b) == nil && equalValues(x, y, 0, 0)
}

func equalValues(x, y *tape, i, j uint32) bool {
	kind := x.tokens[i].kind
	if kind != y.tokens[j].kind {
		return false
	}
	switch kind {
	case String:
		return equalStrings(x, y, i, j)
	case Number:
		return equalNumbers(x.raw(i), y.raw(j))
	case Array:
		return equalArrays(x, y, i, j)
	case Object:
		return equalObjects(x, y, i, j)
	default:
		return x.raw(i) == y.raw(j)
	}
}

func equalStrings(x, y *tape, i, j uint32) bool {
	return x.raw(i) == y.raw(j) ||
		(x.tokens[i].escaped || y.tokens[j].escaped) && bytes.Equal(x.unescaped(i), y.unescaped(j))
}

func equalNumbers(a, b string) bool {
	// Only a long number or one with an exponent can be past the limit.
	if a == b && len(a) <= decimal.MaxDigits && strings.IndexByte(a, 'e') < 0 && strings.IndexByte(a, 'E') < 0 {
		return true
	}
	x, errX := decimal.Parse(a)
	y, errY := decimal.Parse(b)
	return errX == nil && errY == nil && x == y
}

func equalArrays(x, y *tape, i, j uint32) bool {
	endX, endY := x.tokens[i].end, y.tokens[j].end
	for i, j = i+1, j+1; i < endX && j < endY; i, j = x.after(i), y.after(j) {
		if !equalValues(x, y, i, j) {
			return false
		}
	}
	return i == endX && j == endY
}

func equalObjects(x, y *tape, i, j uint32) bool {
	baseX, baseY := len(x.members), len(y.members)
	membersX, distinctX := x.pushMembers(i)
	membersY, distinctY := y.pushMembers(j)
	equal := distinctX && distinctY && len(membersX) == len(membersY)
	for m := 0; equal && m < len(membersX); m++ {
		nameX, nameY := uint32(membersX[m]), uint32(membersY[m])
		equal = equalStrings(x, y, nameX, nameY) && equalValues(x, y, nameX+1, nameY+1)
	}
	x.members, y.members = x.members[:baseX], y.members[:baseY]
	return equal
}

var hashSeed = maphash.MakeSeed()

// pushMembers lists the members of the object at i in an order that depends only
// on their names, and reports whether those are distinct. Each entry is a hash of
// the name above the index of its token, as integers sort faster than strings.
func (t *tape) pushMembers(i uint32) (members []uint64, distinct bool) {
	base := len(t.members)
	for name := i + 1; name < t.tokens[i].end; name = t.after(name + 1) {
		t.members = append(t.members, maphash.String(hashSeed, t.content(name))<<32|uint64(name))
	}
	members = t.members[base:]
	slices.Sort(members)
	for m := 1; m < len(members); m++ {
		if members[m]>>32 != members[m-1]>>32 {
			continue
		}
		if !t.breakTie(members[:m+1]) {
			return nil, false
		}
	}
	return members, true
}

// breakTie moves the last member into order of name among those that share its
// hash, and reports whether its name is new.
func (t *tape) breakTie(members []uint64) bool {
	for m := len(members) - 1; m > 0 && members[m]>>32 == members[m-1]>>32; m-- {
		order := strings.Compare(t.content(uint32(members[m-1])), t.content(uint32(members[m])))
		if order <= 0 {
			return order < 0
		}
		members[m-1], members[m] = members[m], members[m-1]
	}
	return true
}
