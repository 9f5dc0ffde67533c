// Package manual tests the documentation: its Go snippets and its links.
package manual
