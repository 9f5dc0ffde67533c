package equiv

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"
)

// Policy returns [JSON] with a preset for IAM-style policies, which options add to:
//
//   - Statements come in any order, and one statement equals a list of one.
//   - Action, Resource, their Not forms, the values under Principal and
//     NotPrincipal, and condition values are sets, and a string is a set of one.
//   - A condition value equals its string: true is "true".
//   - An empty Sid or Condition equals none.
//   - An AWS principal's account id equals arn:aws:iam::ID:root.
//
// Every other key counts, known or not, and so does letter case. A missing
// Principal, "*" and {"AWS": "*"} all differ.
//
// Three more answers are accepted from the API, while the same edit by a user plans:
// an account's root in another partition, the default Version "2008-10-17" where
// none was written, and the principal {"AWS": "*"} for "*".
func Policy(options ...DocumentOption) Rule {
	const statement = "/Statement/*"
	sets := []string{
		statement + "/Action", statement + "/NotAction", statement + "/Resource", statement + "/NotResource",
		statement + "/Principal/*", statement + "/NotPrincipal/*", statement + "/Condition/*/*",
	}
	account := Rule{key: total(accountKey), oneWay: isRootOf}
	preset := []DocumentOption{
		ListOfOne("/Statement"), UnorderedArrays("/Statement"),
		ListOfOne(sets...), ArraysAsSets(sets...),
		ScalarsAsStrings(statement + "/Condition/*/*/*"),
		DefaultAt(statement+"/Sid", `""`), DefaultAt(statement+"/Condition", `{}`),
		RuleAt(statement+"/Principal/AWS/*", account), RuleAt(statement+"/NotPrincipal/AWS/*", account),
		answerAt(document.Answer{Got: &defaultVersion}, "/Version"),
		answerAt(document.Answer{Wrote: &anyone, Got: &anyAccount}, statement+"/Principal", statement+"/NotPrincipal"),
	}
	return jsonRule("Policy", slices.Concat(preset, options))
}

var (
	defaultVersion = document.Node{Kind: document.String, Text: "2008-10-17"}
	anyone         = document.Node{Kind: document.String, Text: "*"}
	anyAccount     = document.Node{Kind: document.Object, Children: []document.Node{
		{Kind: document.Array, Name: "AWS", Children: []document.Node{anyone}},
	}}
)

func answerAt(answer document.Answer, paths ...string) DocumentOption {
	return optionAt("Policy", document.Option{Answer: &answer}, paths...)
}

func accountKey(principal string) string {
	if isAccountID(principal) {
		return "arn:aws:iam::" + principal + ":root"
	}
	return principal
}

func isAccountID(s string) bool { return len(s) == 12 && isDigits(s) }

func isRootOf(account, arn string) bool {
	partition, ok := strings.CutSuffix(arn, ":iam::"+account+":root")
	return ok && isAccountID(account) && strings.HasPrefix(partition, "arn:aws") && strings.Count(partition, ":") == 1
}
