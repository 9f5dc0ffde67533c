// Package siblings lets the items of one resource refer to each other.
//
// Terraform reports "Cycle" when an instance of a resource refers to another
// instance of that resource, and a provider cannot change that. What it can
// offer is a new, aggregate resource which holds all the items in one map.
// Each item is called a node, and names other nodes by their keys in the map:
//
//	resource "example_teams" "all" {
//	  teams = {
//	    eng = { name = "Engineering" }
//	    web = { name = "Web", parent = "eng" }
//	  }
//	}
//
// # Two ways in
//
// With [Resource] you write only the schema and four API calls. Embed it, and
// say which attributes hold references. It deals with unknown values, the plan,
// changes made outside Terraform, and the state after a failure.
//
// [Graph] is the engine beneath, over any Go type. Use it in a resource whose
// methods you write yourself: [Graph.Validate] in ValidateConfig, [Graph.Plan]
// in ModifyPlan, and [Graph.Apply] in Create, Update and Delete.
//
// Both work on the framework's own server.
//
// # Order
//
// Removed nodes that no remaining node leads to are deleted first. Nodes are
// then written after everything that they refer to, and each other removed node
// is deleted once nothing points at it. An API that refuses dangling references
// and cycles accepts each call on the way. Calls that do not depend on each
// other run in parallel.
//
// # Failure
//
// An error or a panic stops the calls that depend on it and no others. The
// result is what exists, so the next apply carries on from there. A Create of
// several steps calls [Record] after the one that makes the object.
//
// Terraform taints a resource whose Create fails, and would replace all of its
// nodes. After "terraform untaint" the next apply makes only those that are
// missing.
package siblings
