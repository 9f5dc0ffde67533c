package document

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

const xmlSpace = " \t\r\n"

// XMLOptions refine ParseXML.
type XMLOptions struct {
	// TrimText removes white space from both ends of an element that holds only text.
	TrimText bool
	// Unordered are local names of elements whose children may come in any order.
	Unordered []string
	// Forgiving reads as an API may that writes a document out again. It drops all
	// white space among elements that start with some, and lets the default namespace
	// count only for the values that XML Schema defines to be names.
	Forgiving bool
}

// ParseXML reads an XML document as an array of its top-level items. An element
// is an array tagged with its expanded name: an object of attributes, and then
// its content.
func ParseXML(text string, options XMLOptions) (Node, error) {
	if len(text) > source.MaxSize {
		return Node{}, fmt.Errorf("not valid XML: %w", source.ErrTooLarge)
	}
	text, err := asXML10(source.TrimBOM(text))
	if err != nil {
		return Node{}, fmt.Errorf("not valid XML: %w", err)
	}
	mixed := map[int]bool{}
	root, err := readXML(text, options, mixed)
	if err == nil && len(mixed) > 0 {
		// An element may show that it mixes text and elements only after those are read.
		return readXML(text, options, mixed)
	}
	return root, err
}

func readXML(text string, options XMLOptions, mixed map[int]bool) (Node, error) {
	r := xmlReader{
		text: text, options: options, mixed: mixed,
		decoder: xml.NewDecoder(strings.NewReader(text)), scope: newScope(options.Forgiving),
	}
	// A Terraform string is Unicode already, whatever its declaration says.
	r.decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	root, err := r.document()
	if err != nil {
		return Node{}, fmt.Errorf("not valid XML: %w", source.AtOffset(text, r.offset, err))
	}
	return root, nil
}

type xmlReader struct {
	text    string
	options XMLOptions
	decoder *xml.Decoder
	scope   *scope
	// mixed has the offsets of elements that hold both text and elements. All white
	// space inside them, at any depth, is part of the text.
	mixed map[int]bool
	// offset and raw are the start and the source of the last token.
	offset int
	raw    string
	// words counts the character data so far that was more than white space.
	words int
}

// next returns the next token that is no comment, or nil at the end.
func (r *xmlReader) next() (xml.Token, error) {
	for {
		r.offset = int(r.decoder.InputOffset())
		token, err := r.decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return nil, nil
		} else if err != nil {
			// The library's message quotes the input.
			return nil, errors.New("a malformed tag, an unknown entity or a forbidden character starts or follows here")
		}
		r.raw = r.text[r.offset:r.decoder.InputOffset()]
		if _, comment := token.(xml.Comment); comment {
			continue
		}
		if !strings.HasPrefix(r.raw, "<!") && refersToSurrogate(r.raw) {
			return nil, errors.New("a character reference here names half of a surrogate pair")
		}
		return token, nil
	}
}

var characterReference = regexp.MustCompile(`&#(x?)([0-9a-fA-F]+);`)

// refersToSurrogate finds the references that the library reads as U+FFFD, all alike.
func refersToSurrogate(raw string) bool {
	if !strings.Contains(raw, "&#") {
		return false
	}
	return slices.ContainsFunc(characterReference.FindAllStringSubmatch(raw, -1), func(match []string) bool {
		base := 10
		if match[1] == "x" {
			base = 16
		}
		code, _ := strconv.ParseInt(match[2], base, 32)
		return utf16.IsSurrogate(rune(code))
	})
}

func (r *xmlReader) document() (Node, error) {
	root, elements := Node{Kind: Array}, 0
	for {
		token, err := r.next()
		switch token := token.(type) {
		case nil:
			if err == nil && elements == 0 {
				err = errors.New("there is no root element")
			}
			return root, err
		case xml.StartElement:
			if elements++; elements > 1 {
				return Node{}, errors.New("there is a second root element")
			}
			element, err := r.element(token, false, 1)
			if err != nil {
				return Node{}, err
			}
			root.Children = append(root.Children, element)
		case xml.ProcInst:
			if token.Target != "xml" {
				root.Children = append(root.Children, instruction(token))
			}
		case xml.Directive:
			root.Children = append(root.Children, Node{Kind: String, Tag: "!", Text: lineFeeds(r.raw)})
		default:
			if strings.Trim(r.raw, xmlSpace) != "" {
				return Node{}, errors.New("there is text outside the root element")
			}
		}
	}
}

func instruction(token xml.ProcInst) Node {
	return Node{Kind: String, Tag: "?" + token.Target, Text: lineFeeds(string(token.Inst))}
}

func lineFeeds(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

func (r *xmlReader) element(start xml.StartElement, preserve bool, depth int) (Node, error) {
	if depth > source.MaxDepth {
		return Node{}, source.ErrTooDeep
	}
	attributes := normalizedAttributes(start, r.raw)
	defer r.scope.leave(attributes)
	name, members, err := r.scope.enter(start.Name, attributes)
	if err != nil {
		return Node{}, err
	}
	if space := find(members, &Node{Name: "{" + xmlNamespace + "}space"}); space != nil {
		preserve = space.Text == "preserve"
	}
	c := content{nodes: []Node{{Kind: Object, Children: members}}}
	offset, words := r.offset, r.words
	if err := r.content(&c, start.Name, preserve || r.mixed[offset], depth); err != nil {
		return Node{}, err
	}
	if c.hasText && len(c.nodes) > 2 {
		r.mixed[offset] = true
	}
	if !preserve {
		c.holdsWords, c.nested = r.words > words, depth > 1
		c.dropLayout(r.options)
	}
	if !c.hasText && slices.Contains(r.options.Unordered, start.Name.Local) {
		sortValues(c.nodes[1:])
	}
	return Node{Kind: Array, Tag: name, Children: c.nodes}, nil
}

func (r *xmlReader) content(c *content, name xml.Name, preserve bool, depth int) error {
	for {
		token, err := r.next()
		if text, ok := token.(xml.CharData); ok {
			c.text = append(c.text, text...)
			if strings.Trim(r.raw, xmlSpace) != "" {
				c.hasText = true
				r.words++
			}
			continue
		}
		if err == nil && len(c.text) > 0 {
			err = c.flush(r.scope, name)
		}
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			child, err := r.element(token, preserve, depth+1)
			if err != nil {
				return err
			}
			c.nodes = append(c.nodes, child)
		case xml.ProcInst:
			c.nodes = append(c.nodes, instruction(token))
		case xml.EndElement:
			if token.Name != name {
				return errors.New("this end tag does not match its start tag")
			}
			return nil
		default:
			return errors.New("an element is not closed")
		}
	}
}

// normalizedAttributes turns literal tabs and line ends in values into spaces, as
// XML requires. The library leaves them, and so confuses them with &#9; and &#10;.
func normalizedAttributes(start xml.StartElement, raw string) []xml.Attr {
	if !slices.ContainsFunc(start.Attr, func(a xml.Attr) bool { return strings.ContainsAny(a.Value, "\t\n") }) {
		return start.Attr
	}
	token, _ := xml.NewDecoder(strings.NewReader(toSpaces.Replace(raw))).RawToken()
	if again, ok := token.(xml.StartElement); ok {
		return again.Attr
	}
	return start.Attr
}

var toSpaces = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")
