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
// [File], [Directory], [Func] or [Values]. The order of sources matters; their names do not.
type Source struct {
	expressions []path.Expression
	file        bool // the strings at expressions name files or directories
	fn          SourceFunc
	values      []attr.Value

	content    []path.Expression
	hasContent bool

	directory      bool
	exclude        []string
	excludeFrom    []path.Expression
	followsOutside bool

	rule    equiv.Rule
	hasRule bool
	secret  bool
}

// Attributes is the planned values of attributes or blocks of any type, with all that they
// contain. A relative expression starts at the digest attribute, so
// path.MatchRelative().AtParent().AtName("data") is its sibling. If a source is an object
// that holds the digest itself, the digest is left out of it.
//
// A source is secret if it is, holds or lies inside an attribute that is Sensitive or
// WriteOnly. That is an error unless the digest is salted, for which add [Source.Secret].
// In [UpdateTriggeredBy], a write-only source makes the digest salted by itself. Write-only
// values are read from the configuration.
//
// Sources count after their defaults and their own plan modifiers, and wildcards work. The
// order of a set or a map does not count, and that of a list does. Null differs from empty,
// except that no blocks at all is null. Numbers are exact.
//
// Where an attribute holds a Sensitive or write-only value, this package's diagnostics
// carry no path to it, and neither do those of a [Func]. With a path, Terraform would print
// that part of the configuration.
func Attributes(expressions ...path.Expression) Source {
	return Source{expressions: slices.Clone(expressions)}
}

// File is the content, byte for byte, of the file that a string attribute names, or of each
// file that a collection of strings names. The content is streamed, and the name is no part
// of the digest.
//
// The digest is unknown while the name is unknown or the file does not exist, since the
// same apply may create it. A directory, or a file that cannot be read, is an error. Add
// [Source.Secret] if the content may be a secret.
//
// If the file changes between plan and apply, Terraform stops before anything is sent, and
// reports an "inconsistent final plan" for the digest. A provider cannot reword that, so
// explain it in the attribute's Description.
//
// A removed file stops the apply in the same way. If the plan showed no change to the
// resource, Terraform skips it in the apply, and the next plan shows the edit.
//
// If another resource rewrites the file in the same apply, the plan sees the old content.
// The user should then put an attribute of that resource which is unknown until it is
// applied, such as a checksum, into the [TriggersAttribute].
//
// An edit plans an update also under ignore_changes, which covers only the configuration.
// The digest is null while the name is.
func File(expression path.Expression) Source {
	return Source{expressions: []path.Expression{expression}, file: true}
}

// OrContent returns a [File] in whose place users may set one of these string attributes, to
// the bytes themselves or to their base64. [RefreshChecksum] then notices an overwrite of such
// an object too. The strings are no part of the digest, which is null without a file.
//
// Without this call they are the digest's siblings "content" and "content_base64", if the
// schema has them. Call it with no attribute if those are not uploaded as they are.
func (s Source) OrContent(expressions ...path.Expression) Source {
	s.content, s.hasContent = slices.Concat(s.content, expressions), true
	return s
}

// Directory is the files, at any depth, of the directory that a string attribute names, or
// of each that a collection of strings names. Their relative names and their contents
// count, and the digest is the same on every operating system: names are written with "/"
// and in Unicode's normalization form C. Contents are streamed, and count byte for byte, so
// a Git checkout that converts line ends changes them. Times, permissions, empty
// directories and the directory's own name do not count.
//
// A name that is unknown, a directory that does not exist yet, and a change between plan
// and apply are as for [File]. Upload through [WalkDirectory].
//
// A symbolic link counts as the file or directory that it leads to, under the link's name.
// These are errors that give the relative name, unless [Source.Excluding] leaves them out:
//
//   - a link out of the directory (see [Source.FollowingOutsideLinks]), a loop of links, or
//     a link to nothing;
//   - a pipe, a socket, a device, or anything unreadable;
//   - links that lead to one directory more than 1,000 times;
//   - two names that differ only in their Unicode form.
//
// Terraform's own files do not count, so the directory may be path.root. What users write
// still counts, *.tfvars and .terraform.lock.hcl included. These are left out:
//
//   - In or below a directory with a .tf or .tofu file: .terraform, terraform.tfstate.d,
//     *.tfstate with its backups and lock, tfplan, *.tfplan, and a file of any name that
//     starts as a state or a saved plan does.
//   - Anywhere: a state that is locked, with its backups and lock, and what TF_DATA_DIR,
//     TF_PLUGIN_CACHE_DIR and TF_LOG_PATH name.
func Directory(expression path.Expression) Source {
	return Source{expressions: []path.Expression{expression}, file: true, directory: true}
}

// FollowingOutsideLinks returns a [Directory] in which a symbolic link may lead anywhere. Whoever
// can add a link there can then have any file uploaded that Terraform may read.
func (s Source) FollowingOutsideLinks() Source {
	s.followsOutside = true
	return s
}

// Excluding returns a [Directory] without the files and directories that match a pattern. A
// pattern matches what the same line of a .gitignore does:
//
//	*.log       a name, at any depth; "?" and "[a-z]" work too
//	/build      with a "/" at the start or inside, a path from the top of the directory
//	cache/      with a "/" at the end, only a directory
//	doc/**/tmp  "**" is any number of directories
//
// Letter case counts. Blank patterns, those that start with "#", and spaces and a line end
// after a pattern are ignored. These are errors: a leading "!" or space, a backslash, "./",
// "//", "{a,b}", "[[:digit:]]", "a**/b", brackets around what is not ASCII, and several
// lines.
//
// Users can thus write split("\n", file(".ignore")). "*" does not cross a "/", and "?" is
// one byte. To match a special character, put it in brackets, as in "[*]". Unlike in Git, a
// link to a directory counts as a directory, and a name matches in either Unicode form.
// What a pattern leaves out is never opened.
func (s Source) Excluding(patterns ...string) Source {
	s.exclude = slices.Concat(s.exclude, patterns)
	return s
}

// ExcludingFrom is [Source.Excluding] for patterns that users give, in a string attribute
// or a collection of strings. The digest is unknown while any of them is.
func (s Source) ExcludingFrom(expression path.Expression) Source {
	s.excludeFrom = append(slices.Clip(s.excludeFrom), expression)
	return s
}

// Func is the value that fn returns. Add [Source.Secret] if that may be a secret. Without it, the
// digest is still a slow hash if the resource has a Sensitive or write-only attribute for fn to read.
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
// the rule cannot parse is digested as it is. A [File] or [Directory] takes no rule.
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
// Create and Update must then call [FillDigests]. Terraform plans twice and wants the same
// answer both times, so a plan cannot draw the salt, and shows a salted digest that changes
// as unknown.
//
// Adding Secret to a released [Digest] leaves the plain hash in state until the resource is
// next updated.
func (s Source) Secret() Source {
	s.secret = true
	return s
}
