// Package rules runs the attribute rules of package semequal, and the declarations of package computed.
//
// # The model
//
// The engine does one thing. It takes two values, want and have, and returns have in the
// spelling of want wherever the two mean the same:
//
//	                 want                  have                the result is
//	after a write    the plan              the API's answer    the new state
//	after a read     the prior state       the API's answer    the new state
//	in a plan        the configuration     the prior state     what the framework gets as prior state
//
// That takes two steps. First the values are laid side by side, as a tree of spots (spot.go).
// This pairs the elements of each list and set, once (pair.go). Then the tree is compared
// (compare.go), which changes nothing and may be done again with other excuses allowed.
//
// # Words
//
//   - A node is a position in a schema, with what is declared there.
//   - A rule says when two values at a node mean the same (rule.go).
//   - A spot is a node with its two values, want and have.
//   - The sides of a tree say what those are: a plan and an answer, say (sides.go).
//   - To pair elements is to find which one of have is which one of want.
//   - An excuse is a kind of difference that may mean nothing, such as spelling or order.
//   - A verdict is the result of a comparison, with the excuses that it needed.
//   - To settle is to plan a stored single value in place of the configured one (settle.go).
//   - To align is to put the prior state into the configuration's spelling and order (align.go).
//   - A quiet update changes only spellings in state, and does not reach the resource's Update.
//   - To hold a computed value is to keep it known in an update (hold.go).
//   - A mark is what an apply records in private state (written.go, removal.go, memory.go).
//
// # One plan request
//
// Say state has zones = ["a", "b"] and name = "x". The user writes ["B", "a"] and "X", and the
// rules ignore order and case. plan.go has the steps:
//
//  1. settle.go puts the stored "x" into the configuration. It cannot do so for the list.
//  2. align.go compares that configuration with state, and gets a state with ["B", "a"]. A value
//     that has come to mean something else is taken out of it (shift.go).
//  3. The framework plans against the aligned state. If it finds a change, it makes the computed
//     values unknown, and hold.go puts the stable ones back.
//  4. If it asks for a replacement, replace.go finds out whether a real edit is behind that.
//  5. If the configuration has unknowns, unknown.go gives up what a second plan could contradict.
//  6. Here the framework finds no change, so the plan is marked as quiet. apply.go then stores
//     the plan, and does not call Update.
//
// # Adding a rule
//
// Write a file with a type that implements [rule], and a func that returns an [Installer] which
// checks the node and calls [node.add]. rule_number.go is a short example. Then give the rule a
// constructor in package semequal, which calls [Declare] with a meaning that an end user understands.
//
//   - Choose its excuses by where it is to count. excuse.go lists what each question allows: spelling
//     counts everywhere, oneWay and added also spare a replacement after an import, and answered never
//     counts in a plan.
//   - compare ends in [spot.keep] if the values are the same. A rule that mends only a part of have,
//     as by dropping elements, ends in [spot.withOtherHave].
//   - Inside a set or an unordered list, a custom type's own equality is a rule too (customtype.go).
package rules
