package equiv_test

import (
	"crypto/md5"
	"crypto/sha256"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestHashed(t *testing.T) {
	run(t, hashedSuites)
	assert.ErrorContains(t, equiv.Hashed(nil).Err(), "is nil")
	assert.False(t, equiv.Hashed(sha256.New).Accepts(sha256OfABC, "abc"), "only the API hashes")
}

const sha256OfABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"

var hashedSuites = declare(
	suite{
		name: "Hashed", rule: equiv.Hashed(sha256.New),
		oneWay: [][]string{
			{"abc", sha256OfABC, sha256OfABC[:62], sha256OfABC[:63] + "c", sha256OfABC + "00", "", "900150983cd24fb0d6963f7d28e17f72"},
			{"abc", "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=", "UngWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=", "YWJj"},
			{"abc", "ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0", "ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIA"},
		},
		differ: [][]string{{"abd", "abc\n", "ABC", sha256OfABC}},
	},
	suite{
		name: "Hashed after Trim", rule: equiv.Chain(equiv.Trim(), equiv.Hashed(md5.New)),
		oneWay: [][]string{{"abc\r\n", "90:01:50:98:3C:D2:4F:B0:D6:96:3F:7D:28:E1:7F:72", "90:01:50:98:3C:D2:4F:B0:D6:96:3F:7D:28:E1:7F:73"}},
	},
)
