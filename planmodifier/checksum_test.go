package planmodifier_test

import (
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// The checksums of "hello", and the MD5 of "other".
const (
	helloSHA256 = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"
	helloMD5    = "5d41402abc4b2a76b9719d911017c592"
	otherMD5    = "795f3202b17cb6bc3d4b771d8c6c9eaf"
)

var (
	sourceFile   = planmodifier.File(path.MatchRoot("source"))
	followsFile  = planmodifier.UpdateTriggeredBy(sourceFile)
	uploadSchema = attributes{
		"source": optional, "content": optional, "text": optional,
		"sources": schema.ListAttribute{Optional: true, ElementType: types.StringType},
	}
)

// refreshed returns the digest that RefreshChecksum leaves in a state.
func refreshed(t *testing.T, modifier planmodifier.String, prior object, checksum string) (string, diag.Diagnostics) {
	t.Helper()
	s := schema.Schema{Attributes: attributes{"digest": computed(modifier)}}
	maps.Copy(s.Attributes, uploadSchema)
	req, resp := resource.ReadRequest{State: state(t, s, prior)}, resource.ReadResponse{State: state(t, s, prior)}
	planmodifier.RefreshChecksum(t.Context(), req, &resp, path.Root("digest"), checksum)
	var digest types.String
	require.Empty(t, resp.State.GetAttribute(t.Context(), path.Root("digest"), &digest))
	return digest.ValueString(), resp.Diagnostics
}

func TestSpellingsOfAChecksum(t *testing.T) {
	prior := object{"source": writeFile(t, "hello"), "digest": "old"}
	for _, checksum := range []string{
		helloSHA256, strings.ToUpper(helloSHA256), "sha256:" + helloSHA256, helloSHA256 + "\r\n",
		"LPJNul+wow4m6DsqxbninhsWHlwfp0JecwQzYpOLmCQ=", "LPJNul-wow4m6DsqxbninhsWHlwfp0JecwQzYpOLmCQ",
		"SHA-256=LPJNul+wow4m6DsqxbninhsWHlwfp0JecwQzYpOLmCQ=",
		helloMD5, `"` + helloMD5 + `"`, "XUFAKrxLKna5cZ2REBfFkg==", "md5=XUFAKrxLKna5cZ2REBfFkg==",
	} {
		digest, diags := refreshed(t, followsFile, prior, checksum)
		assert.Empty(t, diags, checksum)
		assert.Equal(t, goldenFile, digest, checksum)
	}
	for _, checksum := range []string{
		helloMD5 + "-2", `W/"` + helloMD5 + `"`, helloSHA256[:40], helloSHA256[1:], "md5:" + helloSHA256, "mnG7TA==",
		"LPJNul+wow4m6DsqxbninhsWHlwfp0JecwQzYpOLmCQ=-3", strings.Repeat("z", 32),
	} {
		digest, diags := refreshed(t, followsFile, prior, checksum)
		require.Equal(t, 1, diags.WarningsCount(), checksum)
		assert.Contains(t, diags[0].Detail(), `"digest", because it is no SHA-256 or MD5`)
		assert.NotContains(t, diags[0].Detail(), checksum)
		assert.Equal(t, "old", digest, checksum)
	}
}

func TestWhatAChecksumMakesOfADigest(t *testing.T) {
	const ofHello, ofOther = "v2:file-md5:" + helloMD5, "v2:file-md5:" + otherMD5
	hello, edited, gone := writeFile(t, "hello"), writeFile(t, "edited"), t.TempDir()+"/gone"
	for why, tt := range map[string]struct {
		prior          object
		checksum, want string
	}{
		"nothing has changed":         {object{"source": hello, "digest": goldenFile}, helloMD5, goldenFile},
		"the API reports none":        {object{"source": hello, "digest": goldenFile}, "", goldenFile},
		"an overwrite":                {object{"source": hello, "digest": goldenFile}, otherMD5, ofOther},
		"an overwrite, undone":        {object{"source": hello, "digest": ofOther}, helloMD5, goldenFile},
		"an edit is no remote change": {object{"source": edited, "digest": goldenFile}, helloMD5, goldenFile},
		"an edit, uploaded by hand":   {object{"source": hello, "digest": "v1:file-content:0"}, helloMD5, goldenFile},
		"an edit, and a new digest":   {object{"source": edited}, helloMD5, ofHello},
		"an overwrite, and no file":   {object{"source": gone, "digest": goldenFile}, otherMD5, ofOther},
		"a SHA-256 needs no file":     {object{"source": gone, "digest": goldenFile}, helloSHA256, goldenFile},
		"an import":                   {object{}, helloMD5, ofHello},
		"followers have seen this":    {object{"source": hello, "digest": ofHello}, helloMD5, ofHello},
		"a second Read of one":        {object{"sources": []string{}, "digest": ofHello}, otherMD5, ofOther},
		"not made from a file":        {object{"content": "hello"}, helloSHA256, ""},
	} {
		digest, diags := refreshed(t, followsFile, tt.prior, tt.checksum)
		assert.Empty(t, diags, why)
		assert.Equal(t, tt.want, digest, why)
	}
}

func TestPlanAndOpenFileCheckTheDigestOfAnImport(t *testing.T) {
	hello, other := writeFile(t, "hello"), writeFile(t, "hellO")
	secret := planmodifier.UpdateTriggeredBy(sourceFile.Secret())
	for _, tt := range []struct {
		modifier         planmodifier.String
		checksum, prefix string
	}{
		{followsFile, helloSHA256, "v1:file-content:"}, {followsFile, helloMD5, "v2:file-md5:"},
		{secret, helloSHA256, "v1:pbkdf2-sha256:"}, {secret, helloMD5, "v2:pbkdf2-sha256-md5:"},
	} {
		stored, _ := refreshed(t, tt.modifier, object{}, tt.checksum)
		require.True(t, strings.HasPrefix(stored, tt.prefix), stored)
		assert.Equal(t, !strings.Contains(tt.prefix, "pbkdf2"), strings.Contains(stored, tt.checksum))
		again, _ := refreshed(t, tt.modifier, object{"source": hello, "digest": stored}, tt.checksum)
		assert.Equal(t, stored, again)

		for name, same := range map[string]bool{hello: true, other: false} {
			c := change{config: object{"source": name}, prior: object{"digest": stored}}
			planned, diags := planDigest(t, tt.modifier, uploadSchema, c)
			assert.Empty(t, diags)
			assert.Equal(t, same, planned.Equal(str(stored)), tt.prefix)

			file, err := planmodifier.OpenFile(name, str(stored))
			require.NoError(t, err)
			_, err = io.ReadAll(file)
			assert.Equal(t, same, err == nil, tt.prefix)
			assert.NoError(t, file.Close())
		}
	}
}

func TestStoredMD5SaysNothingOfASecondSource(t *testing.T) {
	config := object{"source": writeFile(t, "hello"), "content": "x"}
	both := planmodifier.UpdateTriggeredBy(sourceFile, planmodifier.Attributes(path.MatchRoot("content")))
	prior := object{"digest": "v2:file-md5:" + helloMD5}
	planned, _ := planDigest(t, both, uploadSchema, change{config: config, prior: prior})
	assert.Contains(t, planned.ValueString(), "v1:files-content:")
}

func TestChecksumOfAnObjectWithoutAFilePlansNothing(t *testing.T) {
	prior, updated := object{"digest": goldenFile}, object{"digest": unknown}
	for why, tt := range map[string]struct {
		change
		want types.String
	}{
		"no edit":          {change{object{}, prior, prior}, str(goldenFile)},
		"another edit":     {change{object{"content": "x"}, updated, prior}, types.StringNull()},
		"perhaps an edit":  {change{object{"content": unknown}, updated, prior}, types.StringUnknown()},
		"the file is gone": {change{object{}, prior, object{"source": "f", "digest": goldenFile}}, types.StringNull()},
	} {
		planned, diags := planDigest(t, followsFile, uploadSchema, tt.change)
		assert.Empty(t, diags, why)
		assert.Equal(t, tt.want, planned, why)
	}
}

func TestChecksumNeedsATriggerOfOneFile(t *testing.T) {
	for _, modifier := range []planmodifier.String{
		planmodifier.Digest(sourceFile),
		planmodifier.UpdateTriggeredBy(),
		planmodifier.UpdateTriggeredBy(sourceFile, sourceFile),
		planmodifier.UpdateTriggeredBy(planmodifier.Attributes(path.MatchRoot("source"))),
		planmodifier.UpdateTriggeredBy(planmodifier.Directory(path.MatchRoot("source"))),
		planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("sources"))),
		planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("sources").AtAnyListIndex())),
	} {
		digest, diags := refreshed(t, modifier, object{"source": "f", "digest": "old"}, helloSHA256)
		require.Equal(t, 1, diags.WarningsCount())
		assert.Contains(t, diags[0].Detail(), "one File of one string")
		assert.Equal(t, "old", digest)
	}
}

func TestChecksumOfAnElement(t *testing.T) {
	element := schema.NestedAttributeObject{Attributes: attributes{
		"source": optional, "digest": computed(planmodifier.UpdateTriggeredBy(planmodifier.File(sibling("source")))),
	}}
	s := schema.Schema{Attributes: attributes{
		"list": schema.ListNestedAttribute{Optional: true, NestedObject: element},
		"set":  schema.SetNestedAttribute{Optional: true, NestedObject: element},
	}}
	name := writeFile(t, "hello")
	holding := func(digest string) object {
		elements := []object{{"source": "other", "digest": "old"}, {"source": name, "digest": digest}}
		return object{"list": elements, "set": elements}
	}
	req := resource.ReadRequest{State: state(t, s, holding("old"))}
	resp := resource.ReadResponse{State: req.State}
	var second types.Object
	require.Empty(t, req.State.GetAttribute(t.Context(), path.Root("list").AtListIndex(1), &second))
	for _, at := range []path.Path{path.Root("list").AtListIndex(1), path.Root("set").AtSetValue(second)} {
		planmodifier.RefreshChecksum(t.Context(), req, &resp, at.AtName("digest"), helloMD5)
	}
	assert.Empty(t, resp.Diagnostics)
	assertHolds(t, resp.State, holding(goldenFile), "only the element that the path names")
}

func TestOverwriteOfInlineContent(t *testing.T) {
	named := planmodifier.UpdateTriggeredBy(sourceFile.OrContent(path.MatchRoot("text")))
	for why, tt := range map[string]struct {
		modifier planmodifier.String
		config   object
		checksum string
		uploads  bool
	}{
		"as sent":          {followsFile, object{"content": "hello"}, helloMD5, false},
		"in base64":        {followsFile, object{"content": "aGVsbG8="}, helloSHA256, false},
		"overwritten":      {followsFile, object{"content": "hellO"}, helloSHA256, true},
		"no content":       {followsFile, object{"text": "hellO"}, helloSHA256, false},
		"named":            {named, object{"text": "hello"}, helloSHA256, false},
		"named, and other": {named, object{"text": "hello"}, otherMD5, true},
		"not as it is":     {planmodifier.UpdateTriggeredBy(sourceFile.OrContent()), object{"content": "x"}, otherMD5, false},
	} {
		stored, diags := refreshed(t, tt.modifier, tt.config, tt.checksum)
		require.Empty(t, diags, why)
		if assert.Equal(t, tt.uploads, stored != "", why); !tt.uploads {
			continue
		}
		assert.NotContains(t, stored, tt.checksum, why)
		prior := maps.Clone(tt.config)
		prior["digest"] = stored
		planned, _ := planDigest(t, tt.modifier, uploadSchema, change{tt.config, prior, prior})
		assert.True(t, planned.IsNull(), why)
	}
	stored, _ := refreshed(t, followsFile, object{"content": "hello", "digest": "v2:file-md5:" + otherMD5}, helloMD5)
	assert.Empty(t, stored, "an overwrite, undone")
	stored, _ = refreshed(t, followsFile, object{"content": "hello", "digest": goldenFile}, helloMD5)
	assert.Equal(t, goldenFile, stored, "the digest of an import stays")
}
