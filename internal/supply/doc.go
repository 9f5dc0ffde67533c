// Package supply runs computed.FromProvider, FromProviderData, Merged and From.
//
// Each of them gives a value to an attribute that the user leaves unset. The value goes into the
// configuration and the proposed state before the attribute rules and the framework see them
// (plan.go). So rules, replacements and unknowns treat it as if the user had written it.
//
// A [Source] says where the value comes from: the provider (setting.go), the provider and a
// sibling map (merged.go), or a func of other attributes (derived.go). Where a source gives null,
// the configuration stays unset, and an implied computed.Stable keeps what is stored.
//
// Terraform sends an apply the configuration as it is written, and a read none. answer.go
// completes both requests, and what the resource answers.
package supply
