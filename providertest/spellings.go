package providertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A spelling is another way to write a string, which an API may take for the same.
type spelling struct{ name, text string }

// spellings returns those of the format that text has first, since they tell the most.
func spellings(text string) []spelling {
	if text == "" {
		return nil
	}
	var all []spelling
	for _, format := range formats {
		all = append(all, format.respell(text)...)
	}
	if large, found := withFirstNumber(text, func(string) string { return fmt.Sprint(aboveFloat64) }); found {
		all = append(all, spelling{"an integer above 2^53 in JSON", large})
	}
	ended := spelling{"a final newline", text + "\n"}
	if trimmed, had := strings.CutSuffix(text, "\n"); had {
		ended = spelling{"no final newline", strings.TrimSuffix(trimmed, "\r")}
	}
	all = append(all,
		spelling{"upper case", strings.ToUpper(text)}, spelling{"lower case", strings.ToLower(text)},
		spelling{"spaces around it", " " + text + " "}, ended,
		spelling{"a doubled space", strings.Replace(text, " ", "  ", 1)},
		spelling{"CRLF line ends", regexp.MustCompile(`\r?\n`).ReplaceAllString(text, "\r\n")})
	return slices.DeleteFunc(all, func(s spelling) bool { return s.text == text })
}

var formats = []struct {
	// respell returns nil for text that it does not recognise.
	respell func(string) []spelling
	// standard has what the format itself calls the same, whatever the API.
	standard equiv.Rule
}{
	{asJSON, equiv.JSON()}, {asYAML, equiv.YAML()}, {asAddress, equiv.CIDR()}, {asMAC, equiv.MAC()},
	{asTime, equiv.Time()}, {asDuration, equiv.Duration()}, {asURL, equiv.URL()}, {asHost, equiv.DNSName()},
	{asSize, equiv.ByteSize(1024)}, {asNumber, equiv.Number()},
}

// sameByFormat reports whether two values differ only in strings that their format calls the same.
func sameByFormat(a, b tftypes.Value) bool {
	if tfvalue.Equal(a, b) {
		return true
	}
	one, other := tfvalue.String(a), tfvalue.String(b)
	for _, format := range formats {
		recognised := format.respell(one) != nil || format.respell(other) != nil
		if recognised && format.standard.Accepts(one, other) {
			return true
		}
	}
	for slot, part := range tfvalue.Parts(a) {
		if !sameByFormat(part, tfvalue.Part(b, slot)) {
			return false
		}
	}
	return tfvalue.Size(a) > 0 && tfvalue.Size(a) == tfvalue.Size(b)
}

// withFirstNumber returns a JSON object or array with another text for its first number, if it has one.
func withFirstNumber(text string, rewrite func(number string) string) (edited string, found bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for isJSON := json.Valid([]byte(text)) && strings.ContainsAny(text, "{["); isJSON; {
		token, err := decoder.Token()
		if number, ok := token.(json.Number); ok {
			end := int(decoder.InputOffset())
			return text[:end-len(number)] + rewrite(string(number)) + text[end:], true
		}
		isJSON = err == nil
	}
	return text, false
}

// withFinalZero writes a number with one more decimal, which is zero.
func withFinalZero(number string) string {
	end := strings.IndexAny(number+"e", "eE")
	if strings.Contains(number, ".") {
		return number[:end] + "0" + number[end:]
	}
	return number[:end] + ".0" + number[end:]
}

func asJSON(text string) []spelling {
	var parsed any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if !json.Valid([]byte(text)) || !strings.ContainsAny(text, "{[") || decoder.Decode(&parsed) != nil {
		return nil
	}
	var compact, indented bytes.Buffer
	_, _ = json.Compact(&compact, []byte(text)), json.Indent(&indented, []byte(text), "", "\t") // It is valid.
	found := []spelling{{"compact JSON", compact.String()}, {"indented JSON", indented.String()}}
	if object, ok := parsed.(map[string]any); ok && len(object) > 1 {
		var members []string
		for key, value := range object {
			member, _ := json.Marshal(map[string]any{key: value})
			members = append(members, string(member[1:len(member)-1]))
		}
		slices.Sort(members)
		slices.Reverse(members)
		found = append(found, spelling{"JSON keys from Z to A", "{" + strings.Join(members, ",") + "}"})
	}
	if decimal, has := withFirstNumber(text, withFinalZero); has {
		found = append(found, spelling{"1.0 in JSON", decimal})
	}
	return found
}

func asYAML(text string) []spelling {
	if !regexp.MustCompile(`^(- )?[\w.-]+:( .*)?\r?\n`).MatchString(text) {
		return nil
	}
	return []spelling{{"YAML with a document marker", "---\n" + text}}
}

func asAddress(text string) (found []spelling) {
	written, length, isNetwork := strings.Cut(text, "/")
	address, err := netip.ParseAddr(written)
	if _, notPrefix := netip.ParsePrefix(text); err != nil || (isNetwork && notPrefix != nil) {
		return nil
	}
	suffix, whole := strings.TrimPrefix(text, written), strconv.Itoa(address.BitLen())
	if address.Is6() {
		found = append(found, spelling{"IPv6 in full", address.StringExpanded() + suffix})
	}
	switch {
	case !isNetwork:
		found = append(found, spelling{"a prefix length", written + "/" + whole})
	case length == whole:
		found = append(found, spelling{"no prefix length", written})
	}
	return found
}

func asMAC(text string) []spelling {
	mac, err := net.ParseMAC(text)
	if err != nil || len(mac) != 6 || !strings.ContainsAny(text, ":-.") {
		return nil
	}
	return []spelling{{"colons", mac.String()}, {"hyphens", strings.ReplaceAll(mac.String(), ":", "-")}}
}

func asTime(text string) []spelling {
	for _, layout := range []string{time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05Z07"} {
		if t, err := time.Parse(layout, text); err == nil {
			return []spelling{
				{"another time zone", t.In(time.FixedZone("", -3*60*60)).Format(time.RFC3339Nano)},
				// At each unit, these digits are rounded up. That tells an API which rounds from one which cuts.
				{"nanoseconds", t.Truncate(time.Second).Add(987_654_789).Format(time.RFC3339Nano)},
				{"UTC", t.UTC().Format(time.RFC3339Nano)},
			}
		}
	}
	return nil
}

func asDuration(text string) []spelling {
	if d, err := time.ParseDuration(text); err == nil && d > 0 {
		return []spelling{
			{"a duration in seconds", strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + "s"},
			{"a duration in mixed units", d.String()},
		}
	}
	// Days stay as they are, since a day need not have 24 hours.
	if m := regexp.MustCompile(`^(P(?:\d+D)?T)((?:\d+H)?(?:\d+M)?(?:\d+S)?)$`).FindStringSubmatch(text); m != nil {
		if d, err := time.ParseDuration(strings.ToLower(m[2])); err == nil {
			return []spelling{{"a duration in seconds", fmt.Sprintf("%s%.0fS", m[1], d.Seconds())}}
		}
	}
	if m := regexp.MustCompile(`^(\d+ days? )(\d\d):(\d\d):(\d\d)$`).FindStringSubmatch(text); m != nil {
		return []spelling{{"a duration in words", fmt.Sprintf("%s%s hours %s minutes %s seconds", m[1], m[2], m[3], m[4])}}
	}
	return nil
}

func asURL(text string) []spelling {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return nil
	}
	end := strings.IndexAny(text+"?", "?#")
	found := []spelling{{"a final slash", text[:end] + "/" + text[end:]}}
	if text[end-1] == '/' {
		found[0] = spelling{"no final slash", text[:end-1] + text[end:]}
	}
	if u.Port() == "" {
		u.Host += map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
		found = append(found, spelling{"the default port", u.String()})
	}
	return found
}

func asHost(text string) []spelling {
	name, rooted := strings.CutSuffix(text, ".")
	switch {
	case !regexp.MustCompile(`^([\w-]+\.)+[a-zA-Z]{2,}$`).MatchString(name):
		return nil
	case rooted:
		return []spelling{{"no final dot", name}}
	}
	return []spelling{{"a final dot", name + "."}}
}

// asSize takes a unit for 1024 of the next, as most APIs that take several units do.
func asSize(text string) []spelling {
	m := regexp.MustCompile(`^(\d+)( ?)([MGT])(B|iB?)$`).FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	unit := map[string]string{"T": "G", "G": "M", "M": "K"}[m[3]] + m[4]
	if unit == "KB" {
		unit = "kB"
	}
	amount, _ := new(big.Int).SetString(m[1], 10)
	return []spelling{{"a smaller unit", amount.Lsh(amount, 10).String() + m[2] + unit}}
}

func asNumber(text string) []spelling {
	switch {
	case !regexp.MustCompile(`^-?\d{1,9}(\.\d+)?$`).MatchString(text):
		return nil
	case strings.Contains(text, "."):
		return []spelling{{"a final zero", text + "0"}}
	}
	return []spelling{{"a decimal point", text + ".0"}}
}
