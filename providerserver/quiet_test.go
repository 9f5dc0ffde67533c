package providerserver

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyLogsThatTerraformDropsAreTurnedOff(t *testing.T) {
	const started = "TF_PLUGIN_MAGIC_COOKIE=x "
	for environment, want := range map[string]bool{
		started:                                 true,
		started + "TF_LOG= TF_LOG_PATH=":        true,
		started + "TF_LOG=OFF":                  true,
		started + "MY_TF_LOG=debug":             true,
		started + "TF_LOG=debug":                false,
		started + "TF_LOG=off TF_LOG_SDK=trace": false,
		started + "TF_LOG_PROVIDER=error":       false,
		started + "TF_LOG_SDK_FRAMEWORK=trace":  false,
		started + "TF_ACC_LOG_PATH=log":         false,
		started + "TF_TEMP_LOG_PATH=log":        false,
		"HOME=/debug/mode":                      false,
	} {
		assert.Equal(t, want, dropsLogs(strings.Fields(environment)), environment)
	}
}
