package tristates

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func TestMain(m *testing.M) { harness.Main(m, framework, sdk, schemas) }

func start(t *testing.T, served harness.Provider) (*harness.Workspace, api) {
	t.Helper()
	a := newAPI()
	return harness.New(t, served, a.Server), a
}

// setting is what a configuration says about every flag of a panel.
type setting string

const (
	on    setting = "true"
	off   setting = "false"
	unset setting = "unset"
	// absent is unset, and without the blocks.
	absent setting = "absent"
)

// hcl returns a panel that has the setting at the top and in both blocks.
func (s setting) hcl(kind, name string) string {
	var flags strings.Builder
	if s == on || s == off {
		for _, flag := range flagNames {
			fmt.Fprintf(&flags, "%s = %s\n", flag, s)
		}
	}
	if s == absent {
		return panelHCL(kind, name, "")
	}
	return panelHCL(kind, name, fmt.Sprintf("%[1]s single {\n%[1]s}\n listed {\n%[1]s}", flags.String()))
}

func panelHCL(kind, name, body string) string {
	return fmt.Sprintf("resource \"fake_%s\" %[2]q {\n name = %[2]q\n%s\n}\n", kind, name, body)
}

// stored returns what the API must hold for the setting.
func (s setting) stored() fakeapi.Document {
	flags := func() fakeapi.Document {
		if s != on && s != off {
			return fakeapi.Document{}
		}
		b := s == on
		return fakeapi.Document{
			"omitted": b,
			"falsy":   b,
			"known":   b,
			"learned": b,
			"word":    map[bool]string{true: "on", false: "off"}[b],
		}
	}
	panel := flags()
	if s != absent {
		panel["single"], panel["listed"] = flags(), flags()
	}
	return panel
}

// bodies returns "METHOD body" for each write since the last call, by "kind/name".
func (a api) bodies() map[string]string {
	bodies := map[string]string{}
	for _, write := range a.TakeWrites() {
		bodies[strings.TrimPrefix(write.Path, "/panels/")] += write.Method + " " + write.Body
	}
	return bodies
}

// learnedKeys returns the keys in the private state of a resource.
func learnedKeys(t *testing.T, instance harness.Instance) map[string]string {
	t.Helper()
	var private map[string][]byte
	if len(instance.Private) > 0 {
		require.NoError(t, json.Unmarshal(instance.Private, &private))
	}
	keys := map[string]string{}
	for key, value := range private {
		keys[key] = string(value)
	}
	return keys
}
