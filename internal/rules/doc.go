// Package rules runs semequal's attribute rules.
//
// # Comparing
//
// All comparing is one walk, [comparer.merge], over what the user wrote and what we
// got. It returns got in the user's spelling wherever the two mean the same, and says
// whether they mean the same throughout. A [mode] says which rules count. The elements
// of sets and unordered lists are matched first, in pair.go.
//
// # After a write or a read
//
// The result of merge is the new state (apply.go, read.go). A write also teaches which
// values are the API's defaults (learn.go), and shows that state now holds the user's
// spelling (written.go).
//
// # Planning
//
// plan.go has the steps, in this order:
//
//  1. Settle (settle.go): rewrite the configuration into the prior state's spelling, as
//     far as Terraform lets a plan differ from the configuration (core.go). The
//     framework then sees no change where there is none.
//  2. If the framework plans a Default that state holds in another spelling, settle
//     that too, and ask again.
//  3. If it plans a replacement, ask whether that comes only from differences that mean
//     nothing (replace.go). The same question mends what plan modifiers have taken from
//     the wrong element (shift.go).
//  4. If the second plan, which Terraform makes during the apply, might settle more than
//     this one could, leave it a note (secondplan.go).
//
// # Values that only state knows
//
// Package computed, NotReturned and CreateOnly all take a value from state, and find its
// element as identify.go says. A stable value is put back into each of the framework's
// plans (hold.go), and shown to plan modifiers where that is safe (show.go). unreturned.go
// keeps what no answer has, and reread.go confirms a write with the resource's Read.
package rules
