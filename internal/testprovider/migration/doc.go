// Package migration opens state that a provider on SDKv2 has written, with the same
// resource on the framework, where attribute rules take the place of its DiffSuppressFuncs.
package migration
