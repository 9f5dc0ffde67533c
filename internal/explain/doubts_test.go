package explain

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"
)

// A user's plan warns only of a rule that is not wide.
func TestRealChangeIsNoMereRespelling(t *testing.T) {
	const none, wide, respelt = "no rule", "wide", "only respelled"
	for _, c := range []struct{ name, wrote, got, want string }{
		{"", "0 0 * * *", "0 * * * *", none},
		{"", "0 5 * * *", "5 0 * * *", none},
		{"", "*/5 * * * *", "* */5 * * *", none},
		{"", "0 5 * * MON", "5 0 * * MON", none},
		{"", "0  5 * * *", "0 5 * * *", respelt},
		{"", "1,000", "1,000,000", none},
		{"", "1,000,000", "1,000", none},
		{"", "a,b", "a,b,b", none},
		{"", "a,b,b", "a,b", respelt},
		{"", "cp a b", "cp b a", wide},
		{"", "Ada Lovelace", "Lovelace Ada", wide},
		{"", "openid email", "email openid", respelt},
		{"", "repo:write repo:read", "repo:read repo:write", respelt},
		{"scope", "write read", "read write", respelt},
		{"", "/opt/bin;/usr/bin", "/usr/bin;/opt/bin", wide},
		{"", "name asc, age desc", "age desc, name asc", wide},
		{"", "sort -u | head -1", "head -1 | sort -u", wide},
		{"", "51.5,-0.12", "-0.12,51.5", wide},
		{"", "51.5, -0.12", "51.5,-0.12", respelt},
		{"ports", "443,80", "80,443", respelt},
		{"", "22.10", "22.1", wide},
		{"os_version", "22.10", "22.1", none},
		{"price", "22.10", "22.1", respelt},
		{"", "22.0", "22", respelt},
		{"", "5", "5m", wide},
		{"", "100", "100GB", wide},
		{"", "30", "30s", respelt},
		{"", "300", "5m", respelt},
		{"", "0x10", "10", wide},
		{"", "0xff", "ff", respelt},
		{"", "all", "0.0.0.0/0", wide},
		{"", "all", "*", respelt},
		{"", "https://a.test/v1/projects/p/topics/t", "https://b.test/v1/projects/p/topics/t", none},
		{"", "https://a.test/v1/projects/p/topics/t", "projects/p/topics/t", respelt},
		{"", "a: 1\n# on\n", "a: 1\n# off\n", wide},
		{"", "a: 1\n# on\n", "a: 1\n", respelt},
		{"", "select 1 -- on", "select 1 -- off", none},
		{"", "select 1 /* on */", "select 1 /* off */", none},
		{"", "<a><!-- on --></a>", "<a><!-- off --></a>", wide},
		{"", `{"cmd":["a","b"]}`, `{"cmd":["b","a"]}`, wide},
		{"", `{"tags":["a","b"]}`, `{"tags":["b","a"]}`, respelt},
	} {
		found, got := newSearch(brief).textRule(textPair{c.wrote, c.got, c.name}), none
		if found != nil {
			got = map[bool]string{true: wide, false: respelt}[found.wide]
		}
		assert.Equal(t, c.want, got, "%q", c)
	}
}

func TestOrderOfASequenceIsWide(t *testing.T) {
	for name, wide := range map[string]bool{"args": true, "zones": false} {
		root := compiled(schema.Schema{Attributes: map[string]schema.Attribute{name: texts}})
		read := readOf(root, object(t, root, `"`+name+`":["b","a"]`), object(t, root, `"`+name+`":["a","b"]`))
		assert.Equal(t, wide, Explain(root, read)[0].Wide(), name)
	}
}
