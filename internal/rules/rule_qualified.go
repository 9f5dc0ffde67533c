package rules

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/nametemplate"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// qualified compares names once each is completed by a template, such as projects/{project}/networks/{}.
type qualified struct {
	template nametemplate.Template
	// siblings has the attribute for each of the template's placeholders.
	siblings []*reference
}

// Qualified compares names once each is completed from its siblings.
func Qualified(text string) Installer {
	return func(_ context.Context, n *node) error {
		leaf := n.leaf(tftypes.String)
		if leaf == nil || leaf.dynamic() {
			return errNoString
		}
		template, err := nametemplate.Parse(text)
		if err != nil {
			return hook.Refusal(err)
		}
		r := qualified{template: template}
		for _, name := range template.Placeholders {
			sibling, err := leaf.placeholder(name)
			if err != nil {
				return err
			}
			if !sibling.node.Raw.Is(tftypes.String) && !sibling.node.Raw.Is(tftypes.Number) {
				return fmt.Errorf("names %q, which is neither a string nor a number. Choose another", name)
			}
			r.siblings = append(r.siblings, sibling)
		}
		return addOnce(leaf, r)
	}
}

// placeholder returns a reference to a sibling, or after a slash to a top-level attribute.
func (n *node) placeholder(name string) (*reference, error) {
	name, topLevel := strings.CutPrefix(name, "/")
	if !topLevel {
		return n.sibling(name)
	}
	if root := n.tree[n.Top().Parent]; root.byName[name] == nil {
		return nil, fmt.Errorf("names %q, which is no top-level attribute. %s", name, root.choices())
	}
	return n.refer(path.MatchRoot(name))
}

func (qualified) String() string   { return "Qualified" }
func (qualified) turn() turn       { return bothPresent }
func (qualified) excuses() excuses { return beside | oneWay | doubted }
func (qualified) keying() keying   { return coarseKeys }

// key is the short name, which all spellings share.
func (qualified) key(_ keyer, v tftypes.Value) (string, bool) {
	name := tfvalue.String(v)
	return "q" + name[strings.LastIndexByte(name, '/')+1:], tfvalue.Present(v)
}

// compare goes through the placeholders one by one. A name that leaves one out stands for its own side's
// sibling.
func (r qualified) compare(s *spot, soFar verdict, allowed excuses) verdict {
	want, have := tfvalue.String(s.want), tfvalue.String(s.have)
	own, theirs, by := r.template.Parts(want), r.template.Parts(have), beside
	if short := len(r.siblings); own == nil || theirs == nil || !s.sameSegment(own[short], theirs[short]) {
		return soFar
	}
	for i, sibling := range r.siblings {
		needs, same := s.samePart(sibling, own[i], theirs[i])
		by |= needs
		if !same {
			return soFar
		}
	}
	// The API may answer with another host, but the user's edit of one must reach it.
	if own, theirs := r.template.Link(want), r.template.Link(have); own != "" && theirs != "" && own != theirs {
		by |= oneWay
	}
	if !allowed.covers(by) {
		return soFar
	}
	return s.keep(soFar, r.String(), by, s.want)
}

// samePart compares what two names give for one placeholder. One that gives "" takes its own side's sibling.
func (s *spot) samePart(sibling *reference, own, theirs string) (needs excuses, same bool) {
	if own != "" && theirs != "" {
		return 0, sibling.node.sameSegment(own, theirs)
	}
	other := s.read(sibling)
	besideOwn, besideTheirs := segmentOf(other.want), segmentOf(other.have)
	if own == "" && !other.sameSegment(besideOwn, besideTheirs) {
		other.needs |= doubted // The short name would mean something else beside the siblings of have.
	}
	if own == "" && other.sameSegment(segmentOf(other.written), theirs) {
		return 0, true
	}
	return other.needs, other.sameSegment(cmp.Or(own, besideOwn), cmp.Or(theirs, besideTheirs))
}

// shift looks for a short name whose sibling is edited. The API holds the old whole name.
func (r qualified) shift(s *spot, stored tftypes.Value) (found shift) {
	parts := r.template.Parts(tfvalue.String(stored))
	if parts == nil || !tfvalue.Equal(s.want, stored) {
		return found
	}
	for i, sibling := range r.siblings {
		if parts[i] != "" {
			continue
		}
		other := s.read(sibling)
		parts[i] = segmentOf(other.have)
		next := segmentOf(other.want)
		moves := next != "" && !other.sameSegment(parts[i], next)
		if parts[i] != "" && (moves || (found.cause == nil && !other.want.IsKnown())) {
			found.cause = &other
		}
	}
	found.instead = s.unlike(stored)
	if !slices.Contains(parts, "") {
		found.instead = tftypes.NewValue(tftypes.String, r.template.Fill(parts))
	}
	return found
}

// sameSegment compares two parts of names under the symmetric rule of the attribute that they come from.
func (n *node) sameSegment(a, b string) (same bool) {
	r, found := ruleOf[text](n)
	if a == "" || b == "" || !found {
		return a != "" && a == b
	}
	panics.Catch(func() { same = r.by.Equal(a, b) }) // The attribute's own comparison reports that.
	return same
}

// segmentOf returns a sibling's value as part of a name, or "" if it cannot be one.
func segmentOf(v tftypes.Value) string {
	if number := tfvalue.Number(v); number != nil {
		if whole, accuracy := number.Int64(); accuracy == big.Exact {
			return strconv.FormatInt(whole, 10)
		}
	}
	if text := tfvalue.String(v); !strings.Contains(text, "/") {
		return text
	}
	return ""
}
