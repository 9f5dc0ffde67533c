// Package corerules holds internal/core to a real terraform or tofu.
//
// Each case is a resource type with a random schema, and random values for it. The provider
// has no logic: it records what Terraform sends, and plays back the case's plans and results.
// Each test packs all cases into one configuration, and compares what Terraform makes of them
// with what package core has foretold.
package corerules
