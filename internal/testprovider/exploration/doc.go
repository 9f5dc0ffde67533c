// Package exploration tests providertest's explorer and tables against a real terraform or tofu.
package exploration
