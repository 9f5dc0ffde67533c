package soak

import "encoding/json"

// The meanings within one table are near misses of each other.

func spelled(groups ...[]any) words { return words{groups: groups} }

func (w words) optional() words {
	w.groups = append([][]any{{nil}}, w.groups...)
	return w
}

func (w words) echoing(echoes map[any]any) words {
	w.echoes = echoes
	return w
}

func (w words) wrapped() words {
	w.literal = true
	return w
}

func (w words) quietly() words {
	w.quiet = true
	return w
}

func (w words) writeOnly() words {
	w.hidden = true
	return w
}

// plain has one spelling for each meaning.
func plain(values ...any) (w words) {
	for _, value := range values {
		w.groups = append(w.groups, []any{value})
	}
	return w
}

var (
	names = spelled([]any{"web", "Web", "WEB"}, []any{"web2", "WEB2"}, []any{"strasse", "Strasse"},
		[]any{"straße", "Straße"}, []any{"db", "DB", "dB"})
	notes = spelled([]any{nil, ""}, []any{"a note"}, []any{"A note"})
	hosts = spelled([]any{"a.example.com", "A.Example.COM", "a.example.com."}, []any{"a.example.org", "a.example.org."},
		[]any{"xn--bcher-kva.example", "bücher.example"}, []any{"b.example.com", "B.example.com."})
	durations = spelled([]any{"1h30m0s", "90m", "1.5h", "5400s"}, []any{"1h30m1s", "5401s"}, []any{"1m30s", "90s"})
	networks  = spelled([]any{"2001:db8::/32", "2001:0DB8:0:0::/32"},
		[]any{"2001:db8::/33", "2001:DB8::/33"}, []any{"10.0.0.0/8"})
	commands = spelled([]any{"make all", "make all\n", "  make all\r\n"},
		[]any{"make  all", "make  all\n"}, []any{"Make all", " Make all"})
	documents = spelled(
		[]any{`{"a":1,"b":[1,2]}`, `{ "b": [1, 2], "a": 1.0 }`, "{\"a\":1e0,\r\n\"b\":[1,2]}\n"},
		[]any{`{"a":1,"b":[2,1]}`, `{"b":[2,1],"a":1}`},
		[]any{`{"a":"1","b":[1,2]}`, `{"b":[1,2],"\u0061":"1"}`},
		[]any{`{"a":9007199254740992}`, `{"a": 9007199254740992.0}`},
		[]any{`{"a":9007199254740993}`, `{"a": 9007199254740993}`})
	manifests = spelled([]any{"a: [x, z]\n", "# why\na:\n  - x\n  - z\n", `{"a":["x","z"]}`},
		[]any{"a: [z, x]\n", "a:\n- z\n- x\n"}, []any{"a: [!Ref x, z]\n"})
	policies = spelled(
		[]any{`{"Statement":[{"Effect":"Allow","Action":["s3:Get"]}]}`,
			`{"Statement":{"Action":"s3:Get","Effect":"Allow"}}`},
		[]any{`{"Statement":[{"Effect":"Deny","Action":["s3:Get"]}]}`,
			`{"Statement":{"Action":"s3:Get","Effect":"Deny"}}`},
		[]any{`{"Statement":[{"Effect":"Allow","Action":["s3:Get","s3:Put"]}]}`,
			`{"Statement":[{"Effect":"Allow","Action":["s3:Put","s3:Get"]}]}`})
	tiers = spelled([]any{"standard", "STANDARD"}, []any{"premium", "Premium"}).
		optional().echoing(map[any]any{nil: "standard"})
	switches = plain(nil, true, false)
	ports    = spelled([]any{json.Number("443"), nil}, []any{json.Number("80")}, []any{json.Number("0")})
)

var serviceFields = record{
	"region":   names,
	"config":   documents,
	"timeout":  durations,
	"manifest": manifests.optional(),
	"memory":   spelled([]any{"1Gi", "1024Mi"}, []any{"1G", "1000M"}).optional(),
	"expires": spelled([]any{"2030-01-01T00:00:00Z", "2030-01-01T01:00:00+01:00"},
		[]any{"2030-01-01T01:00:00Z"}).optional(),
	"endpoint": spelled([]any{"https://example.com/a", "HTTPS://Example.com:443/a"},
		[]any{"https://example.com/A"}).optional(),
	"version":  plain("1.2", "1.27", "1.27.3", "1.270.1").echoing(map[any]any{"1.2": "1.2.8", "1.27": "1.27.3"}),
	"password": plain(nil, "hunter2", "Hunter2").echoing(map[any]any{"hunter2": "********", "Hunter2": "********"}),
	"note":     notes,
	"tier":     tiers,
	"public":   switches,
	"policy":   policies.optional().wrapped(),
	"path":     collection{of: names},
	"zones":    collection{of: names, order: unordered},
	"labels":   labels{names, durations},
	"rules": collection{
		of:    record{"name": names, "network": networks, "port": ports, "note": notes, "tier": tiers},
		order: unordered, key: "name", id: "id",
	},
	"backends": collection{of: record{"host": hosts, "pool": names, "tier": tiers}, order: asSet, key: "host"},
}

var panelFields = record{
	"cache":    switches,
	"debug":    switches.echoing(map[any]any{false: nil}),
	"compress": switches.echoing(map[any]any{nil: true}),
	"http3":    switches.echoing(map[any]any{nil: true}),
	"motd":     commands.optional(),
	"home":     hosts.wrapped(),
}

var (
	members = spelled([]any{"jo@example.com", "Jo@Example.com"}, []any{"joe@example.com", "JOE@example.com"})
	roles   = spelled([]any{"OWNER", "roles/owner"}, []any{"WRITER", "roles/editor"})
)

var teamFields = record{
	"kind":    names,
	"timeout": durations.optional(),
	"note":    notes,
	"tier":    tiers,
	"visible": switches,
	"members": collection{of: names, order: unordered},
	"sites":   collection{of: names, order: unordered},
}

// teamImmutables are the attributes of a team that the API cannot update.
var teamImmutables = record{"kind": teamFields["kind"], "sites": teamFields["sites"]}

// vocabulary has the fields of each kind of object.
var vocabulary = map[string]record{
	"service": serviceFields,
	"panel":   panelFields,
	"vault":   vaultFields,
	"grant":   {"member": members, "role": roles},
	"item":    {"data": documents, "label": names},
	"copy":    {"catalog_id": plain("a", "b"), "sync": switches, "note": commands},
	"commit":  {"message": commands},
	"job": {
		"command": commands, "queue": names,
		"script":   plain("one\n", "one\r\n", "two\n").writeOnly(),
		"token_wo": plain(nil, "s3cret", "S3cret").writeOnly(),
	},
	"clock": {"tick": plain()},
}
