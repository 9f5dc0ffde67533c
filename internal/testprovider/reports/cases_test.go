package reports

import (
	"context"
	"math"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// The values are made up, and the labels are model-labelled. A line that only hides
// a bug of the provider is not right. SDKv2 tolerates an answer that differs from
// the plan and shows a diff, so a resource on it stores the plan here.
var reports = []report{
	// An inconsistent result after Create.
	{
		source:     "akuity/terraform-provider-akp/issues/318",
		attributes: attributes{"spec": nested(attributes{"kustomization": optional})},
		config:     `"spec": {"kustomization": "namePrefix: tern4"}`, stores: `"spec": {"kustomization": "namePrefix: tern4\n"}`,
		shows: inconsistentCreate, twin: change{stores: `"spec": {"kustomization": "namePrefix: tern5\n"}`},
		path: "spec.kustomization", right: []line{by("TrimEnd()", equiv.TrimEnd()), by("Trim()", equiv.Trim()), by("YAML()", equiv.YAML())},
		wider: []string{"CollapseSpace(", "TrimLines(", "equiv.YAML("},
	}, {
		source:     "CrowdStrike/terraform-provider-crowdstrike/issues/398",
		attributes: attributes{"subscription_id": optional}, config: `"subscription_id": ""`, stores: `"subscription_id": null`,
		shows: inconsistentCreate, twin: change{stores: `"subscription_id": "sub-5512"`},
		path: "subscription_id", right: blankIsNull, wider: dropping,
	}, {
		source:     "vercel/terraform-provider-vercel/issues/554",
		attributes: attributes{"note": optional}, config: `"note": ""`, stores: `"note": null`,
		shows: inconsistentCreate, twin: change{drift: `"note": "by hand 4"`},
		path: "note", right: blankIsNull, wider: dropping,
	}, {
		source:     "honeycombio/terraform-provider-honeycombio/pull/747",
		attributes: attributes{"description": optional}, stores: `"description": ""`,
		shows: inconsistentCreate, twin: change{drift: `"description": "by hand 4"`},
		path: "description", right: blankIsNull, wider: filling,
	}, {
		source: "OctopusDeployLabs/terraform-provider-octopusdeploy/issues/774",
		blocks: blocks{"template": block(attributes{"label": text, "help_text": optional}, nil)},
		config: `"template": [{"label": "tern4", "help_text": "hint4"}, {"label": "tern5"}]`,
		stores: `"template": [{"label": "tern4", "help_text": "hint4"}, {"label": "tern5", "help_text": ""}]`,
		shows:  inconsistentCreate, twin: change{stores: `"template": [{"label": "tern4", "help_text": ""}, {"label": "tern5", "help_text": "hint4"}]`},
		path: "template[*].help_text", right: blankIsNull, wider: filling,
	}, {
		source:     "kenzo0107/terraform-provider-sendgrid/issues/14",
		attributes: attributes{"scopes": set}, config: `"scopes": []`, stores: `"scopes": null`,
		shows: inconsistentCreate, twin: change{drift: `"scopes": ["mail.send9"]`},
		path: "scopes", right: emptyIsNull, wider: dropping,
	}, {
		source:     "ClickHouse/terraform-provider-clickhouse/pull/440",
		attributes: attributes{"source": nested(attributes{"password": secret, "tables": setOf(attributes{"table": text, "excluded_columns": list})})},
		config:     `"source": {"password": "pw-8812", "tables": [{"table": "tern4", "excluded_columns": []}]}`, stores: `"source": {"tables": [{"table": "tern4"}]}`,
		shows: inconsistentCreate, twin: change{stores: `"source": {"tables": [{"table": "tern5", "excluded_columns": []}]}`},
		path: "source.tables[*].excluded_columns", right: emptyIsNull, wider: dropping,
	}, {
		source:     "BunnyWay/terraform-provider-bunnynet/issues/48",
		attributes: attributes{"target": text}, config: `"target": "app.v2.tern.test."`, stores: `"target": "app.v2.tern.test"`,
		shows: inconsistentCreate, twin: change{stores: `"target": "app.v3.tern.test"`},
		path: "target", right: finalDot, wider: anyName,
	}, {
		source:     "stackitcloud/terraform-provider-stackit/issues/1083",
		attributes: attributes{"dns_name": fixed}, config: `"dns_name": "lab.tern.test."`, stores: `"dns_name": "lab.tern.test"`,
		shows: inconsistentCreate, twin: change{stores: `"dns_name": "tern.test."`},
		path: "dns_name", right: finalDot, wider: anyName,
	}, {
		source: "temporalio/terraform-provider-temporalcloud/issues/269", inferred: "the answer is in snake case",
		attributes: attributes{"kind": text}, config: `"kind": "TokenBag"`, stores: `"kind": "token_bag"`,
		shows: inconsistentCreate, twin: change{stores: `"kind": "Token"`},
		path: "kind", right: []line{
			{"equiv.IgnoreChars(", semequal.By(equiv.Chain(equiv.Fold(), equiv.IgnoreChars("_")))},
			{"equiv.Aliases(", semequal.By(equiv.Aliases(map[string]string{"TokenBag": "token_bag"}))},
		},
	}, {
		source: "bpg/terraform-provider-proxmox/issues/2971", inferred: "the token is not returned",
		attributes: attributes{"influx_token": secret}, config: `"influx_token": "tok-8812"`, stores: `"influx_token": null`,
		shows: inconsistentCreate, twin: change{stores: `"influx_token": "tok-8813"`},
		path: "influx_token", right: notReturned, wider: dropping,
	}, {
		source: "labd/terraform-provider-contentstack/issues/21", inferred: "the password comes back empty",
		blocks: blocks{"destination": block(attributes{"target_url": text, "password": secret}, nil)},
		config: `"destination": [{"target_url": "https://tern.test/in", "password": "pw-8812"}]`,
		stores: `"destination": [{"target_url": "https://tern.test/in", "password": ""}]`,
		shows:  inconsistentCreate, twin: change{drift: `"destination": [{"target_url": "https://tern.test/in", "password": ""}]`},
		path: "destination[*].password", right: notReturned, wider: dropping,
	}, {
		source: "ilijamt/terraform-provider-awx/issues/172", inferred: "a placeholder stands for the password",
		attributes: attributes{"settings": secret},
		config:     `"settings": "{\"password\":\"pw-8812\",\"username\":\"tern4\"}"`, stores: `"settings": "{\"password\":\"$encrypted$\",\"username\":\"tern4\"}"`,
		shows: inconsistentCreate, twin: change{stores: `"settings": "{\"password\":\"pw-8812\",\"username\":\"tern5\"}"`},
		path: "settings", right: []line{
			{"equiv.RuleAt(", semequal.By(equiv.JSON(equiv.RuleAt("/password", equiv.Masked(equiv.Placeholder("$encrypted$")))))},
			{"equiv.IgnorePaths(", semequal.By(equiv.JSON(equiv.IgnorePaths("/password")))},
		},
	}, {
		source: "devopsarr/terraform-provider-prowlarr/issues/285", inferred: "of the causes that it lists, the mask",
		attributes: attributes{"fields": setOf(attributes{"field": text, "plain": optional, "hidden": secret})},
		config:     `"fields": [{"field": "apiKey4", "hidden": "tok-8812"}, {"field": "site4", "plain": "tern4"}]`,
		stores:     `"fields": [{"field": "apiKey4", "hidden": "********"}, {"field": "site4", "plain": "tern4"}]`,
		shows:      inconsistentCreate, twin: change{stores: `"fields": [{"field": "site4", "plain": "tern4"}]`},
		path: "fields[*].hidden", right: []line{by("Masked(", equiv.Masked())},
	}, {
		source: "databricks/terraform-provider-databricks/issues/4985", inferred: "the count is only an input",
		attributes: attributes{"node_count": number}, config: `"node_count": 1`, stores: `"node_count": null`,
		shows: inconsistentCreate, twin: change{stores: `"node_count": 2`},
		path: "node_count", right: notReturned, wider: dropping,
	}, {
		source: "BunnyWay/terraform-provider-bunnynet/issues/43", inferred: "only its first error",
		attributes: attributes{"origin": nested(attributes{"script": number, "url": optional})},
		config:     `"origin": {"script": 5512}`, stores: `"origin": {"url": "https://cdn.tern.test"}`,
		shows: inconsistentCreate, twin: change{drift: `"origin": {"url": "https://other.tern.test"}`},
		path: "origin.url", right: []line{defaultsTo(types.StringValue("https://cdn.tern.test")), {"ServerDefault()", semequal.ServerDefault()}}, wider: filling,
	}, {
		source: "labd/terraform-provider-commercetools/issues/568", inferred: "the elements only move",
		attributes: attributes{"permissions": list},
		config:     `"permissions": ["ViewCarts", "EditFlows", "DropCarts"]`, stores: `"permissions": ["DropCarts", "ViewCarts", "EditFlows"]`,
		shows: inconsistentCreate, twin: change{stores: `"permissions": ["DropCarts", "ViewCarts"]`},
		path: "permissions", right: unordered,
	}, {
		source:     "Sander0542/terraform-provider-nginxproxymanager/issues/174",
		attributes: attributes{"domain_names": list},
		config:     `"domain_names": ["home.tern.test", "hass.tern.test"]`, stores: `"domain_names": ["hass.tern.test", "home.tern.test"]`,
		shows: inconsistentCreate, twin: change{stores: `"domain_names": ["hass.tern.test", "homes.tern.test"]`},
		path: "domain_names", right: unordered,
	}, {
		source:     "rework-space-com/terraform-provider-apisix/issues/41",
		attributes: attributes{"plugins": text},
		config:     `"plugins": "{\"oidc\":{\"client_secret\":\"pw-8812\"}}"`, echoes: `"plugins": "{\"oidc\":{\"client_secret\":\"q1Zk8w0Lr7o=\"}}"`,
		shows: inconsistentCreate, twin: change{stores: `"plugins": "{\"oidc\":{\"client_secret\":\"pw-8813\"}}"`},
		right: readAfterWrite, wider: []string{"equiv.IgnorePaths("},
	}, {
		source: "Juniper/terraform-provider-apstra/issues/587", inferred: "lag, as its maintainer suspects",
		attributes: attributes{"tags": set}, config: `"tags": ["Edge_Leaf", "Rack_4"]`, echoes: `"tags": ["Rack_4"]`,
		shows: inconsistentCreate, twin: change{stores: `"tags": ["Rack_4"]`},
		right: readAfterWrite,
	}, {
		source:     "BunnyWay/terraform-provider-bunnynet/issues/11", // The provider sends the quotes.
		attributes: attributes{"aspect_ratio": text}, config: `"aspect_ratio": "16:10"`, stores: `"aspect_ratio": "\"16:10\""`,
		shows: inconsistentCreate, twin: change{stores: `"aspect_ratio": "16:9"`},
	}, {
		source:     "cisco-open/terraform-provider-meraki/issues/72", // The attribute should be Computed.
		attributes: attributes{"http_server_id": optional}, stores: `"http_server_id": "aHR0cHM6Ly90"`,
		shows: inconsistentCreate, twin: change{stores: `"name": "kestrel8"`},
	}, {
		source: "hetznercloud/terraform-provider-hcloud/issues/1333", // The name is lost.
		stores: `"name": "u100200-sub1"`, shows: inconsistentCreate, twin: change{drift: `"name": "kestrel7-sub1"`},
	}, {
		source:     "SAP/terraform-provider-btp/issues/1343", // The API answers with another identifier, by no rule.
		attributes: attributes{"plan_identifier": text}, config: `"plan_identifier": "tern-basic"`, stores: `"plan_identifier": "tern-prod-basic"`,
		shows: inconsistentCreate, twin: change{stores: `"plan_identifier": "tern-premium"`},
	},

	// An inconsistent result after Update.
	{
		source: "astronomer/terraform-provider-astro/issues/45", inferred: "a secret's value is not returned",
		attributes: attributes{"variables": setOf(attributes{"key": text, "content": secret, "is_secret": flag})},
		config:     `"variables": [{"key": "KEY_4", "content": "pw-8812", "is_secret": false}]`,
		edit:       `"variables": [{"key": "KEY_4", "content": "pw-8812", "is_secret": true}]`, updates: `"variables": [{"key": "KEY_4", "is_secret": true}]`,
		shows: inconsistentUpdate, twin: change{stores: `"variables": [{"key": "KEY_4", "content": "pw-8813", "is_secret": true}]`},
		path: "variables[*].content", right: notReturned, wider: dropping,
	}, {
		source: "rackerlabs/terraform-provider-spot/issues/26", inferred: "only its first error",
		attributes: attributes{"first_ready": pinned}, edit: `"name": "kestrel8"`,
		fills: `"first_ready": "2031-03-04T09:15:00+07:00"`, updates: `"first_ready": "2031-03-04T02:15:00Z"`,
		shows: inconsistentUpdate, twin: change{stores: `"first_ready": "2031-03-04T09:15:00Z"`},
		path: "first_ready", right: []line{by("Time()", equiv.Time())}, wider: []string{"equiv.Time("},
	}, {
		source:     "OneUptime/oneuptime/issues/2266",
		attributes: attributes{"first_event": text, "next_event": pinned},
		config:     `"first_event": "2031-03-04T19:00:00.000Z"`, edit: `"first_event": "2031-03-04T18:00:00.000Z"`,
		fills: `"next_event": "2031-03-04T19:00:00.000Z"`, updates: `"next_event": "2031-03-04T18:00:00.000Z"`, unpinned: attributes{"next_event": output},
		shows: inconsistentUpdate, twin: change{stores: `"first_event": "2031-03-04T17:00:00.000Z"`},
		path: "next_event", right: changesWith("first_event"), wider: []string{"ChangesWith("},
	}, {
		source: "Mastercard/terraform-provider-restapi/issues/355", inferred: "the map is planned from state",
		attributes: attributes{"data": text, "api_data": pinnedMap},
		config:     `"data": "{\"motto9\":\"first4\"}"`, edit: `"data": "{\"motto9\":\"second4\"}"`,
		fills: `"api_data": {"motto9": "first4"}`, updates: `"api_data": {"motto9": "second4"}`,
		unpinned: attributes{"api_data": schema.MapAttribute{Computed: true, ElementType: types.StringType}},
		shows:    inconsistentUpdate, twin: change{stores: `"data": "{\"motto9\":\"third4\"}"`},
		path: "api_data", right: changesWith("data"), wider: []string{"ChangesWith("},
	}, {
		source:     "DataDog/terraform-provider-datadog/issues/3829", // Every write moves it, so the modifier must go.
		attributes: attributes{"updated": pinned}, edit: `"name": "kestrel8"`,
		fills: `"updated": "2031-03-04T19:11:04.654224Z"`, updates: `"updated": "2031-03-04T19:45:20.015381Z"`,
		shows: inconsistentUpdate, twin: change{stores: `"name": "kestrel9"`},
	}, {
		source:     "sonatype-nexus-community/terraform-provider-sonatyperepo/issues/236", // The same, by the provider's own clock.
		attributes: attributes{"last_updated": pinned}, edit: `"name": "kestrel8"`,
		fills: `"last_updated": "Tuesday, 04-Mar-31 15:02:03 UTC"`, updates: `"last_updated": "Tuesday, 04-Mar-31 15:02:24 UTC"`,
		shows: inconsistentUpdate, twin: change{drift: `"name": "kestrel9"`},
	}, {
		source:     "zilliztech/terraform-provider-zillizcloud/issues/133", // Update does not send it.
		attributes: attributes{"tier": text}, config: `"tier": "Bronze4"`, edit: `"tier": "Silver4"`, updates: `"tier": "Bronze4"`,
		shows: inconsistentUpdate, twin: change{stores: `"tier": "Gold4"`},
	}, {
		source: "hashicorp/terraform-provider-aws/issues/33603", inferred: "the API cannot rename", // It needs RequiresReplace.
		edit: `"name": "kestrel8"`, updates: `"name": "kestrel7"`,
		shows: inconsistentUpdate, twin: change{stores: `"name": "kestrel"`},
	}, {
		source: "honeycombio/terraform-provider-honeycombio/issues/335", inferred: "the provider truncates what it sends",
		attributes: attributes{"target": schema.Float64Attribute{Required: true}},
		config:     `"target": 99.5`, edit: `"target": 99.96`, updates: `"target": 99.9599`,
		shows: inconsistentUpdate, twin: change{stores: `"target": 99.9`},
	},

	// A value that is left unknown, or that the model cannot hold.
	{
		source:     "metio/terraform-provider-migadu/issues/75",
		attributes: attributes{"password": schema.StringAttribute{Optional: true, Computed: true, Sensitive: true}}, crud: storesPlan,
		shows: unknownAfterCreate, twin: change{drift: `"name": "kestrel8"`},
		right: eitherFills,
	}, {
		source:     "latitudesh/terraform-provider-latitudesh/pull/186",
		attributes: attributes{"user_data": optional, "user_data_hash": output}, crud: storesPlan,
		shows: unknownAfterCreate, twin: change{drift: `"user_data": "ud-5512", "user_data_hash": "9f2c41"`},
		right: eitherFills,
	}, {
		source: "vercel/terraform-provider-vercel/issues/217", inferred: "a read has the team",
		attributes: attributes{"team_id": chosen}, crud: storesPlan, fills: `"team_id": "team_5512"`,
		shows: unknownAfterCreate, twin: change{stores: `"name": "kestrel8"`},
		right: readAfterWrite, wider: []string{"UnknownAsNull("},
	}, {
		source: "gmichels/terraform-provider-adguard/issues/141", inferred: "a read has the issuer",
		attributes: attributes{"tls": nested(attributes{"enabled": flag, "issuer": output})}, crud: storesPlan,
		config: `"tls": {"enabled": true}`, fills: `"tls": {"issuer": "CN=tern4"}`,
		shows: unknownAfterCreate, twin: change{stores: `"tls": {"enabled": false}`},
		right: readAfterWrite, wider: []string{"UnknownAsNull("},
	}, {
		source: "datastax/terraform-provider-astra/issues/342", inferred: "it is the limit, which a read has",
		attributes: attributes{"quotas": schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"limit_size": number, "limit": schema.Int64Attribute{Optional: true, Computed: true}},
		}}}, crud: storesPlan,
		config: `"quotas": {"cold_store4": {"limit_size": 5512}}`, fills: `"quotas": {"cold_store4": {"limit": 5512}}`,
		shows: unknownAfterCreate, twin: change{stores: `"quotas": {"cold_store4": {"limit_size": 4096}}`},
		right: readAfterWrite, wider: []string{"UnknownAsNull("},
	}, {
		source:     "dbt-labs/terraform-provider-dbtcloud/issues/581",
		attributes: attributes{"force_selection": schema.BoolAttribute{Optional: true, Computed: true}}, crud: updateStoresPlan,
		edit: `"name": "kestrel8"`, fills: `"force_selection": true`,
		shows: unknownAfterUpdate, twin: change{stores: `"name": "kestrel9"`},
		path: "force_selection", right: []line{readAfterWrite[0], stable[0]}, wider: []string{"UnknownAsNull("},
	}, {
		source:     "mkdev-me/terraform-provider-openai/issues/60",
		attributes: attributes{"part": schema.SingleNestedAttribute{Computed: true, Attributes: attributes{"label": output}}},
		model:      func() any { return new(model[*part]) }, fills: `"part": {"label": "tern4"}`,
		shows: conversionInCreate, twin: change{drift: `"name": "kestrel8"`},
		right: unknownAsNull,
	}, {
		source:     "PaloAltoNetworks/terraform-provider-scm/issues/5",
		attributes: attributes{"part": outputsOf(attributes{"label": output})},
		model:      func() any { return new(model[[]part]) }, fills: `"part": [{"label": "tern4"}]`,
		shows: conversionInCreate, twin: change{stores: `"name": "kestrel8"`},
		right: unknownAsNull,
	}, {
		source: "vercel/terraform-provider-vercel/issues/290", inferred: "it fails in ModifyPlan, on a string", // The unknown is configured.
		attributes: attributes{"protection": optional}, unknown: "protection",
		modifyPlan: func(ctx context.Context, resp *resource.ModifyPlanResponse) {
			resp.Diagnostics.Append(resp.Plan.GetAttribute(ctx, path.Root("protection"), new(*string))...)
		},
		shows: conversionInPlan, twin: change{drift: `"protection": "strict4"`},
	}, {
		source:     "buildkite/terraform-provider-buildkite/issues/507", // The provider plans its default over an unknown.
		attributes: attributes{"steps": chosen}, unknown: "steps",
		modifyPlan: func(ctx context.Context, resp *resource.ModifyPlanResponse) {
			resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("steps"), "steps: []")...)
		},
		shows: invalidPlan, twin: change{drift: `"name": "kestrel8"`},
	},

	// No object after Create.
	{
		source: "ncecere/terraform-provider-litellm/issues/50",
		crud:   readsBack, lag: 1, shows: absentAfterCreate, twin: change{stores: `"name": "kestrel8"`},
		right: readAfterWrite,
	}, {
		source: "hashicorp/terraform-provider-aws/issues/21621", inferred: "lag",
		crud: readsBack, lag: 1, shows: absentAfterCreate, twin: change{drift: `"name": "kestrel8"`},
		right: readAfterWrite,
	}, {
		source: "DrFaust92/terraform-provider-bitbucket/issues/145", inferred: "Read sees only the first page, as its maintainer suspects",
		crud: readsBack, lag: math.MaxInt, shows: absentAfterCreate, twin: change{drift: `"name": "kestrel8"`},
	},

	// A diff or a replacement in every plan.
	{
		source:     "vexxhost/terraform-provider-uptimerobot/issues/17",
		attributes: attributes{"http_method": defaulted("GET")}, crud: storesPlan, stores: `"http_method": null`,
		shows: diff, twin: change{drift: `"http_method": "PATCH"`},
		path: "http_method", right: notReturned, wider: dropping,
	}, {
		source:     "gomorpheus/terraform-provider-morpheus/issues/250",
		attributes: attributes{"role_ids": schema.ListAttribute{Required: true, ElementType: types.Int64Type}}, crud: storesPlan,
		config: `"role_ids": [5510, 5511]`, stores: `"role_ids": [5511, 5510]`,
		shows: diff, twin: change{drift: `"role_ids": [5511, 5510, 5512]`},
		path: "role_ids", right: unordered,
	}, {
		source: "jfrog/terraform-provider-platform/issues/70", inferred: "Read gives null",
		attributes: attributes{"actions": nested(attributes{"users": set, "groups": setOf(attributes{"group": text})})}, crud: storesPlan,
		config: `"actions": {"users": ["tern4"], "groups": []}`, stores: `"actions": {"groups": null}`,
		shows: diff, twin: change{drift: `"actions": {"users": null}`},
		path: "actions.groups", right: emptyIsNull, wider: dropping,
	}, {
		source:     "latitudesh/terraform-provider-latitudesh/issues/141",
		attributes: attributes{"tags": list}, crud: storesPlan, stores: `"tags": []`,
		shows: diff, twin: change{drift: `"tags": ["tag_5512"]`},
		path: "tags", right: []line{emptyIsNull[0], defaultsTo(types.ListValueMust(types.StringType, nil))}, wider: filling,
	}, {
		source: "OpenNebula/terraform-provider-opennebula/issues/2",
		blocks: blocks{"graphics": block(attributes{"listen": optional}, nil)}, crud: storesPlan, stores: `"graphics": [{}]`,
		shows: diff, twin: change{drift: `"graphics": [{"listen": "192.0.2.4"}]`},
		path: "graphics", right: emptyIsNull, wider: filling,
	}, {
		source:     "opentelekomcloud/terraform-provider-opentelekomcloud/issues/3264",
		attributes: attributes{"rules": text}, crud: storesPlan,
		config: `"rules": "[{\"remote\":[{\"any_of\":[\"tern4\"],\"type\":\"urn:a:b\"}]}]"`,
		stores: `"rules": "[{\"remote\":[{\"type\":\"urn:a:b\",\"any_of\":[\"tern4\"]}]}]"`,
		shows:  diff, twin: change{drift: `"rules": "[{\"remote\":[{\"type\":\"urn:a:b\",\"any_of\":[\"Tern4\"]}]}]"`},
		path: "rules", right: sameJSON, wider: anyJSON,
	}, {
		source: "hashicorp/terraform-provider-google/issues/23259",
		blocks: blocks{"oidc": block(attributes{"jwks_json": optional}, nil)}, crud: storesPlan,
		config: `"oidc": [{"jwks_json": "{\"keys\":[{\"use\":\"sig\",\"kid\":\"k5512\"}]}"}]`,
		stores: `"oidc": [{"jwks_json": "{\n  \"keys\": [{\n    \"kid\": \"k5512\",\n    \"use\": \"sig\"\n  }]\n}"}]`,
		shows:  diff, twin: change{drift: `"oidc": [{"jwks_json": "{\n  \"keys\": [{\n    \"kid\": \"k5513\",\n    \"use\": \"sig\"\n  }]\n}"}]`},
		path: "oidc[*].jwks_json", right: sameJSON, wider: anyJSON,
	}, {
		source:     "PostHog/terraform-provider-posthog/issues/105",
		attributes: attributes{"content": text}, crud: storesPlan, config: `"content": "eu.proxy.tern.test."`, stores: `"content": "eu.proxy.tern.test"`,
		shows: diff, twin: change{drift: `"content": "us.proxy.tern.test"`},
		path: "content", right: finalDot, wider: anyName,
	}, {
		source:     "inwx/terraform-provider-inwx/issues/21",
		attributes: attributes{"domain": text}, crud: storesPlan, config: `"domain": "tern.test", "name": "shop4"`, stores: `"name": "shop4.tern.test"`,
		shows: diff, twin: change{drift: `"name": "shop4.eu"`},
		path: "name", right: inOwnZone, wider: []string{"InZone(", "Suffix("},
	}, {
		source:     "digitalocean/terraform-provider-digitalocean/issues/664",
		attributes: attributes{"domain": text}, crud: storesPlan, config: `"domain": "tern.test", "name": "tern.test."`, stores: `"name": "@"`,
		shows: diff, twin: change{drift: `"name": "*"`},
		path: "name", right: inOwnZone, wider: []string{"InZone(", "Aliases("},
	}, {
		source:     "CiscoDevNet/terraform-provider-intersight/issues/34",
		attributes: attributes{"action": optional}, crud: storesPlan, stores: `"action": "Idle-op"`,
		shows: diff, twin: change{drift: `"action": "Deploy4"`},
		path: "action", right: []line{defaultsTo(types.StringValue("Idle-op"))}, wider: filling,
	}, {
		source: "hashicorp/terraform-provider-google/issues/15601", inferred: "the API fills in a list",
		attributes: attributes{"authorized_domains": list}, crud: storesPlan, stores: `"authorized_domains": ["home.test"]`,
		shows: diff, twin: change{drift: `"authorized_domains": ["other.test"]`},
		path: "authorized_domains", wider: filling,
		right: []line{onlyConfigured[0], defaultsTo(types.ListValueMust(types.StringType, []attr.Value{types.StringValue("home.test")}))},
	}, {
		source: "hashicorp/terraform-provider-google/issues/12099", inferred: "the API picks a zone, which varies",
		blocks: blocks{"location": block(attributes{"zone": optional, "secondary_zone": optional}, nil)}, crud: storesPlan,
		config: `"location": [{"zone": "north4-a"}]`, stores: `"location": [{"zone": "north4-a", "secondary_zone": "north4-c"}]`,
		shows: diff, twin: change{drift: `"location": [{"zone": "north4-c"}]`},
		path: "location[*].secondary_zone", right: onlyConfigured, wider: filling,
	}, {
		source: "hashicorp/terraform-provider-google/issues/5587",
		blocks: blocks{"template": block(attributes{"image": text}, blocks{"metadata": block(attributes{"annotations": dictionary}, nil)})}, crud: storesPlan,
		config: `"template": [{"image": "tern4"}]`, stores: `"template": [{"image": "tern4", "metadata": [{"annotations": {"scale.test/max": "5512"}}]}]`,
		shows: diff, twin: change{drift: `"template": [{"image": "tern4", "metadata": [{"annotations": {"owner.test/by": "tern5"}}]}]`},
		path: "template[*].metadata", right: onlyConfigured, wider: filling,
	}, {
		source:     "goauthentik/terraform-provider-authentik/issues/863", // Read does not set it.
		attributes: attributes{"background": optional}, crud: storesPlan, config: `"background": "/img/tern4.jpg"`, stores: `"background": null`,
		shows: diff, twin: change{drift: `"background": null`},
	}, {
		source: "checkly/terraform-provider-checkly/issues/282", inferred: "Read stores another field",
		attributes: attributes{"kind": text, "ssl_domain": optional}, crud: storesPlan,
		config: `"kind": "PROBE4", "ssl_domain": "shop.tern.test"`, stores: `"ssl_domain": "PROBE4"`,
		shows: diff, twin: change{drift: `"ssl_domain": "www.shop.tern.test"`},
	}, {
		source:     "cloudflare/terraform-provider-cloudflare/issues/2515", // The resource knows its zone only by id.
		attributes: attributes{"zone_id": text, "content": text}, crud: storesPlan, config: `"zone_id": "9f2c41", "content": "@"`, stores: `"content": "tern.test"`,
		shows: diff, twin: change{drift: `"content": "other.test"`},
	}, {
		source: "exoscale/terraform-provider-exoscale/issues/8", inferred: "Read stores the name for the id",
		attributes: attributes{"template": fixed}, crud: storesPlan,
		config: `"template": "5d1c9a70-3b1e-4c55-9a0e-7e1f20aa4c01"`, stores: `"template": "Tern Linux 4"`,
		shows: replacement, twin: change{drift: `"template": "5d1c9a70-3b1e-4c55-9a0e-7e1f20aa4c02"`},
	}, {
		source:     "env0/terraform-provider-env0/issues/1059", // Update does not remove it.
		attributes: attributes{"tool_version": optional}, crud: storesPlan,
		config: `"tool_version": "4.8.15"`, edit: `"tool_version": null`, updates: `"tool_version": "4.8.15"`,
		shows: diffAfterUpdate, twin: change{drift: `"tool_version": "4.8.16"`},
	},

	// An edit that plans too much.
	{
		source:     "groundcover-com/terraform-provider-groundcover/pull/130",
		attributes: attributes{"document": text},
		config:     `"document": "rules:\n- rule: tern4\n  level: 5\n"`, edit: `"document": "# ours\nrules:\n  - level: 5\n    rule: tern4\n"`,
		shows: diff, twin: change{drift: `"document": "rules:\n- rule: tern4\nlevel: 5\n"`},
		path: "document", right: []line{by("YAML()", equiv.YAML())}, wider: anyJSON,
	}, {
		source:     "langfuse/terraform-provider-langfuse/issues/10",
		attributes: attributes{"id": output, "retention_days": number}, feeds: "id", config: `"retention_days": 30`, edit: `"retention_days": 60`,
		shows: dependentReplaced, twin: change{drift: `"retention_days": 90`},
		path: "id", right: stable,
	}, {
		source:     "ably/terraform-provider-ably/issues/143",
		attributes: attributes{"id": output}, feeds: "id", edit: `"name": "kestrel8"`,
		shows: dependentReplaced, twin: change{stores: `"name": "kestrel9"`},
		path: "id", right: stable,
	}, {
		source:     "ClickHouse/terraform-provider-clickhouse/issues/267",
		attributes: attributes{"endpoints": outputsOf(attributes{"host": output})}, feeds: "endpoints",
		edit: `"name": "kestrel8"`, fills: `"endpoints": [{"host": "db.tern.test"}]`,
		shows: dependentReplaced, twin: change{drift: `"name": "kestrel9", "endpoints": [{"host": "db2.tern.test"}]`},
		path: "endpoints", right: stable,
	}, {
		source:     "stackitcloud/terraform-provider-stackit/pull/149",
		attributes: attributes{"primary": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: replaces}},
		edit:       `"name": "kestrel8"`, fills: `"primary": "ns1.tern.test"`,
		shows: replacement, twin: change{drift: `"name": "kestrel9", "primary": "ns2.tern.test"`},
		path: "primary", right: stable,
	},

	// A replacement after an import or an upgrade.
	{
		source: "ovh/terraform-provider-ovh/issues/667", inferred: "only the order has the subsidiary",
		attributes: attributes{"subsidiary": fixed}, crud: storesPlan, config: `"subsidiary": "EU-5512"`, stores: `"subsidiary": null`, imported: true,
		shows: replacement, twin: change{drift: `"subsidiary": "US-5512"`},
		path: "subsidiary", right: atCreation,
	}, {
		source: "airbytehq/terraform-provider-airbyte/issues/88", inferred: "the API does not return it",
		attributes: attributes{"definition_id": fixed}, crud: storesPlan, imported: true,
		config: `"definition_id": "5d1c9a70-3b1e-4c55-9a0e-7e1f20aa4c01"`, stores: `"definition_id": null`,
		shows: replacement, twin: change{drift: `"definition_id": null`},
		path: "definition_id", right: notReturned, wider: dropping,
	}, {
		source:     "Mastercard/terraform-provider-restapi/issues/279",
		attributes: attributes{"force_new": fixedList}, crud: storesPlan, config: `"force_new": ["tern4"]`, stores: `"force_new": null`, imported: true,
		shows: replacement, twin: change{drift: `"force_new": ["tern5"]`},
		path: "force_new", right: notReturned, wider: dropping,
	}, {
		source:     "latitudesh/terraform-provider-latitudesh/issues/105", // The API has it, and Read does not set it.
		attributes: attributes{"site": fixed}, crud: storesPlan, imported: true,
		config: `"site": "NOR4"`, stores: `"site": null`,
		shows: replacement, twin: change{drift: `"site": "NOR5"`},
	}, {
		source:     "russellcardullo/terraform-provider-pingdom/issues/31", // Read does not set it.
		attributes: attributes{"kind": fixed}, crud: storesPlan, config: `"kind": "probe4"`, stores: `"kind": null`, imported: true,
		shows: replacement, twin: change{drift: `"kind": "probe6"`},
	}, {
		source:     "hashicorp/terraform-provider-random/issues/303",
		attributes: attributes{"keepers": fixedMap}, config: `"keepers": {"slot4": null}`, oldState: `"keepers": {}`, drift: `"keepers": {}`,
		shows: replacement, twin: change{drift: `"keepers": {"slot4": "tern4"}`},
		path: "keepers", right: emptyIsNull, wider: dropping,
	}, {
		source:     "terraform-lxd/terraform-provider-lxd/pull/385",
		attributes: attributes{"target": fixed}, oldState: `"target": "nowhere4"`, drift: `"target": "nowhere4"`,
		shows: replacement, twin: change{drift: `"target": "node4"`},
		path: "target", right: []line{defaultsTo(types.StringValue("nowhere4"))}, wider: filling,
	}, {
		source: "dmacvicar/terraform-provider-libvirt/issues/657", inferred: "the new attribute has a default, and is not read",
		attributes: attributes{"fw_cfg_name": defaulted("opt/tern4", replaces...)}, oldState: `"fw_cfg_name": null`, drift: `"fw_cfg_name": null`,
		shows: replacement, twin: change{drift: `"fw_cfg_name": "opt/tern5"`},
		path: "fw_cfg_name", right: []line{defaultsTo(types.StringValue("opt/tern4")), notReturned[0]}, wider: dropping,
	},
}

// A model has a Go pointer or slice for a Computed attribute.
type model[Part any] struct {
	ID   types.String `tfsdk:"id"`
	Name types.String `tfsdk:"name"`
	Part Part         `tfsdk:"part"`
}

type part struct {
	Label types.String `tfsdk:"label"`
}
