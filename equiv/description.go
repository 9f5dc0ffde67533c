package equiv

import "strings"

// Description says what the rule ignores, in words for a provider's users, such as "letter case
// is ignored". Like [Rule.String], it holds no option and no value, so a rule with options may ignore more.
func (r Rule) Description() string {
	switch {
	case r.loose != nil:
		return "in the API's answer, " + r.loose.Description()
	case len(r.members) > 0:
		steps := make([]string, len(r.members))
		for i, step := range r.members {
			steps[i] = step.Description()
		}
		return strings.Join(steps, ", and ")
	case r.name == "" || r.name == "Chain()":
		return "the text is compared exactly"
	}
	if description, known := descriptions[r.name]; known {
		return description
	}
	return "some spellings count as the same"
}

var descriptions = map[string]string{
	"Accepting":        "the API may answer in another spelling",
	"Aliases":          "some values have several names",
	"Base64":           "base64 is compared by the bytes that it encodes",
	"Bool":             "true, yes, on and 1 are the same, as are their opposites",
	"ByteSize":         "a size may be written in any unit",
	"CIDR":             "a network may be written in any notation",
	"CollapseSpace":    "the amount of white space is ignored",
	"DNSName":          "letter case and the final dot of a DNS name are ignored",
	"Duration":         "a duration may be written in any unit",
	"Encoded":          "the API may answer with the text encoded",
	"Fold":             "letter case is ignored",
	"HTMLEscaped":      "the API may answer with HTML entities",
	"Hashed":           "the API may answer with a hash of the value",
	"Hex":              "letter case and separators in hexadecimal are ignored",
	"IP":               "an IP address may be written in any notation",
	"Identifier":       "quotes that do not change an SQL name are ignored",
	"IgnoreChars":      "certain characters are ignored",
	"IgnorePrefix":     "a fixed prefix may be left out",
	"IgnoreSuffix":     "a fixed suffix may be left out",
	"JSON":             "the layout of JSON and the order of its keys are ignored",
	"JSONEscaped":      "the API may answer with backslash escapes",
	"LineEnds":         "Windows and Unix line ends are the same",
	"MAC":              "a MAC address may be written in any notation",
	"Masked":           "the API may mask the value",
	"Number":           "a number may be written in any notation",
	"OptionalPrefix":   "the API may add or drop a fixed prefix",
	"OptionalSuffix":   "the API may add or drop a fixed suffix",
	"PEM":              "the layout of PEM is ignored",
	"Pairs":            "the order of the settings is ignored",
	"Path":             "final and repeated slashes in a path are ignored",
	"PercentEscaped":   "the API may answer with the text percent-encoded",
	"Policy":           "the layout of a policy and the order of its lists are ignored",
	"PostgresInterval": "an interval may be written in any notation",
	"PostgresJSONB":    "the layout of JSON and the order of its keys are ignored",
	"Quantity":         "a quantity may be written in any unit",
	"ResourceName":     "the API may answer with the short or the full name",
	"SQL":              "the layout of SQL is ignored",
	"SSHKey":           "the comment of an SSH key is ignored",
	"Separated":        "white space around the items is ignored",
	"StrictCIDR":       "a network may be written in any notation",
	"StrictIP":         "an IP address may be written in any notation",
	"TXT":              "the API may quote or split the record's text",
	"Time":             "a time may be written in any time zone",
	"Trim":             "white space around the text is ignored",
	"TrimEnd":          "white space at the end is ignored",
	"TrimLines":        "white space at the end of each line is ignored",
	"URL":              "equivalent spellings of a URL are the same",
	"UUID":             "letter case, hyphens and braces in a UUID are ignored",
	"VersionPrefix":    "the API may complete the version",
	"XML":              "the layout of XML is ignored",
	"YAML":             "the layout of YAML and the order of its keys are ignored",
}
