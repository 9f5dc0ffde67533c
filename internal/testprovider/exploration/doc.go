// Package exploration tests providertest's explorer on a real terraform or tofu.
package exploration
