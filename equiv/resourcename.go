package equiv

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// ResourceName returns the rule for an object that may be named by a self-link, a
// relative name, an ARN or its short name. From the API it accepts a name that
// ends with all the segments of what the user wrote, or the reverse, and a link
// that differs only in its API version. A segment such as "v1" is a version only
// before projects/, organizations/, folders/ or billingAccounts/. Where a name holds
// slashes of its own, as an SSM parameter's does, an ARN must end with all of it.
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
	name, absolute := strings.CutPrefix(short, "/")
	before, ok := strings.CutSuffix(long, name)
	switch {
	case !ok || name == "":
		return false
	case strings.HasPrefix(before, "arn:"):
		return startsARNName(before, absolute)
	case absolute && strings.HasPrefix(before, "/") && !strings.HasPrefix(before, "//"):
		return before == "/" // Two paths from one root.
	}
	return strings.HasSuffix(before, "/")
}

// slashedNames are the AWS services in which a slash is part of a name: "db" is
// not the parameter "/app/db". In others, such as IAM, the last segment is the name.
var slashedNames = []string{"ecr", "ecr-public", "kms", "logs", "s3", "secretsmanager", "ssm"}

// startsARNName reports whether a name may start after before, the start of an ARN.
func startsARNName(before string, absolute bool) bool {
	const service, resource = 2, 5
	if !strings.HasSuffix(before, "/") {
		return strings.HasSuffix(before, ":")
	}
	fields := strings.SplitN(before, ":", resource+1)
	if len(fields) <= resource {
		return true
	}
	afterType := !strings.ContainsAny(strings.TrimRight(fields[resource], ":/"), ":/")
	return afterType || (!absolute && !slices.Contains(slashedNames, fields[service]))
}

const nameRoots = `(?:projects|organizations|folders|billingAccounts)/`

var (
	// versionedLink matches a link up to its API version, which is the first or the
	// second segment of the path, and then the root of a name. Anywhere else, "v1" or
	// "beta" may be a folder or a project.
	versionedLink = regexp.MustCompile(
		`^(https?://[^/]+/(?:[^/]+/)??)(?:v\d+(?:(?:alpha|beta)\d*)?|alpha|beta)/((?i)` + nameRoots + `)`)
	endsWithRoot = regexp.MustCompile(`(?i)/` + nameRoots + `$`)
)

func withoutVersion(link string) string {
	if head := versionedLink.FindStringSubmatch(link); head != nil && !endsWithRoot.MatchString(head[1]) {
		return head[1] + "v1/" + head[2] + link[len(head[0]):]
	}
	return link
}
