package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestPolicy(t *testing.T) { run(t, policySuites) }

var policySuites = declare(
	suite{
		name: "Policy", rule: equiv.Policy(),
		equal: [][]string{
			{`{"Statement":{"Action":"a","Resource":["x","y"]}}`, `{"Statement":[{"Sid":"","Action":["a","a"],"Resource":["y","x"],"Condition":{}}]}`, `{"Statement":{"NotAction":"a","Resource":["x","y"]}}`, `{"Statement":{"Action":"a","Resource":["x","y"],"Other":1}}`},
			{`{"Statement":[{"Sid":"a"},{"Sid":"b"}]}`, `{"Statement":[{"Sid":"b"},{"Sid":"a"}]}`, `{"Statement":[{"Sid":"a"},{"Sid":"a"}]}`, `{"Statement":[{"Sid":"a"},{"Sid":"b"}],"Other":1}`},
			{statement(`"Condition":{"Bool":{"k":true}}`), statement(`"Condition":{"Bool":{"k":["true"]}}`), statement(`"Condition":{"Bool":{"k":"false"}}`)},
			{statement(`"Principal":{"AWS":"123456789012"}`), statement(`"Principal":{"AWS":["arn:aws:iam::123456789012:root"]}`), statement(`"Principal":{"AWS":"arn:aws:iam::123456789012:user/root"}`), statement(`"Principal":{"Service":"123456789012"}`)},
		},
		oneWay: [][]string{
			{statement(``), `{"Version":"2008-10-17","Statement":{}}`, `{"Version":"2012-10-17","Statement":{}}`},
			{
				statement(`"Principal":"*"`), statement(`"Principal":{"AWS":"*"}`),
				statement(`"Principal":{"Service":"*"}`), statement(`"Principal":{"AWS":"*","Service":"s"}`),
			},
			{
				`{"Statement":[{"Principal":"*"},{"Principal":{"AWS":"a"}},{"NotPrincipal":"*"}]}`,
				`{"Statement":[{"NotPrincipal":{"AWS":"*"}},{"Principal":{"AWS":"a"}},{"Principal":{"AWS":["*"]}}]}`,
				`{"Statement":[{"NotPrincipal":{"AWS":"*"}},{"Principal":"*"},{"Principal":{"AWS":"*"}}]}`,
			},
			{statement(`"Principal":{"AWS":"123456789012"}`), statement(`"Principal":{"AWS":"arn:aws-cn:iam::123456789012:root"}`), statement(`"Principal":{"AWS":"arn:aws-cn:iam::123456789013:root"}`)},
		},
		differ: [][]string{
			{statement(``), statement(`"Principal":"*"`), statement(`"Principal":{}`), statement(`"Action":[]`)},
			{statement(``), statement(`"Principal":{"AWS":"*"}`), statement(`"Principal":{}`)},
			{statement(`"Principal":{"AWS":"arn:aws:iam::123456789012:root"}`), statement(`"Principal":{"AWS":"arn:aws-cn:iam::123456789012:root"}`)},
			{statement(`"Other":[1,2]`), statement(`"Other":[2,1]`)}, {``, `{}`},
		},
	},
	suite{
		name: "Policy with options", rule: equiv.Policy(equiv.DefaultAt("/Version", `"2008-10-17"`), equiv.RuleAt("/Statement/*/Action/*", equiv.Fold())),
		equal: [][]string{{statement(`"Action":"S3:Get"`), `{"Version":"2008-10-17","Statement":{"Action":"s3:get"}}`, `{"Version":"2012-10-17","Statement":{"Action":"s3:get"}}`}},
	},
)

func statement(members string) string { return `{"Statement":[{` + members + `}]}` }
