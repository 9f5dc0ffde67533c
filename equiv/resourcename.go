package equiv

import (
	"cmp"
	"regexp"
	"strings"
)

// ResourceName returns the rule for an object that may be named by a self-link, a
// relative name, an ARN or its short name. From the API it accepts a name that
// ends with all the segments of what the user wrote, or the reverse, and a link
// that differs only in its API version.
//
// That is one-way, since one short name fits links into two projects. Equal
// ignores only a final slash, unless [RelativeTo] names the bases of links.
func ResourceName(options ...PathOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("ResourceName", err)
	}
	key := func(s string) string {
		name := strings.Join(config.split(trim(s)), "/")
		if config.anyStart {
			name = strings.TrimLeft(name, "/")
		}
		return cmp.Or(strings.TrimRight(name, "/"), name)
	}
	return Rule{name: "ResourceName", key: total(key), oneWay: func(wrote, got string) bool {
		wrote, got = key(wrote), key(got)
		return endsWithName(wrote, got) || endsWithName(got, wrote) || withoutVersion(wrote) == withoutVersion(got)
	}}
}

func endsWithName(long, short string) bool {
	short = strings.TrimPrefix(short, "/")
	before, ok := strings.CutSuffix(long, short)
	if !ok || short == "" {
		return false
	}
	return strings.HasSuffix(before, "/") || strings.HasSuffix(before, ":") && strings.HasPrefix(before, "arn:")
}

// versionedLink matches a link up to its API version, which is the first or the
// second segment of the path.
var versionedLink = regexp.MustCompile(`^(https?://[^/]+/(?:[^/]+/)??)(?:v\d+(?:(?:alpha|beta)\d*)?|alpha|beta)/`)

func withoutVersion(link string) string {
	if head := versionedLink.FindStringSubmatch(link); head != nil {
		return head[1] + "v1/" + link[len(head[0]):]
	}
	return link
}
