package equiv

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// ResourceName returns the rule for an object that may be named by a link, a
// relative name, an ARN or its short name. From the API it accepts:
//
//   - A name that ends with all the segments of what the user wrote, or the reverse:
//     "projects/p/networks/net" for "net". Where a name holds slashes of its own, as
//     an SSM parameter's does, an ARN must end with all of it.
//   - A link that differs only in its API version. A segment such as "v1" is a
//     version only before projects/, organizations/, folders/ or billingAccounts/.
//
// That is one-way, since one short name fits links into two projects. Equal ignores
// only a final slash, unless [RelativeTo] names the bases of links.
//
// The services whose names hold slashes are SSM, S3, Secrets Manager, CloudWatch
// Logs, ECR and KMS. Any name that starts with a slash is treated in the same way:
// "/app/db" is not "parameter/other/app/db".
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
		return mayNameOneObject(wrote, got) || mayNameOneObject(config.renumbered(wrote, got), got)
	}}.doubting(isPadded)
}

// NumberFor is for [ResourceName], where an API answers with the number of an object
// in place of its name, or the reverse. With NumberFor("projects"), the name
// "projects/shop/topics/t" accepts "projects/1234/topics/t". Two names or two numbers
// must still be the same.
//
// The rule cannot know which number is whose, so drift to the same name in another
// project is not seen. It is one-way: a user's edit still plans.
func NumberFor(collections ...string) PathOption {
	return func(c *pathConfig) error {
		if err := placeholder.Collection.Unfilled(collections...); err != nil {
			return fmt.Errorf("NumberFor: %w", err)
		}
		if len(collections) == 0 {
			return errors.New("NumberFor: it needs at least one collection")
		}
		for _, collection := range collections {
			if collection == "" || strings.Contains(collection, "/") {
				return fmt.Errorf("NumberFor: %q is not one segment", collection)
			}
		}
		c.numbered = append(c.numbered, collections...)
		return nil
	}
}

// renumbered returns wrote with got's member of each numbered collection, where
// just one of the two is a number.
func (c *pathConfig) renumbered(wrote, got string) string {
	ours, theirs := strings.Split(wrote, "/"), strings.Split(got, "/")
	for _, collection := range c.numbered {
		i, j := memberOf(c.spell(collection), ours), memberOf(c.spell(collection), theirs)
		if i > 0 && j > 0 && isDigits(ours[i]) != isDigits(theirs[j]) {
			ours[i] = theirs[j]
		}
	}
	return strings.Join(ours, "/")
}

// memberOf returns the index of the segment after collection, or 0 if there is none.
func memberOf(collection string, segments []string) int {
	if i := slices.Index(segments, collection) + 1; i < len(segments) && segments[i] != "" {
		return i
	}
	return 0
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func mayNameOneObject(a, b string) bool {
	return endsWithName(a, b) || endsWithName(b, a) || withoutVersion(a) == withoutVersion(b)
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
