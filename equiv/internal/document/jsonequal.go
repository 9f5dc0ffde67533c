package document

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
)

// EqualJSON reports whether a and b are the same JSON value under the options,
// without building a tree of either. True is always right. False is right if
// [Options.NeedsTrees] is false, and otherwise means that only trees can tell.
func (o *Options) EqualJSON(a, b string) bool {
	x, y := newTape(), newTape()
	defer x.release()
	defer y.release()
	return x.load(a) == nil && y.load(b) == nil && o.equalTapes(x, y)
}

// A Pair is what has been learned of two texts. The zero Pair says that one of them
// does not parse.
type Pair struct {
	// Equal and Differs are final, for Accepts too.
	Equal, Differs bool
	// Trees has both texts' documents in normal form, if it takes them to decide.
	Trees [][]Node
}

// ReadJSONPair parses a and b once each, and builds their trees only if it must.
func (o *Options) ReadJSONPair(a, b string) Pair {
	x, y := newTape(), newTape()
	defer x.release()
	defer y.release()
	switch {
	case x.load(a) != nil || y.load(b) != nil:
		return Pair{}
	case o.equalTapes(x, y):
		return Pair{Equal: true}
	case !o.needsTrees && !o.oneWay:
		// A text equals itself unless it repeats a key or has a number past the limit.
		return Pair{Differs: o.equalTapes(x, x) && o.equalTapes(y, y)}
	}
	var pair Pair
	for _, t := range []*tape{x, y} {
		root, err := t.tree(0, decimal.Canonical)
		if err != nil {
			return Pair{}
		}
		documents, err := o.Normalize([]Node{root})
		if err != nil {
			return Pair{}
		}
		pair.Trees = append(pair.Trees, documents)
	}
	return pair
}

func (o *Options) equalTapes(x, y *tape) bool {
	if o.reshapes {
		return false
	}
	var top place
	if !o.Empty() {
		top = o.top()
	}
	c := tapeComparer{x: x, y: y}
	return c.values(0, 0, top)
}

// A tapeComparer walks two texts together. Values that are the same as written have
// the same normal form, so it consults the options only where members differ.
type tapeComparer struct {
	x, y       *tape
	normalizer normalizer
}

func (c *tapeComparer) values(i, j uint32, at place) bool {
	kind := c.x.tokens[i].kind
	if kind != c.y.tokens[j].kind {
		return false
	}
	switch kind {
	case String:
		return equalStrings(c.x, c.y, i, j)
	case Number:
		return equalNumbers(c.x.raw(i), c.y.raw(j))
	case Array:
		return c.arrays(i, j, at)
	case Object:
		return c.objects(i, j, at)
	default:
		return c.x.raw(i) == c.y.raw(j)
	}
}

func equalStrings(x, y *tape, i, j uint32) bool {
	if x.raw(i) == y.raw(j) {
		return true
	}
	return (x.tokens[i].escaped || y.tokens[j].escaped) && bytes.Equal(x.unescaped(i), y.unescaped(j))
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

func (c *tapeComparer) arrays(i, j uint32, at place) bool {
	x, y := c.x, c.y
	endX, endY := x.tokens[i].end, y.tokens[j].end
	i, j = i+1, j+1
	for index := 0; i < endX && j < endY; index++ {
		var here place
		if len(at) > 0 && x.tokens[i].kind >= Array {
			here = at.element(index)
		}
		if !c.values(i, j, here) {
			return false
		}
		i, j = x.after(i), y.after(j)
	}
	return i == endX && j == endY
}

func (c *tapeComparer) objects(i, j uint32, at place) bool {
	x, y := c.x, c.y
	baseX, baseY := len(x.members), len(y.members)
	xs, distinctX := x.pushMembers(i)
	ys, distinctY := y.pushMembers(j)
	equal := distinctX && distinctY
	for equal && len(xs)+len(ys) > 0 {
		switch order := c.firstOf(xs, ys); {
		case order < 0:
			equal, xs = c.absent(x, uint32(xs[0]), at), xs[1:]
		case order > 0:
			equal, ys = c.absent(y, uint32(ys[0]), at), ys[1:]
		default:
			equal, xs, ys = c.members(uint32(xs[0]), uint32(ys[0]), at), xs[1:], ys[1:]
		}
	}
	x.members, y.members = x.members[:baseX], y.members[:baseY]
	return equal
}

// firstOf compares the heads of two lists from pushMembers. An empty list comes last.
func (c *tapeComparer) firstOf(xs, ys []uint64) int {
	switch {
	case len(xs) == 0 || len(ys) == 0:
		return lastIf(len(xs) == 0)
	case xs[0]>>32 != ys[0]>>32:
		return lastIf(xs[0] > ys[0])
	case equalStrings(c.x, c.y, uint32(xs[0]), uint32(ys[0])):
		return 0
	}
	return strings.Compare(c.x.content(uint32(xs[0])), c.y.content(uint32(ys[0])))
}

// members compares the values of two members with one name. at is their object's place.
func (c *tapeComparer) members(nameX, nameY uint32, at place) bool {
	kindX, kindY := c.x.tokens[nameX+1].kind, c.y.tokens[nameY+1].kind
	if len(at) > 0 && kindX >= Array && kindX == kindY {
		return c.values(nameX+1, nameY+1, at.member(c.x.content(nameX)))
	}
	return c.values(nameX+1, nameY+1, nil) || (c.absent(c.x, nameX, at) && c.absent(c.y, nameY, at))
}

// absent reports whether a member means the same as none. at is its object's place.
func (c *tapeComparer) absent(t *tape, name uint32, at place) bool {
	if len(at) == 0 {
		return false
	}
	at = at.member(t.content(name))
	if t.tokens[name+1].kind == Null && at.has(NullIsAbsent) {
		return true
	}
	if !at.has(EmptyIsAbsent) && !at.hasDefault() {
		return false
	}
	value, err := t.tree(name+1, decimal.Canonical)
	if err != nil {
		return false
	}
	c.normalizer.value(&value, at, true)
	return c.normalizer.absent(&value, at)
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
