package tristate

import (
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// privateState is the framework's private state, whose type is internal.
type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

const recordVersion = 1

// record is the stored form of one learned default.
type record struct {
	Version int   `json:"version"`
	Default *bool `json:"default"`
}

// privateKey spells out the path itself, because the framework does not promise
// that its own rendering will stay the same.
func privateKey(at *tftypes.AttributePath) string {
	var key strings.Builder
	key.WriteString("tristate.default")
	for _, step := range at.Steps() {
		slot := tfvalue.SlotOf(tftypes.Value{}, step) // Only a step into a set needs the value.
		if slot.Index >= 0 {
			slot.Name = strconv.Itoa(slot.Index)
		}
		key.WriteString("/" + url.PathEscape(slot.Name))
	}
	return key.String()
}

// recall returns the learned default, or nil. A record that this version cannot
// read counts as none, which can show a difference but never hide one.
func (l Learner) recall(ctx context.Context, at *tftypes.AttributePath) *bool {
	data, diags := l.private.GetKey(ctx, privateKey(at))
	l.diags.Append(diags...)
	var r record
	if json.Unmarshal(data, &r) != nil || r.Version != recordVersion {
		return nil
	}
	return r.Default
}

// remember stores a learned default, or with nil forgets it.
func (l Learner) remember(ctx context.Context, at *tftypes.AttributePath, learned *bool) {
	var data []byte
	if learned != nil {
		data, _ = json.Marshal(record{Version: recordVersion, Default: learned}) // An int and a bool cannot fail.
	}
	l.diags.Append(l.private.SetKey(ctx, privateKey(at), data)...)
}
