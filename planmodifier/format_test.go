package planmodifier_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// These digests were made with sha256sum and Python's hashlib. They are in
// users' state, and none may ever change.
const (
	goldenPlain  = "v1:sha256:03711ba6fffbc3b338274a1e860b0ed9046ed4b3be912e32e4f96dc83f32eb97"
	goldenFile   = "v1:file-content:2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"
	goldenFiles  = "v1:files-content:1857636096f3fb169384c40c563a7a8aa39f3ae456e0e7ee0b8d7b6b8c75a0c9"
	goldenSalted = "v1:pbkdf2-sha256:000102030405060708090a0b0c0d0e0f:cfc5e1aef9c2469c7eaa71c8933b940941b4e4e467c222e259c61b209cb38f01"
)

func TestGoldenDigests(t *testing.T) {
	assert.Equal(t, goldenPlain, digestOfText(t, "hello"))

	name, file := writeFile(t, "hello"), planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("data")))
	got, _ := planDigest(t, file, attributes{"data": optional}, change{config: object{"data": name}})
	assert.Equal(t, goldenFile, got.ValueString())
	got, _ = planDigest(t, file, attributes{"data": schema.ListAttribute{Optional: true, ElementType: types.StringType}},
		change{config: object{"data": []string{name}}})
	assert.Equal(t, goldenFiles, got.ValueString())
}

func TestStoredSaltedDigest(t *testing.T) {
	atRealCost(t)
	for _, tt := range []struct {
		why, password, stored string
		kept                  bool
	}{
		{"same password", "hunter2", goldenSalted, true},
		{"other password", "hunter3", goldenSalted, false},
		{"a plain hash must not stay in state", "hunter2", digestOfText(t, "hunter2"), false},
		{"later version", "hunter2", "v2" + goldenSalted[2:], false},
		{"cut short", "hunter2", goldenSalted[:30], false},
		{"not hexadecimal", "hunter2", "v1:pbkdf2-sha256:zz:zz", false},
	} {
		prior := object{"digest": tt.stored}
		got, diags := planDigest(t, planmodifier.UpdateTriggeredBy(data),
			attributes{"data": schema.StringAttribute{Optional: true, WriteOnly: true}},
			change{config: object{"data": tt.password}, plan: prior, prior: prior})
		assert.Empty(t, diags)
		want := types.StringUnknown()
		if tt.kept {
			want = str(tt.stored)
		}
		assert.Equal(t, want, got, tt.why)
	}
}
