package equiv

import (
	"errors"
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// An XMLOption refines [XML].
type XMLOption func(*xmlConfig) error

type xmlConfig struct{ document.XMLOptions }

// XML returns the rule for XML documents. It ignores comments, the order of
// attributes, the choice of quotes, escapes, CDATA and namespace prefixes, and the
// white space that lays out child elements. The order of elements counts, as do
// text, a DOCTYPE and processing instructions.
//
// White space is kept under xml:space="preserve", in an element that also holds text
// or holds no elements, and between elements on one line, as in <p><b>a</b>
// <i>b</i></p>. A namespace counts wherever a value may be a name in it.
//
// The declaration is ignored, unless it changes how parsers read the text: it says
// version 1.1, or it names an encoding, such as UTF-16, in which the text's UTF-8
// reads otherwise. An edit to it then plans, and the API may still answer with
// another. A document that parsers refuse, as for a malformed or a second
// declaration, equals only itself.
//
// A line end between two elements is taken for indentation. Values that may be names
// include type="xs:int" and WSDL's element="Order". A late declaration and
// attributes that touch are among what parsers refuse.
func XML(options ...XMLOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("XML", err)
	}
	forgiven := config.XMLOptions
	forgiven.Forgiving = true
	documents := xmlFormat(config.XMLOptions)
	documents.otherwise = xmlFormat(forgiven).accepts
	return documents.rule("XML")
}

func xmlFormat(options document.XMLOptions) format {
	parse := func(s string) ([]document.Node, error) {
		root, err := document.ParseXML(s, options)
		return []document.Node{root}, err
	}
	return format{parse: parse, options: new(document.Options), doubt: document.XMLDoubt}
}

// TrimText ignores white space at both ends of an element that holds only text,
// and between inline elements.
func TrimText() XMLOption { return setting(func(c *xmlConfig) { c.TrimText = true }) }

// UnorderedChildren ignores the order of the children of the elements with those
// local names, unless they also hold text.
func UnorderedChildren(parents ...string) XMLOption {
	return func(c *xmlConfig) error {
		if err := placeholder.Element.Unfilled(parents...); err != nil {
			return fmt.Errorf("UnorderedChildren: %w", err)
		}
		if len(parents) == 0 {
			return errors.New("UnorderedChildren: it needs at least one name")
		}
		for _, name := range parents {
			if name == "" || strings.ContainsAny(name, "/:* ") {
				return fmt.Errorf("UnorderedChildren: %q is not an element's name without its prefix", name)
			}
		}
		c.Unordered = append(c.Unordered, parents...)
		return nil
	}
}
