package document

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
)

// Aliases may add up to source.MaxSize to a stream, with each value counted as
// its text and nodeWeight more, and each member of a merged mapping as mergeWeight.
const (
	nodeWeight  = 64
	mergeWeight = 8
)

var (
	errAliasBudget = fmt.Errorf("aliases and merges expand past the limit of %d values or %d MiB",
		source.MaxSize/nodeWeight, source.MaxSize>>20)
	errAliasLoop = errors.New("an alias refers to a value that holds it")
	errNextLine  = errors.New(`U+0085 ends a line for some parsers only; write it as "\N"`)
	errMerge     = errors.New("<< must be given a mapping or a list of mappings, once")
)

// The library refuses a stream that declares YAML 1.2, though it reads its syntax.
var declares12 = regexp.MustCompile(`^((?:[ \t]*(?:#.*)?\r?\n|%TAG.*\n)*%YAML[ \t]+1\.)2\b`)

// ParseYAML reads every document of a YAML stream.
func ParseYAML(text string) ([]Node, error) {
	documents, err := readYAML(text)
	if err != nil {
		return nil, fmt.Errorf("not valid YAML: %w", err)
	}
	return documents, nil
}

var escapeSeparators = strings.NewReplacer("\u2028", `\L`, "\u2029", `\P`)

var (
	// yamlHeader matches the first lines by which cloud-init, a shell or RAML knows a file.
	yamlHeader = regexp.MustCompile(`^\s*((?:(?:#(?:cloud-|include|[!%])|## *template:).*\n?)+)`)
	// yttLine matches a line with code for ytt, which a YAML parser takes for a comment.
	yttLine = regexp.MustCompile(`(?:^|\s)#@`)
)

// YAMLDoubt returns what in a stream counts for some programs that read it, although
// it is no part of the data. It is "" for most streams.
func YAMLDoubt(text string) string {
	if separatorsCount(text) {
		return text
	}
	text = source.TrimBOM(text)
	secondBOM := strings.HasPrefix(text, "\uFEFF") // The library skips it, and others read it.
	if secondBOM || (strings.Contains(text, "#@") && yttLine.MatchString(text)) {
		return strings.TrimRight(lineFeeds(text), "\n")
	}
	if header := yamlHeader.FindStringSubmatch(text); header != nil {
		return strings.TrimSpace(lineFeeds(header[1]))
	}
	return ""
}

// separatorsCount reports whether it matters that U+2028 and U+2029 end a line in
// YAML 1.1 and for the library, but not in YAML 1.2 or JSON.
func separatorsCount(text string) bool {
	if !strings.Contains(text, "\u2028") && !strings.Contains(text, "\u2029") {
		return false
	}
	raw, errRaw := readYAML(text)
	escaped, errEscaped := readYAML(escapeSeparators.Replace(text))
	return errRaw != nil || errEscaped != nil || !slices.EqualFunc(raw, escaped, Same)
}

func readYAML(text string) ([]Node, error) {
	if len(text) > source.MaxSize {
		return nil, source.ErrTooLarge
	}
	text = source.TrimBOM(text)
	if i := strings.Index(text, "\u0085"); i >= 0 {
		return nil, source.AtOffset(text, i, errNextLine)
	}
	reader := yamlReader{anchored: map[*yaml.Node]*Node{}, budget: source.MaxSize}
	if head := declares12.FindStringSubmatch(text); head != nil {
		text, reader.version12 = head[1]+"1"+text[len(head[0]):], true
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var documents []Node
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, yamlError(err)
		}
		root, err := reader.read(document.Content[0], 0)
		if err != nil {
			return nil, err
		}
		documents = append(documents, root)
	}
}

type yamlReader struct {
	// anchored holds each anchored value once it has been read in full.
	anchored  map[*yaml.Node]*Node
	budget    int
	version12 bool
}

func (r *yamlReader) read(y *yaml.Node, depth int) (n Node, err error) {
	switch {
	case y.Kind == yaml.AliasNode:
		return r.expand(y, depth)
	case y.Kind == yaml.ScalarNode:
		n, err = r.scalar(y)
	case depth >= source.MaxDepth:
		err = errorAt(y, source.ErrTooDeep)
	case y.Kind == yaml.SequenceNode:
		n, err = r.sequence(y, depth+1)
	default:
		n, err = r.mapping(y, depth+1)
	}
	if y.Anchor != "" {
		r.anchored[y] = ptr.To(n)
	}
	return n, err
}

func (r *yamlReader) expand(alias *yaml.Node, depth int) (Node, error) {
	target := r.anchored[alias.Alias]
	if target == nil {
		return Node{}, errorAt(alias, errAliasLoop)
	}
	if err := r.spend(target, depth); err != nil {
		return Node{}, errorAt(alias, err)
	}
	return target.clone(), nil
}

func (r *yamlReader) spend(n *Node, depth int) error {
	if r.budget -= nodeWeight + len(n.Name) + len(n.Tag) + len(n.Text); r.budget < 0 {
		return errAliasBudget
	}
	if n.Kind >= Array && depth >= source.MaxDepth {
		return source.ErrTooDeep
	}
	for i := range n.Children {
		if err := r.spend(&n.Children[i], depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *yamlReader) sequence(y *yaml.Node, depth int) (n Node, err error) {
	n = Node{Kind: Array, Tag: ownTag(y, "!!seq"), Children: make([]Node, len(y.Content))}
	for i, element := range y.Content {
		if n.Children[i], err = r.read(element, depth); err != nil {
			return Node{}, err
		}
	}
	return n, nil
}

func (r *yamlReader) mapping(y *yaml.Node, depth int) (Node, error) {
	n := Node{Kind: Object, Tag: ownTag(y, "!!map"), Children: make([]Node, 0, len(y.Content)/2)}
	var merges []Node
	for pair := range slices.Chunk(y.Content, 2) {
		member, err := r.member(pair[0], pair[1], depth)
		if err != nil {
			return Node{}, err
		}
		if pair[0].ShortTag() == "!!merge" {
			merges = append(merges, member)
		} else {
			n.Children = append(n.Children, member)
		}
	}
	if !sortMembers(n.Children) {
		return Node{}, errorAt(y, errDuplicateKey)
	}
	merged := len(merges) == 1 && merge(&n, merges[0])
	if len(merges) > 0 && !merged {
		return Node{}, errorAt(y, errMerge)
	}
	// Merges nested in merges copy the same members again and again.
	if r.budget -= len(merges) * len(n.Children) * mergeWeight; r.budget < 0 {
		return Node{}, errorAt(y, errAliasBudget)
	}
	return n, nil
}

func (r *yamlReader) member(key, value *yaml.Node, depth int) (Node, error) {
	name, err := r.read(key, depth)
	if err != nil {
		return Node{}, err
	}
	member, err := r.read(value, depth)
	if name.Kind == String && name.Tag == "" {
		member.Name = name.Text
	} else {
		member.Name, member.KeyNode = name.String(), true
	}
	return member, err
}

// merge adds the members of the value of <<. The first to have a key wins.
func merge(into *Node, value Node) bool {
	sources := []Node{value}
	if value.Kind == Array && value.Tag == "" {
		sources = value.Children
	}
	for _, from := range sources {
		if from.Kind != Object || from.Tag != "" {
			return false
		}
		into.Children = append(into.Children, from.Children...)
	}
	slices.SortStableFunc(into.Children, func(a, b Node) int { return compareNames(&a, &b) })
	into.Children = slices.CompactFunc(into.Children, func(a, b Node) bool { return compareNames(&a, &b) == 0 })
	return true
}

// ownTag returns the tag that y was given, unless that is the implied one.
func ownTag(y *yaml.Node, implied string) string {
	if y.Style&yaml.TaggedStyle == 0 || y.Tag == implied {
		return ""
	}
	return y.Tag
}

func errorAt(y *yaml.Node, cause error) error { return source.At(y.Line, y.Column, cause) }

// yamlCauses puts the library's messages, some of which quote the input, in our words.
var yamlCauses = []struct{ theirs, ours string }{
	{"unknown anchor", "an alias has no anchor"},
	{"exceeded max depth", source.ErrTooDeep.Error()},
	{"tab character", "a tab is used for indentation"},
	{"cannot start any token", "a tab or a reserved character starts a value"},
	{"end of stream", "the text ends inside a value"},
	{"escape", "a bad escape"},
	{"mapping values are not allowed", "a colon is out of place; check the indentation, or quote the value"},
	{"incompatible YAML", "this %YAML directive is not supported"},
	{"UTF-8", "the text is not UTF-8"},
	{"control characters", "a control character"},
}

func yamlError(err error) error {
	cause := "unexpected text; check indentation, brackets and quotes"
	var load *yaml.LoadError
	if !errors.As(err, &load) {
		return errors.New(cause)
	}
	for _, known := range yamlCauses {
		if strings.Contains(load.Message, known.theirs) {
			cause = known.ours
			break
		}
	}
	if load.Mark.Line == 0 {
		return errors.New(cause)
	}
	return source.At(load.Mark.Line, load.Mark.Column, errors.New(cause))
}
