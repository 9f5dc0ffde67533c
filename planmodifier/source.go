package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// A Source is something that goes into a digest. Make one with [Attributes],
// [File], [Func] or [Values]. The order of sources matters; their names do not.
type Source struct {
	expressions []path.Expression
	file        bool // the strings at expressions name files
	fn          SourceFunc
	values      []attr.Value

	rule    equiv.Rule
	hasRule bool
	secret  bool
}

// Attributes is the planned values of attributes or blocks of any type, with
// all that they contain. A relative expression starts at the digest attribute,
// so path.MatchRelative().AtParent().AtName("data") is its sibling. If a source
// is an object that holds the digest itself, the digest is left out of it.
//
// A source is secret if it is, holds or lies inside an attribute that is Sensitive or
// WriteOnly. That is an error unless the digest is salted, for which add [Source.Secret].
// In [UpdateTriggeredBy], a write-only source makes the digest salted by itself.
// Write-only values are read from the configuration.
func Attributes(expressions ...path.Expression) Source {
	return Source{expressions: slices.Clone(expressions)}
}

// File is the content, byte for byte, of the file that a string attribute
// names, or of each file that a collection of strings names. The content is
// streamed, and the name is no part of the digest.
//
// The digest is unknown while the name is unknown or the file does not exist,
// since the same apply may create it. A directory, or a file that cannot be
// read, is an error. Add [Source.Secret] if the content may be a secret.
//
// If the file changes between plan and apply, Terraform stops before anything is
// sent, and reports an "inconsistent final plan" for the digest. A provider
// cannot reword that, so explain it in the attribute's Description.
func File(expression path.Expression) Source {
	return Source{expressions: []path.Expression{expression}, file: true}
}

// Func is the value that fn returns. Add [Source.Secret] if that may be a secret.
func Func(fn SourceFunc) Source {
	return Source{fn: fn}
}

// A SourceFunc returns a value of any type to digest, or an unknown value if it
// cannot tell yet. It runs when Terraform plans and again when it applies, and
// a known answer must be the same both times, so it should not ask a remote API.
//
// In a salted digest it also runs with write-only values made null, which shows the
// ones that it reads. What it reports in those runs is dropped.
type SourceFunc func(ctx context.Context, req SourceRequest) (attr.Value, diag.Diagnostics)

// A SourceRequest is what a [SourceFunc] has to go on.
type SourceRequest struct {
	// Path leads to the digest attribute.
	Path path.Path
	// Config may hold unknown values while Terraform plans. It includes sensitive
	// and write-only values: a func that uses one needs [Source.Secret].
	Config tfsdk.Config
}

// Values is the given values, for [DigestOf]. It gives the same digest as
// [Attributes] does for attributes that hold them.
func Values(values ...attr.Value) Source {
	return Source{values: slices.Clone(values)}
}

// By returns a source in which strings that are Equal under rule digest alike.
// It applies to every string in the source but the keys of maps. A string that
// the rule cannot parse is digested as it is. A [File] takes no rule.
//
// A one-way rule, such as [equiv.VersionPrefix], also tells [RefreshDigests] that
// an answer of the API which the rule accepts is no change.
func (s Source) By(rule equiv.Rule) Source {
	s.rule, s.hasRule = rule, true
	return s
}

// Secret returns a source that makes the whole digest salted: it is hashed with a random
// value, and slowly, so that guessing the source from state is costly.
//
// Create and Update must then call [FillDigests]. Terraform plans twice and wants the
// same answer both times, so a plan cannot draw the salt, and shows a salted digest
// that changes as unknown.
func (s Source) Secret() Source {
	s.secret = true
	return s
}
