package equiv

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// serverSchemes are known to name a server. Under another scheme, what looks like a
// host may be a file or a variable, unless it has a port.
var serverSchemes = strings.Fields(`amqp amqps cassandra clickhouse file ftps git git+https git+ssh grpc grpcs imap
	imaps kafka ldap ldaps mariadb mongodb mongodb+srv mqtt mqtts mssql mysql nats nfs oracle postgres postgresql redis
	rediss rtmp rtsp sftp smb smtp smtps socks5 sqlserver ssh ssl tcp tls udp`)

// doubtful reports whether parsers refuse a URL that c has read, or disagree on it.
func (c *urlConfig) doubtful(s string) bool {
	if isPadded(s) || strings.HasPrefix(s, "//") {
		return true
	}
	prefix := schemePrefix.FindString(s)
	rest, hasSlashes := strings.CutPrefix(s[len(prefix):], "//")
	written := strings.TrimSuffix(prefix, ":")
	if !hasSlashes {
		if prefix != "" && !portPrefix.MatchString(rest) {
			return false // It is compared as written.
		}
		written, rest = "", s
	}
	scheme := cmp.Or(strings.ToLower(written), c.scheme)
	authority, rest := cutBefore(rest, "/?#")
	// libpq and the tools of object stores know their schemes in lower case only.
	capitals := !isWeb(scheme) && written != strings.ToLower(written)
	return capitals || doubtfulHost(scheme, authority) || c.doubtfulRest(scheme, rest)
}

func doubtfulHost(scheme, authority string) bool {
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	name, port, _ := strings.Cut(host, ":")
	if strings.HasPrefix(host, "[") || slices.Contains(bucketSchemes, scheme) {
		return false
	}
	switch {
	case strings.Contains(name, "%"), strings.Contains(port, ":"): // Some parsers refuse these.
		return true
	case isWeb(scheme):
		return idnaRewrites(name)
	case !strings.ContainsAny(host, ".:") || !hostName.MatchString(name): // It is compared as written.
		return false
	}
	isServer := port != "" || slices.Contains(serverSchemes, scheme) || slices.Contains(fileStoreSchemes, scheme)
	return !isASCII(name) || (!isServer && name != strings.ToLower(name))
}

func (c *urlConfig) doubtfulRest(scheme, rest string) bool {
	if !keepsEscapes(scheme, rest) && strings.ContainsFunc(rest, isBlank) {
		return true
	}
	rest, _ = cutBefore(rest, "#")
	path, query := cutBefore(rest, "?")
	if !c.unorderedQuery {
		return false
	}
	// Go refuses a semicolon, and others take it for an ampersand.
	if strings.Contains(query, ";") || strings.ContainsFunc(query, isBlank) {
		return true
	}
	if isWeb(scheme) {
		return false
	}
	// libpq refuses an empty parameter and a second "=" in one, and looks for an "@" up to the first slash.
	empty := strings.HasPrefix(query, "?&") || strings.Contains(query, "&&")
	twoSigns := slices.ContainsFunc(strings.Split(query, "&"), func(s string) bool { return strings.Count(s, "=") > 1 })
	return empty || twoSigns || strings.Contains(query, "+") || (path == "" && strings.Contains(query, "@"))
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
