package document

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Flags are the options that need no argument but a path.
type Flags uint16

// The options; package equiv documents each.
const (
	NullIsAbsent Flags = 1 << iota
	EmptyIsAbsent
	Unordered
	Unique
	ListOfOne
	Stringify
	Float32
	Float64
	Ignore
	ServerAdded
	Dotted
)

// A TextRule compares the strings, or the keys, at a path.
type TextRule struct {
	Key func(string) (string, error)
	// Accepts is nil unless it allows more than equal keys do.
	Accepts func(wrote, got string) bool
}

// An Answer is a value that an API may return in place of another. Both are in
// normal form. Wrote is nil for a member that the user left out.
type Answer struct{ Wrote, Got *Node }

// An Option is what holds at a path.
type Option struct {
	Flags   Flags
	Default *Node
	Answer  *Answer
	Values  *TextRule
	Keys    *TextRule
}

func (o Option) oneWay() bool {
	oneWayRule := o.Values != nil && o.Values.Accepts != nil
	return oneWayRule || o.Answer != nil || o.Flags&(Ignore|ServerAdded|Stringify) != 0
}

func (o Option) needsTrees() bool {
	deepDefault := o.Default != nil && o.Default.Kind >= Array
	return deepDefault || o.Values != nil || o.Flags&^(NullIsAbsent|Ignore|ServerAdded) != 0
}

// Options are options by path. The zero value has none.
type Options struct {
	root   step
	count  int
	oneWay bool
	// reshapes says that some option renames or moves values, and so changes which
	// paths reach them. needsTrees is true of those and more.
	reshapes, needsTrees bool
}

// A step is a node in the trie of all paths.
type step struct {
	named map[string]*step
	// one follows *, and many follows **. The latter repeats: it also follows itself.
	one, many *step
	repeats   bool

	flags        Flags
	defaults     []*Node
	answers      []*Answer
	values, keys rankedRule
}

// Of two rules that reach one node, the one with the higher rank was added later and wins.
type rankedRule struct {
	*TextRule
	rank int
}

// Empty reports whether no option was added.
func (o *Options) Empty() bool { return o.count == 0 }

// OneWay reports whether some option accepts more than is equal.
func (o *Options) OneWay() bool { return o.oneWay }

// NeedsTrees reports whether the options can make two values equal in a way that
// [Options.EqualJSON] does not see.
func (o *Options) NeedsTrees() bool { return o.needsTrees }

// Add sets option at path, a JSON Pointer in which a segment may be * or **.
func (o *Options) Add(path string, option Option) error {
	if path != "" && path[0] != '/' {
		return fmt.Errorf(`path %q: it must start with a slash, as in "/items/*/name"`, path)
	}
	at := &o.root
	for _, segment := range strings.Split(path, "/")[1:] {
		var err error
		if at, err = at.extend(segment); err != nil {
			return fmt.Errorf("path %q: %w", path, err)
		}
	}
	o.count++
	o.oneWay = o.oneWay || option.oneWay()
	o.reshapes = o.reshapes || option.Keys != nil || option.Flags&(ListOfOne|Dotted) != 0
	o.needsTrees = o.needsTrees || o.reshapes || option.needsTrees()
	at.flags |= option.Flags
	if option.Default != nil {
		at.defaults = append(at.defaults, option.Default)
	}
	if option.Answer != nil {
		at.answers = append(at.answers, option.Answer)
	}
	if option.Values != nil {
		at.values = rankedRule{option.Values, o.count}
	}
	if option.Keys != nil {
		at.keys = rankedRule{option.Keys, o.count}
	}
	return nil
}

var (
	unescapeSegment = strings.NewReplacer("~0", "~", "~1", "/", "~2", "*")
	stripEscapes    = strings.NewReplacer("~0", "", "~1", "", "~2", "")
)

func (s *step) extend(segment string) (*step, error) {
	switch {
	case segment == "*":
		if s.one == nil {
			s.one = new(step)
		}
		return s.one, nil
	case segment == "**":
		if s.many == nil {
			s.many = &step{repeats: true}
		}
		return s.many, nil
	case segment == "":
		return nil, errors.New(`a segment is empty; the path of the whole document is ""`)
	case strings.Contains(segment, "*"):
		return nil, errors.New("* and ** must be whole segments; write ~2 for a star in a key")
	case strings.Contains(stripEscapes.Replace(segment), "~"):
		return nil, errors.New("~ must start ~0 (a tilde), ~1 (a slash) or ~2 (a star)")
	}
	name := unescapeSegment.Replace(segment)
	if s.named == nil {
		s.named = map[string]*step{}
	}
	if s.named[name] == nil {
		s.named[name] = new(step)
	}
	return s.named[name], nil
}

// A place is the set of steps that one node's path reaches. No option holds at or
// below an empty place. A place is built in the spare capacity of its parent's, so
// it is valid only until a sibling's is asked for.
type place []*step

func (o *Options) top() place { return make(place, 0, 64).with(&o.root) }

func (p place) with(s *step) place {
	for ; s != nil; s = s.many {
		if s.repeats && slices.Contains(p, s) {
			break
		}
		p = append(p, s)
	}
	return p
}

// member returns the place of the member called name. Only wildcards match "".
func (p place) member(name string) place {
	next := p[len(p):]
	for _, s := range p {
		next = next.with(s.named[name]).with(s.one)
		if s.repeats {
			next = next.with(s)
		}
	}
	return next
}

// element returns the place of an array's element. An index means nothing in an
// unordered array.
func (p place) element(index int) place {
	for _, s := range p {
		if s.named != nil && !p.has(Unordered) {
			return p.member(strconv.Itoa(index))
		}
	}
	return p.member("")
}

// child returns the place of parent's child at index.
func (p place) child(parent *Node, index int) place {
	if parent.Kind == Object {
		return p.member(parent.Children[index].Name)
	}
	return p.element(index)
}

// has reports whether any of flags holds here.
func (p place) has(flags Flags) bool {
	for _, s := range p {
		if s.flags&flags != 0 {
			return true
		}
	}
	return false
}

func (p place) hasDefault() bool {
	for _, s := range p {
		if len(s.defaults) > 0 {
			return true
		}
	}
	return false
}

// answers reports whether an Answer here lets got stand for wrote. Either may be nil.
func (p place) answers(wrote, got *Node) bool {
	return p.hasAnswer(func(a *Answer) bool { return sameOrNil(a.Wrote, wrote) && sameOrNil(a.Got, got) })
}

// inAnswer reports whether n is either side of an Answer here.
func (p place) inAnswer(n *Node) bool {
	return p.hasAnswer(func(a *Answer) bool { return sameOrNil(a.Wrote, n) || sameOrNil(a.Got, n) })
}

func (p place) hasAnswer(fits func(*Answer) bool) bool {
	return slices.ContainsFunc(p, func(s *step) bool { return slices.ContainsFunc(s.answers, fits) })
}

func sameOrNil(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return compare(a, b) == 0
}

func (p place) rules() (values, keys *TextRule) {
	var lastValues, lastKeys rankedRule
	for _, s := range p {
		if s.values.rank > lastValues.rank {
			lastValues = s.values
		}
		if s.keys.rank > lastKeys.rank {
			lastKeys = s.keys
		}
	}
	return lastValues.TextRule, lastKeys.TextRule
}
