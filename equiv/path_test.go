package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestPath(t *testing.T) { run(t, pathSuites) }

var pathSuites = declare(
	suite{
		name: "Path", rule: equiv.Path(),
		equal: [][]string{{"/a/./b//c/", "/a/b/c", "a/b/c", "/a/B/c", "//a/b/c", "/a/b/x/../c", `/a\b/c`}, {"./", ".", "", "/"}, {"/", "//", ""}, {"C:/", "C:/./", "C:"}},
	},
	suite{
		name: "Path with options", rule: equiv.Path(equiv.OptionalLeadingSlash(), equiv.Backslashes(), equiv.FoldSegments("Users")),
		equal: [][]string{{`\USERS\Jo`, "users/Jo/", "users/jo"}},
	},
)
