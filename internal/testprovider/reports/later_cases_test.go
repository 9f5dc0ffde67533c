package reports

import (
	"context"
	"math"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// A second set, found and labelled apart from the first and in the same way.
// The values are made up, and the labels are model-labelled.
var laterReports = []report{
	// An inconsistent result after Create.
	{
		source:     "NaverCloudPlatform/terraform-provider-ncloud/issues/557",
		attributes: attributes{"add_ons": list}, config: `"add_ons": []`, stores: `"add_ons": null`,
		shows: inconsistentCreate, twin: change{stores: `"add_ons": ["WREN6"]`},
		path: "add_ons", right: emptyIsNull, wider: dropping,
	}, {
		source: "Juniper/terraform-provider-mist/issues/155", inferred: "only its first error, and in Create",
		attributes: attributes{"band": nested(attributes{"power": number, "channels": schema.ListAttribute{Optional: true, ElementType: types.Int64Type}})},
		config:     `"band": {"power": 8, "channels": []}`, stores: `"band": {"channels": null}`,
		shows: inconsistentCreate, twin: change{drift: `"band": {"channels": [36]}`},
		path: "band.channels", right: emptyIsNull, wider: dropping,
	}, {
		source: "incident-io/terraform-provider-incident/issues/486", inferred: "all parts of the object are null",
		attributes: attributes{"incident": nested(attributes{"enabled": flag, "template": nested(attributes{"mode": optional, "fields": set})})},
		config:     `"incident": {"enabled": false}`, stores: `"incident": {"template": {}}`,
		shows: inconsistentCreate, twin: change{drift: `"incident": {"template": {"mode": "drill6"}}`},
		path: "incident.template", right: emptyIsNull, wider: filling,
	}, {
		source: "ncecere/terraform-provider-litellm/pull/46", inferred: "the added keys are all null",
		attributes: attributes{"params": text},
		config:     `"params": "{\"guard\":\"wren6\"}"`, stores: `"params": "{\"api_base\":null,\"guard\":\"wren6\",\"region\":null}"`,
		shows: inconsistentCreate, twin: change{stores: `"params": "{\"api_base\":null,\"guard\":null,\"region\":null}"`},
		path: "params", right: []line{inJSON("NullIsAbsent(", equiv.NullIsAbsent()), inJSON("ServerAddsKeys(", equiv.ServerAddsKeys("/*"))}, wider: anyJSON,
	}, {
		source: "SigNoz/terraform-provider-signoz/issues/147", inferred: "the API leaves out a zero",
		attributes: attributes{"queries": listOf(attributes{"spec": nested(attributes{"metric": text, "step_interval": optional})})},
		config:     `"queries": [{"spec": {"metric": "wren6", "step_interval": "0"}}]`, stores: `"queries": [{"spec": {"metric": "wren6"}}]`,
		shows: inconsistentCreate, twin: change{stores: `"queries": [{"spec": {"metric": "wren6", "step_interval": "60"}}]`},
		path: "queries[*].spec.step_interval", right: []line{defaultsTo(types.StringValue("0"))}, wider: dropping,
	}, {
		source: "ClickHouse/terraform-provider-clickhouse/issues/611", inferred: "the API leaves out a false",
		attributes: attributes{"entries": setOf(attributes{"label": text, "idle_scaling": flag})},
		config:     `"entries": [{"label": "wren6", "idle_scaling": false}]`, stores: `"entries": [{"label": "wren6"}]`,
		shows: inconsistentCreate, twin: change{stores: `"entries": [{"label": "wren6", "idle_scaling": true}]`},
		path: "entries[*].idle_scaling", right: []line{defaultsTo(types.BoolValue(false))}, wider: dropping,
	}, {
		source:     "hashicorp/terraform-plugin-framework/issues/979",
		attributes: attributes{"title": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: pinned.PlanModifiers}},
		config:     `"title": "wren6"`, stores: `"title": null`,
		shows: inconsistentCreate, twin: change{stores: `"title": "wren7"`},
		path: "title", right: notReturned, wider: dropping,
	}, {
		source: "Juniper/terraform-provider-apstra/issues/170", inferred: "lag",
		attributes: attributes{"subnet": chosen, "gateway": chosen},
		config:     `"subnet": "10.66.13.0/24", "gateway": "10.66.13.254"`, echoes: `"subnet": null, "gateway": null`,
		shows: inconsistentCreate, twin: change{stores: `"subnet": "10.66.14.0/24", "gateway": "10.66.14.254"`},
		right: readAfterWrite,
	}, {
		source: "DataDog/terraform-provider-datadog/issues/2119", inferred: "the provider does not send it",
		attributes: attributes{"custom_metrics": flag}, config: `"custom_metrics": true`, stores: `"custom_metrics": false`,
		shows: inconsistentCreate, twin: change{drift: `"custom_metrics": false`},
	},

	// An inconsistent result after Update.
	{
		source: "PrefectHQ/terraform-provider-prefect/issues/559", inferred: "the API does not return it",
		attributes: attributes{"billing_email": optional}, edit: `"billing_email": "pay6@wren.test"`, updates: `"billing_email": null`,
		shows: inconsistentUpdate, twin: change{stores: `"billing_email": "pay7@wren.test"`},
		path: "billing_email", right: notReturned, wider: dropping,
	}, {
		source: "alexklibisz/terraform-provider-terrifi/issues/130", inferred: "the API always has a schedule",
		blocks: blocks{"schedule": schema.SingleNestedBlock{Attributes: attributes{"mode": optional, "date": optional}}},
		drift:  `"schedule": {"mode": "ALLDAY6", "date": "2031-07-02"}`, updates: `"schedule": {"mode": "ALLDAY6", "date": "2031-07-02"}`,
		shows: inconsistentUpdate, twin: change{drift: `"schedule": {"mode": "ONCE6", "date": "2031-08-09"}`},
		path: "schedule", right: onlyConfigured, wider: filling,
	}, {
		source:     "alexklibisz/terraform-provider-terrifi/issues/165",
		attributes: attributes{"note": optional}, imported: true, drift: `"note": "by hand 6"`, updates: `"note": "by hand 6"`,
		shows: inconsistentUpdate, twin: change{drift: `"name": "kestrel8"`},
		path: "note", right: onlyConfigured, wider: filling,
	}, {
		source:     "akuity/terraform-provider-akp/issues/348",
		attributes: attributes{"manifests": dictionary},
		drift:      `"manifests": {"wren.test/v1/Project/base6": "kind6"}`, updates: `"manifests": {"wren.test/v1/Project/base6": "kind6"}`,
		shows: inconsistentUpdate, twin: change{drift: `"manifests": {"wren.test/v1/App/rogue6": "kind7"}`},
		path: "manifests", right: []line{addsKeys("wren.test/v1/Project/*"), onlyConfigured[0]}, wider: filling,
	}, {
		source: "incident-io/terraform-provider-incident/issues/205", inferred: "the API pads the list with an empty element",
		attributes: attributes{"bindings": listOf(attributes{"literal": optional})},
		config:     `"bindings": [{"literal": "wren6"}]`, edit: `"name": "kestrel8"`, updates: `"bindings": [{"literal": "wren6"}, {}]`,
		shows: inconsistentUpdate, twin: change{stores: `"bindings": [{"literal": "wren6"}, {"literal": "wren7"}]`},
		path: "bindings", right: []line{{"ServerAddsElements", semequal.ServerAddsElements(func(binding types.Object) bool {
			return !binding.IsNull() && binding.Attributes()["literal"].IsNull()
		})}},
	}, {
		source: "elastic/terraform-provider-ec/issues/601", inferred: "the roles are planned from state, and a new tier takes one over",
		attributes: attributes{"master_zones": number, "roles": schema.SetAttribute{
			Computed: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{setplanmodifier.UseStateForUnknown()},
		}},
		edit: `"master_zones": 3`, fills: `"roles": ["lead6", "store6"]`, updates: `"roles": ["store6"]`,
		unpinned: attributes{"roles": outputSet},
		shows:    inconsistentUpdate, twin: change{stores: `"master_zones": 1`},
		path: "roles", right: changesWith("master_zones"), wider: []string{"ChangesWith("},
	}, {
		source: "zitadel/terraform-provider-zitadel/issues/464", inferred: "the error that the framework gives for it",
		attributes: attributes{"key_id": text}, config: `"key_id": "key-6601"`, edit: `"key_id": "key-6602"`,
		fills: `"id": "org6:key-6601"`, updates: `"id": "org6:key-6602"`, unpinned: attributes{"id": output},
		shows: inconsistentUpdate, twin: change{stores: `"key_id": "key-6603"`},
		path: "id", right: changesWith("key_id"), wider: []string{"ChangesWith("},
	}, {
		source:     "batonogov/terraform-provider-threexui/issues/202", // A counter moves by itself, so the modifier must go.
		attributes: attributes{"traffic": schema.Int64Attribute{Computed: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.UseStateForUnknown()}}},
		edit:       `"name": "kestrel8"`, fills: `"traffic": 6601200`, updates: `"traffic": 6601977`,
		shows: inconsistentUpdate, twin: change{stores: `"name": "kestrel9"`},
	}, {
		source: "ubiquiti-community/terraform-provider-unifi/issues/324", inferred: "it is planned from state, and any update may set it",
		attributes: attributes{"action": text, "source": nested(attributes{"zone": text, "target_type": pinned})},
		config:     `"action": "PASS6", "source": {"zone": "wren6"}`, edit: `"action": "DENY6"`,
		fills: `"source": {"target_type": ""}`, updates: `"source": {"target_type": "EXACT6"}`,
		shows: inconsistentUpdate, twin: change{stores: `"action": "PASS6"`},
	},

	// A value that is left unknown.
	{
		source:     "hashicorp/terraform-provider-awscc/issues/799",
		attributes: attributes{"locales": setOf(attributes{"locale": text, "intents": setOf(attributes{"intent": text, "parent": chosen})})}, crud: storesPlan,
		config: `"locales": [{"locale": "wr_EN", "intents": [{"intent": "wren6"}]}]`,
		shows:  unknownAfterCreate, twin: change{stores: `"name": "kestrel8"`},
		right: eitherFills,
	}, {
		source:     "hashicorp/terraform-provider-awscc/issues/960",
		attributes: attributes{"containers": setOf(attributes{"image": text, "hostname": chosen})}, crud: storesPlan,
		config: `"containers": [{"image": "wren6"}]`,
		shows:  unknownAfterCreate, twin: change{stores: `"containers": [{"image": "wren7"}]`},
		right: eitherFills,
	}, {
		source: "dell/terraform-provider-ome/pull/37", inferred: "the API has no value for it",
		attributes: attributes{"service_tag": chosen}, crud: storesPlan,
		shows: unknownAfterCreate, twin: change{drift: `"name": "kestrel8"`},
		right: eitherFills,
	}, {
		source: "hashicorp/terraform-provider-aws/issues/49204", inferred: "a read has the values",
		attributes: attributes{"ipv4_address": chosen, "status": output}, crud: storesPlan, fills: `"ipv4_address": "10.66.0.9", "status": "ready6"`,
		shows: unknownAfterCreate, twin: change{stores: `"name": "kestrel8"`},
		right: readAfterWrite, wider: []string{"UnknownAsNull("},
	}, {
		source: "hashicorp/terraform-provider-aws/issues/45000", inferred: "it is in Update, and a read has the time",
		attributes: attributes{"last_modified": output}, crud: updateStoresPlan, edit: `"name": "kestrel8"`,
		fills: `"last_modified": "2031-06-01T08:00:00Z"`, updates: `"last_modified": "2031-06-02T09:30:00Z"`,
		shows: unknownAfterUpdate, twin: change{stores: `"name": "kestrel9"`},
		right: readAfterWrite, wider: []string{"UnknownAsNull("},
	}, {
		source: "timescale/terraform-provider-timescale/issues/208", inferred: "state lacks the password, which no read has",
		attributes: attributes{"memory_gb": number, "password": schema.StringAttribute{Computed: true, Sensitive: true}}, crud: updateStoresPlan,
		config: `"memory_gb": 32`, edit: `"memory_gb": 16`,
		shows: unknownAfterUpdate, twin: change{stores: `"memory_gb": 24`},
		path: "password", right: staysNull,
	}, {
		source: "fivetran/terraform-provider-fivetran/issues/559", inferred: "the API has no value for it",
		attributes: attributes{"networking": chosen, "run_tests": flag}, crud: updateStoresPlan, edit: `"run_tests": true`,
		shows: unknownAfterUpdate, twin: change{stores: `"run_tests": false`},
		path: "networking", right: staysNull,
	}, {
		source: "juju/terraform-provider-juju/issues/726", inferred: "the API has no value for it",
		attributes: attributes{"machines": outputSet, "trust": flag}, crud: updateStoresPlan, imported: true, edit: `"trust": true`,
		shows: unknownAfterUpdate, twin: change{stores: `"trust": false`},
		path: "machines", right: staysNull,
	}, {
		source:     "change-engine/terraform-provider-slack-app/pull/136",
		attributes: attributes{"authorize_url": output}, crud: updateStoresPlan, imported: true, edit: `"name": "kestrel8"`,
		shows: unknownAfterUpdate, twin: change{stores: `"name": "kestrel9"`},
		path: "authorize_url", right: staysNull,
	},

	// "Value Conversion Error" on an unknown that is configured, or an invalid plan.
	// A validator that failed would stop the whole configuration, so each fails in ModifyPlan.
	{
		source: "stackitcloud/terraform-provider-stackit/issues/126", inferred: "it fails in ModifyPlan",
		attributes: attributes{"extensions": nested(attributes{"label": optional})}, unknown: "extensions", modifyPlan: readsAs[*part]("extensions"),
		shows: conversionInPlan, twin: change{drift: `"extensions": {"label": "wren6"}`},
	}, {
		source: "CrowdStrike/terraform-provider-crowdstrike/issues/47", inferred: "it fails in ModifyPlan, on the whole set",
		attributes: attributes{"host_groups": set}, unknown: "host_groups", modifyPlan: readsAs[[]string]("host_groups"),
		shows: conversionInPlan, twin: change{drift: `"host_groups": ["wren6"]`},
	}, {
		source: "CrowdStrike/terraform-provider-crowdstrike/issues/136", inferred: "it fails in ModifyPlan",
		attributes: attributes{"time_blocks": setOf(attributes{"label": text})}, unknown: "time_blocks", modifyPlan: readsAs[[]part]("time_blocks"),
		shows: conversionInPlan, twin: change{stores: `"time_blocks": [{"label": "wren6"}]`},
	}, {
		source: "SAP/terraform-provider-btp/issues/1187", inferred: "it fails in ModifyPlan, on the whole map",
		attributes: attributes{"labels": dictionary}, unknown: "labels", modifyPlan: readsAs[map[string]string]("labels"),
		shows: conversionInPlan, twin: change{drift: `"labels": {"unit6": "wren6"}`},
	}, {
		source:     "hashicorp/terraform/issues/35689", // The provider plans an empty list over an unknown.
		attributes: attributes{"members": list}, unknown: "members", modifyPlan: plansAs("members", types.ListValueMust(types.StringType, nil)),
		shows: invalidPlan, twin: change{drift: `"members": ["wren6"]`},
	}, {
		source:     "buildkite/terraform-provider-buildkite/issues/903", // The provider plans an unknown over the user's value.
		attributes: attributes{"slug": chosen}, config: `"slug": "wren6"`, unknown: "name", modifyPlan: plansAs("slug", types.StringUnknown()),
		shows: invalidPlan, twin: change{stores: `"slug": "kestrel7"`},
	}, {
		source:     "cloudflare/terraform-provider-cloudflare/issues/2258", // The provider plans a value that is not Computed.
		attributes: attributes{"apps_domain": optional}, unknown: "name", modifyPlan: plansAs("apps_domain", types.StringValue("")),
		shows: invalidPlan, twin: change{drift: `"apps_domain": "wren.test"`},
	},

	// No object after Create.
	{
		source: "IBM-Cloud/terraform-provider-ibm/issues/3573",
		crud:   readsBack, lag: 1, shows: absentAfterCreate, twin: change{drift: `"name": "kestrel8"`},
		right: readAfterWrite,
	}, {
		source: "launchdarkly/terraform-provider-launchdarkly/issues/31", inferred: "lag, since it fails only now and then",
		crud: readsBack, lag: 1, shows: absentAfterCreate, twin: change{stores: `"name": "kestrel8"`},
		right: readAfterWrite,
	}, {
		source: "hashicorp/terraform-provider-aws/issues/11611", inferred: "lag",
		crud: readsBack, lag: 2, shows: absentAfterCreate, twin: change{drift: `"name": "kestrel8"`},
		right: readAfterWrite,
	}, {
		source: "terraform-coop/terraform-provider-foreman/issues/163", // Create makes nothing.
		crud:   readsBack, lag: math.MaxInt, shows: absentAfterCreate, twin: change{stores: `"name": "kestrel8"`},
	}, {
		source: "ncecere/terraform-provider-litellm/issues/30", // The API silently drops an object with a wrong setting.
		crud:   readsBack, lag: math.MaxInt, shows: absentAfterCreate, twin: change{drift: `"name": "kestrel8"`},
	},

	// A diff or a replacement in every plan.
	{
		source:     "phillbaker/terraform-provider-elasticsearch/issues/167",
		attributes: attributes{"body": text}, crud: storesPlan, config: `"body": "{\"triggers\":[{\"label\":\"wren6\"}]}"`,
		stores: `"body": "{\"triggers\":[{\"id\":\"aJ6601\",\"label\":\"wren6\"}],\"user\":{\"roles\":[]}}"`,
		shows:  diff, twin: change{drift: `"body": "{\"triggers\":[{\"label\":\"wren6\"},{\"label\":\"wren7\"}]}"`},
		path: "body", right: addedToJSON("/triggers/*/id", "/user"), wider: anyJSON,
	}, {
		source: "DataDog/terraform-provider-datadog/issues/1848", inferred: "only the first key of its diff",
		attributes: attributes{"dashboard": text}, crud: storesPlan,
		config: `"dashboard": "{\n  \"title\": \"wren6\",\n  \"widgets\": []\n}\n"`,
		stores: `"dashboard": "{\"is_read_only\":false,\"title\":\"wren6\",\"widgets\":[]}"`,
		shows:  diff, twin: change{drift: `"dashboard": "{\"is_read_only\":true,\"title\":\"wren6\",\"widgets\":[]}"`},
		path: "dashboard", wider: anyJSON,
		right: append(addedToJSON("/is_read_only"), inJSON("DefaultAt(", equiv.DefaultAt("/is_read_only", "false"))),
	}, {
		source:     "hashicorp/terraform-provider-aws/issues/34417",
		attributes: attributes{"configuration": optional}, crud: storesPlan, config: `"configuration": "{\"alerting\":{\"on\":true}}"`,
		stores: `"configuration": "{\"plugins\":{\"admin\":false},\"alerting\":{\"on\":true}}"`,
		shows:  diff, twin: change{drift: `"configuration": "{\"alerting\":{\"on\":false}}"`},
		path: "configuration", wider: anyJSON,
		right: append(addedToJSON("/plugins"), inJSON("DefaultAt(", equiv.DefaultAt("/plugins", `{"admin":false}`))),
	}, {
		source: "airbytehq/terraform-provider-airbyte/issues/224", inferred: "only its second fault, and the mask is of asterisks",
		attributes: attributes{"configuration": secret}, crud: storesPlan,
		config: `"configuration": "{\"api_key\":\"tok-6601\"}"`, stores: `"configuration": "{\"api_key\":\"**********\"}"`,
		shows: diff, twin: change{drift: `"configuration": "{\"api_key\":\"tok-6602\"}"`},
		path: "configuration", wider: anyJSON,
		right: []line{inJSON("RuleAt(", equiv.RuleAt("/api_key", equiv.Masked())), inJSON("IgnorePaths(", equiv.IgnorePaths("/api_key"))},
	}, {
		source: "IBM-Cloud/terraform-provider-ibm/issues/6877",
		blocks: blocks{"ruleset": block(attributes{"phase": optional, "version": optional}, blocks{"rule": block(attributes{"expression": text, "ref": optional}, nil)})},
		crud:   storesPlan, config: `"ruleset": [{"rule": [{"expression": "wren6"}]}]`,
		stores: `"ruleset": [{"phase": "edge6", "version": "3", "rule": [{"expression": "wren6", "ref": "9c6601"}]}]`,
		shows:  diff, twin: change{drift: `"ruleset": [{"rule": [{"expression": "wren6"}, {"expression": "wren7"}]}]`},
		path: "ruleset", right: onlyConfigured, wider: filling,
	}, {
		source: "deploymenttheory/terraform-provider-jamfpro/issues/1112", inferred: "only one of its four attributes",
		attributes: attributes{"app_id": text, "external_url": optional}, crud: storesPlan,
		config: `"app_id": "6601"`, stores: `"external_url": "https://apps.wren.test/id6601"`,
		shows: diff, twin: change{drift: `"external_url": "https://other.wren.test/"`},
		path: "external_url", right: onlyConfigured, wider: filling,
	}, {
		source:     "hashicorp/terraform/pull/3440",
		attributes: attributes{"admin_state_up": flag}, crud: storesPlan, stores: `"admin_state_up": true`,
		shows: diff, twin: change{drift: `"admin_state_up": false`},
		path: "admin_state_up", right: []line{defaultsTo(types.BoolValue(true))}, wider: filling,
	}, {
		source:     "Azure/Azure-Landing-Zones/issues/2879",
		attributes: attributes{"location": fixed}, crud: storesPlan, stores: `"location": "world6"`,
		shows: replacement, twin: change{drift: `"location": "north6"`},
		path: "location", right: []line{defaultsTo(types.StringValue("world6"))}, wider: filling,
	}, {
		source: "grafana/terraform-provider-grafana/issues/2540", inferred: "the API leaves out the word for no compression",
		blocks: blocks{"http": block(attributes{"method": text, "compression": optional}, nil)}, crud: storesPlan,
		config: `"http": [{"method": "GET", "compression": "none6"}]`, stores: `"http": [{"method": "GET"}]`,
		shows: diff, twin: change{drift: `"http": [{"method": "GET", "compression": "zip6"}]`},
		path: "http[*].compression", right: []line{defaultsTo(types.StringValue("none6"))}, wider: dropping,
	}, {
		source:     "netbirdio/terraform-provider-netbird/pull/181",
		attributes: attributes{"budget": chosenObject(attributes{"enabled": flag, "cap": number})}, stores: `"budget": {"enabled": false, "cap": 0}`,
		shows: diff, twin: change{drift: `"name": "kestrel8"`},
		path: "budget", right: []line{keepWhenUnset, stable[0]},
	}, {
		source: "cloudflare/terraform-provider-cloudflare/issues/5517", inferred: "a part's default sets off the diff",
		attributes: attributes{"modified_on": output, "settings": chosenObject(attributes{
			"flatten": schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(false)},
		})},
		fills: `"modified_on": "2031-06-01T08:00:00Z"`, stores: `"settings": {}`,
		shows: diff, twin: change{drift: `"name": "kestrel8"`},
		path: "settings", right: []line{keepWhenUnset, stable[0]},
	}, {
		source: "cloudflare/terraform-provider-cloudflare/pull/6030", inferred: "only its first fault",
		attributes: attributes{"content": text}, crud: storesPlan, config: `"content": "Edge6.Wren.test"`, stores: `"content": "edge6.wren.test"`,
		shows: diff, twin: change{drift: `"content": "edge7.wren.test"`},
		path: "content", right: []line{by("Fold()", equiv.Fold()), by("DNSName()", equiv.DNSName())}, wider: anyName,
	}, {
		source: "hashicorp/terraform-provider-google/issues/23717", inferred: "a short name is answered in full, as its author suspects",
		attributes: attributes{"project": text, "service": optional}, crud: storesPlan,
		config: `"project": "wren6", "service": "hook6"`, stores: `"service": "projects/wren6/services/hook6"`,
		shows: diff, twin: change{drift: `"service": "projects/wren6/services/hook7"`},
		path: "service", wider: []string{"Prefix("},
		right: []line{by("ResourceName(", equiv.ResourceName()), {"Qualified(", semequal.Qualified("projects/{project}/services/{}")}},
	}, {
		source:     "fortinetdev/terraform-provider-fortios/issues/277",
		attributes: attributes{"allow_access": optional}, crud: storesPlan,
		config: `"allow_access": "shell6 echo6 web6"`, stores: `"allow_access": "echo6 web6 shell6"`,
		shows: diff, twin: change{drift: `"allow_access": "echo6 web6"`},
		path: "allow_access", wider: []string{"equiv.Separated("},
		right: []line{
			{"equiv.AnyOrder(", semequal.By(equiv.Separated(" ", equiv.AnyOrder()))},
			{"equiv.AsSet(", semequal.By(equiv.Separated(" ", equiv.AsSet()))},
		},
	}, {
		source: "fortinetdev/terraform-provider-fortios/issues/6", inferred: "only one of its two attributes, which this kind does not use",
		attributes: attributes{"kind": text, "subnet": optional, "start_ip": defaulted("0.0.0.0")}, crud: storesPlan,
		config: `"kind": "mask6", "subnet": "10.66.1.0 255.255.255.0"`, stores: `"start_ip": "10.66.1.0"`,
		shows: diff, twin: change{drift: `"subnet": "10.66.2.0 255.255.255.0"`},
		path: "start_ip", right: []line{{"IgnoredWhen(", semequal.IgnoredWhen(path.MatchRoot("kind"), types.StringValue("mask6"))}},
	}, {
		source:     "terraform-routeros/terraform-provider-routeros/issues/544", //nolint:misspell // It is the name of the product.
		attributes: attributes{"policy": set}, crud: storesPlan,
		config: `"policy": ["look6", "call6"]`, stores: `"policy": ["look6", "call6", "!boot6", "!edit6"]`,
		shows: diff, twin: change{drift: `"policy": ["look6", "call6", "edit6"]`},
		path: "policy", right: []line{{"ServerAddsElements", semequal.ServerAddsElements(func(right types.String) bool {
			return strings.HasPrefix(right.ValueString(), "!")
		})}},
	}, {
		source:     "scaleway/terraform-provider-scaleway/issues/2800",
		attributes: attributes{"user_data": dictionary}, crud: storesPlan,
		config: `"user_data": {"motto6": "wren6"}`, stores: `"user_data": {"host-prints6": "9c6601"}`,
		shows: diff, twin: change{drift: `"user_data": {"rogue6": "wren7"}`},
		path: "user_data", right: []line{addsKeys("host-prints6")}, wider: filling,
	}, {
		source: "cisco-open/terraform-provider-meraki/issues/310", inferred: "Read gives null",
		attributes: attributes{"networks": listOf(attributes{"network_id": text})}, crud: storesPlan, config: `"networks": []`, stores: `"networks": null`,
		shows: diff, twin: change{drift: `"networks": [{"network_id": "N_6601"}]`},
		path: "networks", right: emptyIsNull, wider: dropping,
	}, {
		source: "newrelic/terraform-provider-newrelic/pull/2029",
		blocks: blocks{"enrichments": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes{"query": optional}}}},
		crud:   storesPlan, stores: `"enrichments": [{}]`,
		shows: diff, twin: change{drift: `"enrichments": [{"query": "wren6"}]`},
		path: "enrichments", right: emptyIsNull, wider: filling,
	}, {
		source: "GoogleCloudPlatform/cloud-foundation-fabric/issues/1176",
		blocks: blocks{"spec": block(attributes{"resources": list}, nil)}, crud: storesPlan, config: `"spec": [{"resources": []}]`, stores: `"spec": []`,
		shows: diff, twin: change{drift: `"spec": [{"resources": ["projects/6601"]}]`},
		path: "spec", right: emptyIsNull, wider: dropping,
	}, {
		source:     "buildkite/terraform-provider-buildkite/pull/1259", // Writes answer with "", and reads with null.
		attributes: attributes{"settings": nested(attributes{"trigger": optional, "match_mode": chosen})}, feeds: "settings",
		config: `"settings": {"trigger": "wren6"}`, echoes: `"settings": {"match_mode": ""}`,
		shows: dependentReplaced, twin: change{drift: `"settings": {"trigger": "wren7"}`},
		path: "settings.match_mode", right: emptyIsNull, wider: dropping,
	}, {
		source: "PagerDuty/terraform-provider-pagerduty/issues/862", inferred: "the password is not returned",
		attributes: attributes{"password": secret}, crud: storesPlan, config: `"password": "pw-6601"`, stores: `"password": null`,
		shows: diff, twin: change{drift: `"password": "pw-6602"`},
		path: "password", right: notReturned, wider: dropping,
	}, {
		source: "hashicorp/terraform-provider-azurerm/issues/7298", inferred: "the secret comes back empty",
		attributes: attributes{"client_id": text, "client_secret": schema.StringAttribute{Required: true, Sensitive: true}}, crud: storesPlan,
		config: `"client_id": "app-6601", "client_secret": "pw-6601"`, stores: `"client_secret": ""`,
		shows: diff, twin: change{drift: `"client_id": "app-6602"`},
		path: "client_secret", right: notReturned, wider: dropping,
	}, {
		source: "auth0/terraform-provider-auth0/issues/1098", inferred: "only its credentials, which are not returned, as its author suspects",
		attributes: attributes{"setup": schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType}}, crud: storesPlan,
		config: `"setup": {"client6": "app-6601", "secret6": "pw-6601"}`, stores: `"setup": null`,
		shows: diff, twin: change{drift: `"setup": {"client6": "app-6602"}`},
		path: "setup", right: notReturned, wider: dropping,
	}, {
		source: "vmware/terraform-provider-nsxt/issues/129", inferred: "the API does not return it for such a router",
		attributes: attributes{"failover_mode": defaulted("EAGER6")}, crud: storesPlan, stores: `"failover_mode": ""`,
		shows: diff, twin: change{drift: `"failover_mode": "LAZY6"`},
		path: "failover_mode", right: notReturned, wider: dropping,
	}, {
		source: "scylladb/terraform-provider-scylladbcloud/issues/141", inferred: "it has a default, and the API does not return it",
		attributes: attributes{"write_isolation": defaulted("only_rmw6", replaces...)}, crud: storesPlan, stores: `"write_isolation": null`,
		shows: replacement, twin: change{drift: `"write_isolation": "strict6"`},
		path: "write_isolation", right: []line{notReturned[0], defaultsTo(types.StringValue("only_rmw6"))}, wider: dropping,
	}, {
		source:     "lord-kyron/terraform-provider-phpipam/issues/95", // It should not be Computed, for which SDKv2 plans an unknown.
		attributes: attributes{"custom_fields": schema.MapAttribute{Optional: true, Computed: true, ElementType: types.StringType}},
		modifyPlan: plansAs("custom_fields", types.MapUnknown(types.StringType)), stores: `"custom_fields": null`,
		shows: diff, twin: change{drift: `"name": "kestrel8"`},
	}, {
		source:     "hashicorp/terraform-provider-vault/issues/51", // The API reads back in another shape than it takes.
		attributes: attributes{"data_json": text}, crud: storesPlan,
		config: `"data_json": "{\"url\":\"db6.wren.test\"}"`, stores: `"data_json": "{\"details\":{\"url\":\"db6.wren.test\"}}"`,
		shows: diff, twin: change{drift: `"data_json": "{\"url\":\"db7.wren.test\"}"`},
	}, {
		source: "yandex-cloud/terraform-provider-yandex/issues/503", // The API lists no permission for a database's owner.
		blocks: blocks{"permission": block(attributes{"database": text}, nil)}, crud: storesPlan,
		config: `"permission": [{"database": "wren6"}]`, stores: `"permission": []`,
		shows: diff, twin: change{drift: `"permission": []`},
	}, {
		source: "cloudflare/terraform-provider-cloudflare/issues/3428", inferred: "Read keeps only the headers that are enabled",
		blocks: blocks{"header": block(attributes{"header_id": text, "enabled": flag}, nil)}, crud: storesPlan,
		config: `"header": [{"header_id": "add_ip6", "enabled": false}]`, stores: `"header": []`,
		shows: diff, twin: change{drift: `"header": [{"header_id": "add_ip6", "enabled": true}]`},
	}, {
		source:     "harness/terraform-provider-harness/issues/975", // It needs RequiresReplace.
		attributes: attributes{"identifier": text}, crud: storesPlan,
		config: `"identifier": "wren6"`, edit: `"identifier": "wren7"`, updates: `"identifier": "wren6"`,
		shows: diffAfterUpdate, twin: change{drift: `"identifier": "wren8"`},
	},

	// An edit that plans too much.
	{
		source:     "batonogov/terraform-provider-threexui/issues/297",
		attributes: attributes{"comment": optional, "client_id": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: replaces}},
		config:     `"comment": "wren6"`, edit: `"comment": "wren7"`, fills: `"client_id": "cl-6601"`,
		shows: replacement, twin: change{drift: `"comment": "wren8", "client_id": "cl-6602"`},
		path: "client_id", right: stable,
	}, {
		source:     "airbytehq/terraform-provider-airbyte/pull/322",
		attributes: attributes{"id": output, "manifest": text}, feeds: "id",
		config: `"manifest": "{\"stream\":\"wren6\"}"`, edit: `"manifest": "{\"stream\":\"wren7\"}"`,
		shows: dependentReplaced, twin: change{stores: `"manifest": "{\"stream\":\"wren6\"}"`},
		path: "id", right: stable,
	},

	// A replacement or a diff after an import or an upgrade.
	{
		source: "juju/terraform-provider-juju/issues/386",
		blocks: blocks{"cloud": fixedBlock(attributes{"cloud_name": text, "region": optional})}, crud: storesPlan, imported: true,
		stores: `"cloud": [{"cloud_name": "local6", "region": "north6"}]`,
		shows:  replacement, twin: change{drift: `"name": "kestrel8"`},
		path: "cloud", right: onlyConfigured, wider: filling,
	}, {
		source: "microsoft/terraform-provider-azuredevops/issues/387", inferred: "the API returns no credentials",
		blocks: blocks{"credentials": fixedBlock(attributes{"principal": text, "key": secret})}, crud: storesPlan, imported: true,
		config: `"credentials": [{"principal": "app-6601", "key": "pw-6601"}]`, stores: `"credentials": []`,
		shows: replacement, twin: change{drift: `"credentials": [{"principal": "app-6602", "key": "pw-6602"}]`},
		path: "credentials", right: notReturned, wider: dropping,
	}, {
		source: "hashicorp/terraform-provider-azuread/issues/1072", inferred: "the new release reads a value that the API fills in",
		attributes: attributes{"group_type": fixed}, crud: storesPlan, drift: `"group_type": "Universal6"`, updates: `"group_type": "Universal6"`,
		shows: replacement, twin: change{drift: `"group_type": "Mailing6"`},
		path: "group_type", right: []line{defaultsTo(types.StringValue("Universal6")), onlyConfigured[0]}, wider: filling,
	}, {
		source: "bpg/terraform-provider-proxmox/issues/1205", inferred: "the new release has another default",
		attributes: attributes{"upgrade": schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(true), PlanModifiers: replacesFlag}},
		oldState:   `"upgrade": false`, drift: `"upgrade": false`,
		shows: replacement, twin: change{drift: `"upgrade": false`},
	}, {
		source:     "PaloAltoNetworks/terraform-provider-panos/issues/271", // The id has it, and Read does not set it.
		attributes: attributes{"device_group": fixed}, crud: storesPlan, imported: true, config: `"device_group": "common6"`, stores: `"device_group": null`,
		shows: replacement, twin: change{drift: `"device_group": "branch6"`},
	}, {
		source:     "tencentcloudstack/terraform-provider-tencentcloud/issues/382", // Read could set it, and does not.
		attributes: attributes{"public_ip": schema.BoolAttribute{Optional: true, PlanModifiers: replacesFlag}}, crud: storesPlan, imported: true,
		config: `"public_ip": false`, stores: `"public_ip": null`,
		shows: replacement, twin: change{drift: `"public_ip": true`},
	}, {
		source:     "Mongey/terraform-provider-confluentcloud/issues/41", // Read does not set it.
		attributes: attributes{"description": fixed}, crud: storesPlan, imported: true, config: `"description": "wren six"`, stores: `"description": null`,
		shows: replacement, twin: change{drift: `"description": "wren seven"`},
	}, {
		source: "databricks/terraform-provider-databricks/issues/5471", inferred: "what replaces is the project's id, which Read could take from its name",
		attributes: attributes{"project_id": fixed, "full_name": pinned}, crud: updateStoresPlan, imported: true,
		config: `"project_id": "wren6"`, fills: `"full_name": "projects/wren6"`, drift: `"project_id": null`,
		shows: replacement, twin: change{drift: `"project_id": "wren7"`},
	}, {
		source:     "vast-data/terraform-provider-vastdata/issues/31", // The API has it, and the import does not set it.
		attributes: attributes{"read_only_hosts": list}, crud: storesPlan, imported: true,
		config: `"read_only_hosts": ["10.66.0.9"]`, drift: `"read_only_hosts": null`,
		shows: diff, twin: change{drift: `"read_only_hosts": []`},
	},
}

// What only this set needs.
var (
	outputSet    = schema.SetAttribute{Computed: true, ElementType: types.StringType}
	replacesFlag = []planmodifier.Bool{boolplanmodifier.RequiresReplace()}

	keepWhenUnset = line{"KeepWhenUnset()", computed.KeepWhenUnset()}
	staysNull     = []line{stable[0], unknownAsNull[0], readAfterWrite[0]}
)

func listOf(inner attributes) schema.Attribute {
	return schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}}
}

func chosenObject(inner attributes) schema.Attribute {
	return schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: inner}
}

func fixedBlock(inner attributes) schema.Block {
	return schema.ListNestedBlock{
		NestedObject:  schema.NestedBlockObject{Attributes: inner},
		PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()},
	}
}

func addsKeys(pattern string) line {
	return line{"semequal.ServerAddsKeys(", semequal.ServerAddsKeys(pattern)}
}

func inJSON(text string, option equiv.DocumentOption) line {
	return line{"equiv." + text, semequal.By(equiv.JSON(option))}
}

func addedToJSON(paths ...string) []line {
	return []line{inJSON("ServerAddsKeys(", equiv.ServerAddsKeys(paths...)), inJSON("IgnorePaths(", equiv.IgnorePaths(paths...))}
}

// readsAs is a ModifyPlan that reads an attribute into a type which cannot hold an unknown.
func readsAs[T any](name string) func(context.Context, *resource.ModifyPlanResponse) {
	return func(ctx context.Context, resp *resource.ModifyPlanResponse) {
		resp.Diagnostics.Append(resp.Plan.GetAttribute(ctx, path.Root(name), new(T))...)
	}
}

// plansAs is a ModifyPlan that plans a value whatever is configured. It leaves a destroy alone.
// Where that plan is invalid, the case has an unknown, which keeps it out of the applies.
func plansAs(name string, value attr.Value) func(context.Context, *resource.ModifyPlanResponse) {
	return func(ctx context.Context, resp *resource.ModifyPlanResponse) {
		if !resp.Plan.Raw.IsNull() {
			resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root(name), value)...)
		}
	}
}
