package equiv

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// A URLOption refines [URL].
type URLOption func(*urlConfig) error

type urlConfig struct {
	scheme            string
	anyTrailingSlash  bool
	unorderedQuery    bool
	hiddenCredentials bool
	droppedFragment   bool
	// forgiving is set in the copy that Accepts reads with. It takes a character for
	// its escape also in credentials and in the keys of objects.
	forgiving bool
}

// URL returns the rule for URLs, after RFC 3986. It ignores the letter case of the
// scheme, the host and percent-escapes, needless escapes, a default port, the slash
// of an empty path and, for HTTP, dot segments. Hosts may be internationalized. The
// rest counts: credentials, the path's case and final slash, the query's order, the
// fragment.
//
// Under schemes other than http, https, ws, wss and ftp, more counts: the slash in
// "amqp://host/", and the case of a name with no dot or port, as in "env://TOKEN".
// In credentials a reserved character, such as "@", is not its escape. In the URL
// of an object store, such as "s3://bucket/a b", the bucket and the key count
// letter for letter. The API may still answer with such escapes, or with a host in
// lower case.
//
// A URL that parsers refuse or disagree on equals only itself. Examples have a raw
// space, a backslash before a dot segment, an invisible character in the host, or
// capitals where there may be no host, as in "sqlite3://Data.db".
//
// A URL with no scheme, such as "docs.example.com/a", parses, but equals none that
// has one unless [DefaultScheme] is given. Its first segment is taken for a host if
// it holds a dot, so the rule is not for file names. A URL with no "//" after its
// scheme, such as "mailto:", is compared as written. One that starts with "//" is
// doubtful. Outside the five schemes of the web, so are a scheme in capitals and a
// host that is not ASCII.
//
// The object stores are those of the schemes s3, s3a, s3n, gs, gcs, oss, cos, cosn,
// obs, r2, b2 and swift. Under az, abfs, abfss, wasb, wasbs, adl, oci, hdfs and
// dbfs the key counts letter for letter too, but the bucket's case does not.
func URL(options ...URLOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("URL", err)
	}
	key := explained("a URL", func(s string) (string, error) {
		u, err := config.parse(s)
		return u.String(), err
	})
	answers := *config
	answers.forgiving = true
	oneWayOption := config.hiddenCredentials || config.droppedFragment
	return Rule{
		name: "URL", key: key,
		oneWay: answers.accepts, answerKey: answers.location, onlyForgives: !oneWayOption,
	}.doubting(config.doubtful)
}

// DefaultScheme gives that scheme to a URL that has none.
func DefaultScheme(scheme string) URLOption {
	return func(c *urlConfig) error {
		if schemePrefix.FindString(scheme+":") != scheme+":" {
			return fmt.Errorf(`DefaultScheme: %q is not a scheme, such as "https"`, scheme)
		}
		c.scheme = strings.ToLower(scheme)
		return nil
	}
}

// OptionalTrailingSlash makes the path "/a/" equal to "/a".
func OptionalTrailingSlash() URLOption {
	return setting(func(c *urlConfig) { c.anyTrailingSlash = true })
}

// UnorderedQuery reads the query as a form: the order of names and the choice of
// escapes are ignored. The order of one name's values counts. A plus is a space
// only under the schemes of the web, since libpq reads a plus.
//
// A raw ";" is doubtful. Outside the web's schemes, so is what libpq refuses, such
// as a second "=".
func UnorderedQuery() URLOption { return setting(func(c *urlConfig) { c.unorderedQuery = true }) }

// HiddenCredentials accepts that the API drops the user and password, or drops or
// masks the password. It is one-way: a new password still plans.
func HiddenCredentials() URLOption { return setting(func(c *urlConfig) { c.hiddenCredentials = true }) }

// IgnoreFragment accepts that the API drops the fragment, such as "#top". Another
// fragment is drift. It is one-way: a user's edit to the fragment still plans.
func IgnoreFragment() URLOption { return setting(func(c *urlConfig) { c.droppedFragment = true }) }

// A normalURL holds each part in its one spelling, with its delimiter.
type normalURL struct{ scheme, user, password, host, rest string }

func (u normalURL) String() string {
	if u.user == "" && u.password == "" {
		return u.scheme + u.host + u.rest
	}
	return u.scheme + u.user + u.password + "@" + u.host + u.rest
}

var (
	schemePrefix = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	portPrefix   = regexp.MustCompile(`^\d+(?:[/?#]|$)`)
	hostName     = regexp.MustCompile(`^[-.*\w[:^ascii:]]+$`)
	defaultPorts = map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443", "ftp": "21"}

	errAuthority = errors.New("the host, the port or the credentials are malformed")
)

func (c *urlConfig) parse(s string) (u normalURL, err error) {
	s = trim(s)
	prefix := schemePrefix.FindString(s)
	scheme, rest := c.scheme, s
	switch {
	case strings.HasPrefix(s[len(prefix):], "//"):
		scheme, rest = strings.ToLower(strings.TrimSuffix(prefix, ":")), s[len(prefix)+2:]
		scheme = cmp.Or(scheme, c.scheme)
	case prefix != "" && !portPrefix.MatchString(s[len(prefix):]):
		return normalURL{rest: s}, nil // Each scheme without a host has rules of its own.
	case strings.HasPrefix(s, "/"):
		u.rest, err = c.normalRest("", s)
		return u, err
	case !startsWithHost(s, scheme != ""):
		return u, errors.New("expected a scheme, a host or a path that starts with a slash")
	}
	authority, rest := cutBefore(rest, "/?#")
	if u, err = c.parseAuthority(scheme, authority); err != nil {
		return u, err
	}
	u.rest, err = c.normalRest(scheme, rest)
	return u, err
}

// startsWithHost tells "example.com/a" from a relative path, whose case counts.
func startsWithHost(s string, expected bool) bool {
	first, _ := cutBefore(s, "/?#")
	return strings.Trim(first, ".") != "" && (expected || strings.ContainsAny(first, ".:"))
}

func cutBefore(s, chars string) (before, rest string) {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func (c *urlConfig) parseAuthority(scheme, authority string) (normalURL, error) {
	parsed, err := url.Parse("//" + authority)
	if err != nil {
		return normalURL{}, errAuthority
	}
	u := normalURL{scheme: "//"}
	if scheme != "" {
		u.scheme = scheme + "://"
	}
	if parsed.User != nil {
		user, password := cutBefore(authority[:strings.LastIndexByte(authority, '@')], ":")
		if u.user = c.credential(user); password != "" {
			u.password = ":" + c.credential(password[1:])
		}
	}
	if slices.Contains(bucketSchemes, scheme) && !c.forgiving && !strings.HasPrefix(parsed.Host, "[") {
		u.host = parsed.Hostname()
	} else if u.host, err = normalHost(scheme, parsed); err != nil {
		return normalURL{}, err
	}
	if port := parsed.Port(); port != "" && port != defaultPorts[scheme] {
		u.host += ":" + port
	}
	return u, nil
}

// credential spells a user or a password, whose escapes url.Parse has checked. A
// reserved character is not its escape: libpq ends a password at the first raw "@".
func (c *urlConfig) credential(s string) string {
	if c.forgiving {
		s, _ = url.PathUnescape(s)
		return strings.ReplaceAll(url.QueryEscape(s), "+", "%20")
	}
	s, _ = normalEscapes(s)
	return s
}

// normalHost leaves alone what may be no host, such as "db;password=Secret".
func normalHost(scheme string, u *url.URL) (string, error) {
	name := u.Hostname()
	if address, err := netip.ParseAddr(name); err == nil && strings.HasPrefix(u.Host, "[") {
		return "[" + strings.ReplaceAll(address.String(), "%", "%25") + "]", nil
	}
	mayBeHost := isWeb(scheme) || strings.ContainsAny(u.Host, ".:")
	if !mayBeHost || !hostName.MatchString(name) {
		return name, nil
	}
	ascii, err := toASCII(name)
	if err != nil || !hostName.MatchString(ascii) {
		return "", errAuthority
	}
	return ascii, nil
}

// isWeb reports whether URLs of scheme, which may be none, work as those of HTTP do.
func isWeb(scheme string) bool { return scheme == "" || defaultPorts[scheme] != "" }

// location is the part of a URL that no accepted answer changes.
func (c *urlConfig) location(s string) (string, error) {
	u, err := c.parse(s)
	if c.droppedFragment {
		u.rest, _ = cutBefore(u.rest, "#")
	}
	return u.scheme + strings.ToLower(u.host) + u.rest, err
}

func (c *urlConfig) accepts(wrote, got string) bool {
	w, g, ok := parseBoth(c.parse, wrote, got)
	if c.droppedFragment && !strings.Contains(g.rest, "#") {
		w.rest, _ = cutBefore(w.rest, "#")
	}
	// RFC 3986 lets an API lower the case of any host, whatever it is to the user.
	lowered := hostName.MatchString(w.host) && strings.ToLower(w.host) == g.host
	sameHost := w.host == g.host || lowered
	switch {
	case !ok || !sameHost || w.scheme != g.scheme || w.rest != g.rest:
		return false
	case !c.hiddenCredentials:
		return w.user == g.user && w.password == g.password
	}
	return hides(w.user, g.user) && hides(strings.TrimPrefix(w.password, ":"), strings.TrimPrefix(g.password, ":"))
}

var credentialMask = regexp.MustCompile(`(?i)^(?:(?:%2A)+|x{3,}|redacted)$`)

func hides(wrote, got string) bool {
	masked := wrote != "" && credentialMask.MatchString(got)
	return got == wrote || got == "" || masked
}
