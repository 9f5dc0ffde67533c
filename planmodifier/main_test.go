package planmodifier_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/slowhash"
)

var realIterations = slowhash.Iterations

// TestMain makes the slow hash quick. With the race detector, each real one takes seconds.
func TestMain(m *testing.M) {
	slowhash.Iterations = 1000
	m.Run()
}

// atRealCost is for a test that reads a stored digest, or times one. It must not be parallel.
func atRealCost(t testing.TB) {
	quick := slowhash.Iterations
	slowhash.Iterations = realIterations
	t.Cleanup(func() { slowhash.Iterations = quick })
}
