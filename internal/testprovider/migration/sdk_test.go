package migration

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// onSDK is the provider before its move. It uses nothing of the library.
var onSDK = harness.Provider{Name: "sdkv2", Serve: func() error {
	plugin.Serve(&plugin.ServeOpts{ProviderAddr: provider.Address, ProviderFunc: func() *schema.Provider {
		return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"fake_service": {
			Schema:        sdkSchema(),
			CreateContext: sdkWrite, UpdateContext: sdkWrite, ReadContext: sdkRead, DeleteContext: schema.NoopContext,
		}}}
	}})
	return nil
}}

type suppressor = func(prior, proposed string, d *schema.ResourceData) bool

func suppressed(typ schema.ValueType, suppress suppressor) *schema.Schema {
	return &schema.Schema{
		Type: typ, Optional: true,
		DiffSuppressFunc: func(_, prior, proposed string, d *schema.ResourceData) bool {
			return suppress(prior, proposed, d)
		},
	}
}

func when(suppress suppressor) *schema.Schema { return suppressed(schema.TypeString, suppress) }

func normalized(normalize func(string) string) *schema.Schema {
	return when(func(prior, proposed string, _ *schema.ResourceData) bool {
		return normalize(prior) == normalize(proposed)
	})
}

func forcingNew(s *schema.Schema) *schema.Schema {
	s.ForceNew = true
	return s
}

func sortedParts(text, separator string) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(text, separator)), separator)
}

func sameJSON(a, b string) bool { return structure.SuppressJsonDiff("", a, b, nil) }

func sdkSchema() map[string]*schema.Schema {
	text := func() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }
	zones := suppressed(schema.TypeList, func(_, _ string, d *schema.ResourceData) bool {
		prior, proposed := d.GetChange("zones")
		sorted := func(list any) []any {
			return slices.SortedFunc(slices.Values(list.([]any)), func(a, b any) int {
				return strings.Compare(a.(string), b.(string))
			})
		}
		return reflect.DeepEqual(sorted(prior), sorted(proposed))
	})
	zones.Elem = &schema.Schema{Type: schema.TypeString}
	labels := &schema.Schema{
		Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
		DiffSuppressFunc: func(key, _, proposed string, _ *schema.ResourceData) bool {
			return key == "labels.%" || (strings.HasPrefix(key, "labels.sys-") && proposed == "")
		},
	}
	logging := &schema.Schema{
		Type: schema.TypeList, Optional: true, MaxItems: 1,
		Elem: &schema.Resource{Schema: map[string]*schema.Schema{"bucket": text()}},
		DiffSuppressFunc: func(key, prior, proposed string, _ *schema.ResourceData) bool {
			return key == "logging.#" && prior == "1" && proposed == "0"
		},
	}
	return map[string]*schema.Schema{
		"name":    {Type: schema.TypeString, Required: true},
		"project": {Type: schema.TypeString, Optional: true, Computed: true},
		"billing": text(), "format": text(), "zones": zones, "labels": labels, "logging": logging,
		"host": {
			Type: schema.TypeString, Optional: true,
			StateFunc: func(v any) string { return strings.ToLower(v.(string)) },
		},
		"owner":    forcingNew(normalized(strings.ToLower)),
		"script":   normalized(strings.TrimSpace),
		"folder":   normalized(func(s string) string { return strings.TrimPrefix(s, "folders/") }),
		"protocol": normalized(strings.NewReplacer("6", "tcp", "17", "udp").Replace),
		"network":  forcingNew(normalized(path.Base)),
		"dsn":      normalized(func(s string) string { return sortedParts(s, ";") }),
		"query": normalized(func(s string) string {
			return strings.TrimSuffix(strings.Join(strings.Fields(s), " "), ";")
		}),
		"table": normalized(func(s string) string {
			if strings.HasPrefix(s, `"`) {
				return strings.Trim(s, `"`)
			}
			return strings.ToUpper(s)
		}),
		"timeout": normalized(func(s string) string {
			duration, _ := time.ParseDuration(s)
			return duration.String()
		}),
		"settings": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: structure.SuppressJsonDiff},
		"body": when(func(prior, proposed string, d *schema.ResourceData) bool {
			return d.Get("format") == "json" && sameJSON(prior, proposed)
		}),
		"capacity": suppressed(schema.TypeInt, func(_, _ string, d *schema.ResourceData) bool {
			return d.Get("billing") == "on-demand"
		}),
		"ratio": suppressed(schema.TypeFloat, func(_, _ string, d *schema.ResourceData) bool {
			prior, proposed := d.GetChange("ratio")
			return math.Abs(prior.(float64)-proposed.(float64)) < 1e-6
		}),
		"seed":   forcingNew(when(func(_, _ string, d *schema.ResourceData) bool { return d.Id() != "" })),
		"window": when(func(_, proposed string, _ *schema.ResourceData) bool { return proposed == "" }),
		"tier": forcingNew(when(func(prior, proposed string, _ *schema.ResourceData) bool {
			return prior == "standard" && proposed == ""
		})),
		"engine": forcingNew(when(func(prior, proposed string, _ *schema.ResourceData) bool {
			return strings.HasPrefix(prior, proposed+".")
		})),
		"token": when(func(prior, _ string, _ *schema.ResourceData) bool { return prior == "****" }),
	}
}

func sdkWrite(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	body := fakeapi.Document{}
	for name := range sdkSchema() {
		if value, set := d.GetOk(name); set {
			body[name] = value
		}
	}
	d.SetId(d.Get("name").(string))
	if err := fakeapi.Call(ctx, http.MethodPut, fakeapi.DocumentPath("service", d.Id()), body, nil); err != nil {
		return diag.FromErr(err)
	}
	return sdkRead(ctx, d, meta)
}

// sdkRead sets every attribute, as providers do. So state gets "" and 0 for what the API leaves out.
func sdkRead(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	var answer json.RawMessage
	var got map[string]any
	err := fakeapi.Call(ctx, http.MethodGet, fakeapi.DocumentPath("service", d.Id()), nil, &answer)
	err = errors.Join(err, json.Unmarshal(answer, &got))
	for name := range sdkSchema() {
		err = errors.Join(err, d.Set(name, got[name]))
	}
	return diag.FromErr(err)
}
