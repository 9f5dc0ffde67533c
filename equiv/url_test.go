package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestURL(t *testing.T) { run(t, urlSuites) }

var urlSuites = declare(
	suite{
		name: "URL", rule: equiv.URL(),
		equal: [][]string{
			{"HTTPS://Example.COM:443", "https://example.com/", "https://example.com:80", "http://example.com", "example.com", "https://example.com/?", "https://u@example.com"},
			{"http://h/%7ea%2fb%20c", "http://h/~a%2Fb%20c", "http://h/~a/b%20c", "http://h/~A%2Fb%20c", "http://h/~a%2Fb%20c/", "http://h/~a%2Fb+c"},
			{"http://h/a/./b/../c", "http://h/a/c", "http://h/a//c"}, {"ftp://b/a/../c", "FTP://b/a/../c", "ftp://b/c"},
			{"http://h?a=1&b=2#X", "http://h/?a=1&b=%32#X", "http://h/?b=2&a=1#X", "http://h/?a=1%26b=2#X", "http://h/?a=1&b=2#x"},
			{"https://bücher.example/é", "https://xn--bcher-kva.example/%C3%A9", "https://bucher.example/é"},
			{"http://[2001:DB8:0::1]:80", "http://[2001:db8::1]/", "http://[2001:db8::1]:81"},
			{"Docs.example.com:8080", "docs.example.com:8080/", "docs.example.com"},
			{"pg://U:p%61ss@h/db", "pg://U:pass@h/db", "pg://u:pass@h/db", "pg://U:Pass@h/db", "pg://U@h/db"},
			{"amqp://MQ.example", "amqp://mq.example", "amqp://mq.example/"}, {"redis://Cache:1", "redis://cache:1", "redis://cache"}, {"http://H", "http://h/", "http://h./"},
			{"/a/%7E", "/a/~", "/A/~"}, {"file:///%61%20b", "file:///a%20b", "file://a/%20b"},
		},
		oneWay: [][]string{
			{"env://TOKEN", "env://token", "env://Token", "env://token/"},
			{"pg://u:p@ss@h/d", "pg://u:p%40ss@h/d", "pg://u:p%40SS@h/d", "pg://u:p@h/d"},
			{"pg://u%40x:a%3Ab%2B@h", "pg://u@x:a:b+@h", "pg://u%40x%3Aa:b%2B@h", "pg://u%40x:a%3Ab%20@h"},
			{"s3://b/a b", "s3://b/a%20b", "s3://b/a+b"}, {"gs://b/%61%2f", "gs://b/a%2F", "gs://b/a/"},
			{"abfss://c@A.example/é", "abfss://c@a.example/%C3%A9", "abfss://c@a.example/e"},
			{"s3://My.Bucket/k", "s3://my.bucket/k", "s3://my.bucket/K"},
			{"http://h/a\nb", "http://h/a%0Ab", "http://h/ab"},
			{"postgres://h/my db", "postgres://h/my%20db", "postgres://h/mydb"}, {"http://h/a b", "http://h/a%20b", "http://h/a+b"},
			{"http://h/a\u00a0b", "http://h/a%C2%A0b", "http://h/a%20b"}, {"S3://b/a/../c", "s3://b/a/../c", "s3://b/c"},
			{"sqlite3://data\u200b.db", "sqlite3://data.db", "sqlite3://date.db"}, {"sqlite3://Data.db", "sqlite3://data.db", "sqlite3://date.db"},
			{"pg://bücher.example", "pg://xn--bcher-kva.example", "pg://bucher.example"}, {"//h.example/a", "h.example/a", "h.example/b"},
			{"https://h:44:/a", "https://h:44/a", "https://h/a"},
			{"https://h\u00ad.example", "https://h.example", "https://i.example"}, {"https://b%C3%BC.example", "https://bü.example", "https://bu.example"},
		},
		differ: [][]string{
			{`https://h/a\b/../c`, "https://h/c"}, {"mailto:A@h", "mailto:a@h"}, {"Dir/a", "dir/a"}, {"http://h/{id}", "http://h/%7Bid%7D"}, {"env://token", "env://token/"},
			{"sqlserver://db.example;password=A", "sqlserver://db.example;password=a"}, {"http://$HOST", "http://$host"},
		},
		invalid: map[string]string{"http://h/%zz": "percent", "http://h:port/": "port", "http://[::1": "host", "http://a／b": "host", "": "expected"},
	},
	suite{
		name: "URL with options", rule: equiv.URL(equiv.DefaultScheme("HTTPS"), equiv.OptionalTrailingSlash(), equiv.UnorderedQuery()),
		equal: [][]string{
			{"edge/a/", "https://edge:443/a", "http://edge/a", "edge/a//"}, {"amqp://h", "amqp://h/", "amqp://h//"},
			{"h?b=x+y&a=1&a=:&c", "h/?a=1&c&a=%3A&b=x%20y", "h?a=:&a=1&b=x+y&c", "h?b=x%2By&a=1&a=:&c", "h?b=x+y&a=1&a=:&c="},
			{"postgres://h/d?b=x%20y&a=:", "postgres://h/d?a=%3A&b=x%20y", "postgres://h/d?a=:&b=x+y"},
		},
		oneWay: [][]string{
			{"postgres://h/d?p=a+b", "postgres://h/d?p=a%2Bb", "postgres://h/d?p=a%20b"},
			{"postgres://h/d?o=a=b", "postgres://h/d?o=a%3Db", "postgres://h/d?o=a"},
			{"postgres://h?u=a@b", "postgres://h?u=a%40b", "postgres://h?u=a"},
			{"postgres://h/d?a=1&&b=2", "postgres://h/d?a=1&b=2&", "postgres://h/d?a=1"},
			{"h?a=1;b", "h?a=1%3Bb", "h?a=1&b"}, {"h?a=1\tb", "h?a=1%09b", "h?a=1b"},
		},
	},
	suite{
		name: "URL without its fragment", rule: equiv.URL(equiv.IgnoreFragment()),
		oneWay: [][]string{
			{"https://h/a?q#top", "https://H/a?q", "https://h/a?q#end", "https://h/a", "https://h/b?q"},
			{"https://h#a%23b", "https://h/", "https://h/#a"}, {"https://h/a%23b#c", "https://h/a%23b", "https://h/a"},
		},
	},
	suite{
		name: "URL with hidden credentials", rule: equiv.URL(equiv.HiddenCredentials()),
		oneWay: [][]string{
			{"https://u:pw@h/a", "https://h/a", "https://h/b", "https://i/a", "https://u:new@h/a", "https://v@h/a"},
			{"https://u:pw@h/a", "https://u:****@h/a", "https://v:****@h/a"}, {"https://u:pw@h", "https://u@h", "http://u@h"},
			{"https://token@h", "https://xxxxx@h", "https://token:xxxxx@h"},
		},
	},
)
