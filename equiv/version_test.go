package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestVersionPrefix(t *testing.T) { run(t, versionSuites) }

var versionSuites = declare(
	suite{
		name: "VersionPrefix", rule: equiv.VersionPrefix(),
		equal: [][]string{{"v1.27", "1.27", "1.28", "1.270"}},
		oneWay: [][]string{
			{"1.27", "v1.27.3-gke.100", "1.270", "1", "1.27.", "1.2"},
			{"1.27.3", "1.27.3+build.5", "1.27.3-rc.1", "1.27.3-beta2", "1.27", "1.27.4"},
			{"2.1-rocky8", "2.1.40-rocky8", "2.1.40-rocky9", "2.10-rocky8", "2.1.40", "2.1.next-rocky8"},
			{"6.x", "6.2.6", "7.0", "60.1"},
		},
		differ: [][]string{{"", ".1", "1"}, {"2.1-rc1", "2.1.4-rc1"}},
	},
	suite{name: "VersionPrefix shortened", rule: equiv.VersionPrefix(equiv.OrShortened()), oneWay: [][]string{{"6.0.5", "6.0", "6.1", "6.0.4", ""}}},
)
