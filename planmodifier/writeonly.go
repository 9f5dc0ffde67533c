package planmodifier

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Under ignore_changes, both plans get a configuration in which the ignored attributes
// have their stored values, which for a write-only one is null. The apply gets the
// configuration as written. FillDigests cannot tell what the plans saw, and yet they must
// recognize its digest.
//
// So beside the hash of the whole, it stores hashes of the parts: of the sources without
// their write-only values, and of each such value. A plan that finds fewer parts than are
// stored, and all of those unchanged, triggers nothing.

// salt returns a new salted digest of sources that read as now during the apply.
func (d digest) salt(ctx context.Context, now reading) (string, error) {
	first, err := stretch(d.texts(ctx, now)...)
	if err != nil || !d.hasFunc() {
		return formatSalted(first), err
	}
	// A func may also read an ordinary attribute that the plan does not hold as configured.
	// Later plans will show it the planned value if ignore_changes did that, and the
	// configured one if a modifier did.
	d.config.Raw = asPlanned(ctx, d.at.root())
	if planned := d.read(ctx); !planned.unknown && !planned.same(now) {
		second, err := stretch(d.texts(ctx, planned)...)
		return formatSalted(first, second), err
	}
	return formatSalted(first), nil
}

// texts returns what a salted digest must hold hashes of.
func (d digest) texts(ctx context.Context, now reading) []string {
	if !d.writeOnly && !d.at.root().node.Holds(isWriteOnly) {
		return []string{now.plain()}
	}
	rest, parts := d.split(ctx)
	none := len(parts) == 1 && !d.writeOnly
	alone := len(parts) == 2 && !rest.present && !d.local
	if none || alone {
		return []string{now.plain()} // onlyLacksWriteOnly needs no parts to judge these.
	}
	return append([]string{now.plain()}, parts...)
}

// onlyLacksWriteOnly reports whether the sources, which read as now, differ from those
// of a stored, salted digest in nothing but write-only values that are now null.
func (d digest) onlyLacksWriteOnly(ctx context.Context, now reading, stored string) bool {
	if strings.HasPrefix(stored, saltedPrefix) {
		// It has no parts, so only state can show that the rest is unchanged.
		return d.writeOnly && !d.local && d.unchanged(ctx, now)
	}
	rest, parts := d.split(ctx)
	// Each value's part covers the rest too, which then needs no slow hash of its own.
	proofs := parts[min(1, len(parts)-1):]
	return !rest.unknown && slices.ContainsFunc(parseSalted(stored), func(s salted) bool {
		return len(parts) < len(s.keys[1:]) && s.holds(proofs...)
	})
}

// split returns the sources as they read without any write-only value, and the texts of
// the parts: one for that rest, and one for each write-only value that is set.
func (d digest) split(ctx context.Context) (rest reading, parts []string) {
	e := encoder{digest: d, splits: true}
	rest = e.read(ctx)
	for _, secret := range append([][]byte{nil}, e.secrets...) {
		parts = append(parts, fmt.Sprintf("%x", sha256.Sum256(slices.Concat(rest.encoded, []byte{'|'}, secret))))
	}
	return rest, parts
}

// setAside encodes the write-only attribute at c as a part of its own, and null in its place.
func (e *encoder) setAside(encode func()) {
	rest := e.reading
	e.encoded, e.present, e.splits = append(slices.Clone(e.place), '='), false, false
	if encode(); e.present {
		e.secrets = append(e.secrets, e.encoded)
	}
	e.encoded, e.present, e.splits = append(rest.encoded, tagNull), rest.present, true //nolint:gocritic // rest was e's
}

// splitFunc encodes what the current source's func returns without any write-only value,
// and sets aside each value that it reads. Only trying shows which those are.
func (e *encoder) splitFunc(ctx context.Context) {
	root := e.digest.at.root()
	root.value = e.digest.config.Raw
	try := func(keep func(cursor) bool) reading {
		trial := e.digest
		trial.sources = []Source{e.source}
		trial.config.Raw = root.rewriteAll(ctx, isWriteOnly, func(c cursor) tftypes.Value {
			if keep(c) {
				return c.value
			}
			return tfvalue.Null(c.node.Raw)
		})
		return trial.read(ctx) // A func that cannot do without a value encodes nothing, which is an answer too.
	}
	all, none := try(func(cursor) bool { return true }), try(func(cursor) bool { return false })
	e.encoded, e.present = append(e.encoded, none.encoded...), e.present || none.present
	for _, secret := range root.all(ctx, isWriteOnly) {
		if secret.value.IsNull() {
			continue
		}
		only := try(func(c cursor) bool { return c.path.Equal(secret.path) })
		others := try(func(c cursor) bool { return !c.path.Equal(secret.path) })
		if slices.Equal(only.encoded, none.encoded) && slices.Equal(others.encoded, all.encoded) {
			continue
		}
		value := encoder{digest: e.digest}
		value.encoded = append(appendAtom(slices.Clone(e.place), tagString, secret.path.String()), '=')
		secret.config = secret.value
		value.encode(ctx, secret, nil)
		e.secrets = append(e.secrets, append(value.encoded, only.encoded...))
	}
}

// asPlanned returns c's configuration with the planned value of all that the user sets.
func asPlanned(ctx context.Context, c cursor) tftypes.Value {
	if leftOut := c.node.Computed && c.config.IsNull(); leftOut || c.node.WriteOnly || !c.value.IsKnown() {
		return c.config
	}
	return c.rewrite(ctx, func(child cursor) tftypes.Value { return asPlanned(ctx, child) })
}
