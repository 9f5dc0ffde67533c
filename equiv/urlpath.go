package equiv

import (
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

var errEscape = errors.New("a percent sign is not followed by two hexadecimal digits")

// The tools of these stores take the rest of a URL for an object's key, as it stands.
// In the first list the host is a bucket's name, whose case counts too.
var (
	bucketSchemes    = []string{"s3", "s3a", "s3n", "gs", "gcs", "oss", "cos", "cosn", "obs", "r2", "b2", "swift"}
	fileStoreSchemes = []string{"az", "abfs", "abfss", "wasb", "wasbs", "adl", "oci", "hdfs", "dbfs"}
)

// normalRest spells a URL's path, query and fragment in one way. It works on the
// text, as package url may forget which slashes were escaped.
func (c *urlConfig) normalRest(scheme, s string) (string, error) {
	normal, err := normalEscapes(s)
	if err != nil {
		return "", err
	}
	if c.forgiving || !keepsEscapes(scheme, s) {
		s = normal
	}
	s, fragment := cutBefore(s, "#")
	path, query := cutBefore(s, "?")
	// Browsers take a backslash for a slash, and so drop another segment.
	if (scheme == "http" || scheme == "https") && strings.Contains(path, "/.") && !strings.Contains(path, `\`) {
		path = removeDots(path)
	}
	if c.anyTrailingSlash && !strings.HasSuffix(path, "//") {
		path = strings.TrimSuffix(path, "/")
	}
	if c.unorderedQuery && query != "" {
		if !isWeb(scheme) {
			query = strings.ReplaceAll(query, "+", "%2B")
		}
		query = "?" + sortedQuery(query[1:])
	}
	if path == "" && isWeb(scheme) {
		path = "/"
	}
	return path + query + fragment, nil
}

// keepsEscapes reports whether the rest of a URL counts letter for letter. Parsers drop
// a raw tab or line end, or refuse the URL. None reads its escape.
func keepsEscapes(scheme, rest string) bool {
	hasControl := strings.ContainsFunc(rest, func(r rune) bool { return r < ' ' })
	return hasControl || slices.Contains(bucketSchemes, scheme) || slices.Contains(fileStoreSchemes, scheme)
}

// normalEscapes undoes the escapes of unreserved characters, and writes the others,
// spaces and all that is not ASCII as escapes in capitals.
func normalEscapes(s string) (string, error) {
	const unreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c, escape := s[i], s[i] <= ' ' || s[i] > '~'
		if c == '%' {
			decoded, err := hex.DecodeString(s[i+1 : min(i+3, len(s))])
			if err != nil || len(decoded) != 1 {
				return "", errEscape
			}
			c, i = decoded[0], i+2
			escape = strings.IndexByte(unreserved, c) < 0
		}
		if escape {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return string(out), nil
}

func removeDots(path string) string {
	segments := strings.Split(path, "/")[1:]
	kept := make([]string, 0, len(segments))
	for _, segment := range segments {
		if segment == ".." {
			kept = kept[:max(len(kept)-1, 0)]
		} else if segment != "." {
			kept = append(kept, segment)
		}
	}
	if last := segments[len(segments)-1]; last == "." || last == ".." {
		kept = append(kept, "")
	}
	return "/" + strings.Join(kept, "/")
}

// sortedQuery keeps "a" apart from "a=", which url.Values cannot.
func sortedQuery(query string) string {
	type parameter struct{ name, value string }
	parameters := make([]parameter, 0, strings.Count(query, "&")+1)
	for field := range strings.SplitSeq(query, "&") {
		name, value, hasValue := strings.Cut(field, "=")
		if value = reescape(value); hasValue {
			value = "=" + value
		}
		parameters = append(parameters, parameter{reescape(name), value})
	}
	slices.SortStableFunc(parameters, func(a, b parameter) int { return strings.Compare(a.name, b.name) })
	fields := make([]string, len(parameters))
	for i, p := range parameters {
		fields[i] = p.name + p.value
	}
	return strings.Join(fields, "&")
}

func reescape(s string) string {
	text, _ := url.QueryUnescape(s) // normalEscapes has checked s.
	return url.QueryEscape(text)
}
