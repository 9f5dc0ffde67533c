package document

import (
	"encoding/xml"
	"strings"
)

// content is an element's attributes, followed by what has been read inside it.
type content struct {
	nodes []Node
	// text is character data that is not yet a node.
	text []byte
	// hasText says that some character data was more than literal white space.
	// holdsWords says the same of the element or any below it.
	hasText, holdsWords bool
	// nested says that the element is not the root.
	nested bool
}

func (c *content) flush(s *scope, element xml.Name) error {
	n, err := s.text(element, string(c.text))
	c.nodes, c.text = append(c.nodes, n), c.text[:0]
	return err
}

func isText(n Node) bool { return n.Kind == String && (n.Tag == "" || n.Tag[0] == bindingsMark) }

// dropLayout removes the white space that only lays out child elements.
func (c *content) dropLayout(options XMLOptions) {
	inside := c.nodes[1:]
	switch {
	case len(inside) == 1 && isText(inside[0]):
		if !options.TrimText {
			return
		}
		if inside[0].Text = strings.Trim(inside[0].Text, xmlSpace); inside[0].Text == "" {
			c.nodes = c.nodes[:1]
		}
	case len(inside) > 1 && !c.hasText:
		between, atEnds := c.spacesCount(options)
		c.nodes = c.nodes[:1]
		for i, n := range inside {
			counts := between
			if i == 0 || i == len(inside)-1 {
				counts = atEnds
			}
			if !isText(n) || (counts && !strings.Contains(n.Text, "\n")) {
				c.nodes = append(c.nodes, n)
			}
		}
	}
}

// spacesCount says where white space with no line end in it may part two words, in
// an element that holds only elements.
func (c *content) spacesCount(options XMLOptions) (between, atEnds bool) {
	first, last := c.nodes[1], c.nodes[len(c.nodes)-1]
	switch {
	case options.TrimText:
		return false, false
	case options.Forgiving:
		return !isText(first), false
	}
	// <a> <b/> <c/> </a> is laid out on one line, and has no words to part.
	spacedOut := isText(first) && !strings.Contains(first.Text, "\n") && !c.holdsWords
	// In <p><b><i>a</i> </b><i>b</i></p>, layout would have padded both ends of b.
	lopsided := isText(first) != isText(last)
	return !spacedOut, lopsided && c.holdsWords && c.nested
}
