// Package footprint tests and measures what a provider takes on by importing the library:
// a Go version, modules and bytes. The programs in testdata are one minimal provider on the
// framework's server, on ours, and on ours with one rule.
package footprint
