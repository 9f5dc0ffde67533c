package peers

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	awspolicy "github.com/hashicorp/awspolicyequivalence"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// policies returns a policy of 600 statements, and the same with them in reverse.
func policies(sids bool) (forward, backward string) {
	statements := make([]string, 600)
	for i := range statements {
		sid := ""
		if sids {
			sid = fmt.Sprintf(`"Sid":"Read%d",`, i)
		}
		statements[i] = fmt.Sprintf(`{%s"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:role/reader-%d"},`+
			`"Action":["s3:GetObject","s3:ListBucket"],"Resource":"arn:aws:s3:::bucket-%d/*"}`, sid, i, i)
	}
	policy := func() string { return `{"Version":"2012-10-17","Statement":[` + strings.Join(statements, ",") + `]}` }
	forward = policy()
	slices.Reverse(statements)
	return forward, policy()
}

// The target is a hundredth of the peer's time. The peer tries every pair of
// statements, and is at its best when distinct Sids rule a pair out at once.
func BenchmarkPolicy(b *testing.B) {
	rule := equiv.Policy()
	for _, sids := range []bool{false, true} {
		wrote, got := policies(sids)
		name := fmt.Sprintf("sids=%t", sids)
		measure(b, name+"/equiv", func() bool { return rule.Equal(wrote, got) })
		measure(b, name+"/awspolicyequivalence", func() bool {
			equal, err := awspolicy.PoliciesAreEquivalent(wrote, got)
			return equal && err == nil
		})
	}
}
