package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestResourceName(t *testing.T) { run(t, resourceNameSuites) }

const ssm = "arn:aws:ssm:us-east-1:111111111111:parameter"

var resourceNameSuites = declare(
	suite{
		name: "ResourceName", rule: equiv.ResourceName(),
		equal: [][]string{{"projects/p/topics/t/", "projects/p/topics/t", "projects/q/topics/t"}},
		oneWay: [][]string{
			{"net", "https://h.example/compute/v1/projects/p/networks/net", "https://h.example/compute/v1/projects/p/networks/subnet", "net/x", ""},
			{"https://h.example/v1/projects/p/networks/net", "/projects/p/networks/net", "projects/q/networks/net", "rojects/p/networks/net", "", "/"},
			{"https://h.example/compute/v1/projects/p", "https://h.example/compute/beta/projects/p", "https://i.example/compute/beta/projects/p", "https://h.example/dns/v1/projects/p"},
			{"topic", "arn:aws:sns:eu-west-1:1:topic", "arn:aws:sns:eu-west-1:1:mytopic", "image:topic"},
			{"/app/db", ssm + "/app/db", ssm + "/other/app/db", "/other/app/db"}, {"db", ssm + "/db", ssm + "/app/db"},
			{"/a/b", "arn:aws:logs:r:1:log-group:/a/b", "arn:aws:logs:r:1:log-group:/x/a/b"},
			{"admin", "arn:aws:iam::1:role/team/admin", "arn:aws:secretsmanager:r:1:secret:team/admin"},
		},
		differ: [][]string{
			{"https://h.example/v1/apps/v1/x", "https://h.example/v1/apps/v2/x"},
			{"https://h.example/bucket/v1/app.zip", "https://h.example/bucket/v2/app.zip"},
			{"https://h.example/projects/alpha/folders/x", "https://h.example/projects/beta/folders/x"},
		},
	},
	suite{
		name: "ResourceName with numbers", rule: equiv.ResourceName(equiv.NumberFor("projects")),
		oneWay: [][]string{
			{"projects/shop/keys/k", "projects/12/keys/k", "projects/mall/keys/k", "projects/12/keys/j", "projects/12/keys/7"},
			{"projects/12/keys/k", "https://h.example/v1/projects/shop/keys/k", "projects/13/keys/k", "projects//keys/k"},
			{"https://h.example/beta/projects/shop", "https://h.example/v1/projects/12", "https://h.example/v1/folders/12"},
		},
	},
	suite{
		name: "ResourceName with bases", rule: equiv.ResourceName(equiv.RelativeTo("https://h.example/compute/v1", "//i.example/")),
		equal:  [][]string{{"https://h.example/compute/v1/projects/p/networks/n", "//i.example/projects/p/networks/n", "projects/q/networks/n"}},
		oneWay: [][]string{{"n", "projects/p/networks/n", "projects/p/networks/m"}},
		differ: [][]string{{"//i.example/", "", "//j.example/"}},
	},
)
