package explain

import (
	"fmt"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// This file words the declarations that go on a whole resource. They mend what no comparison of two values shows.

// The conditions under which [ReadAfterWrite] is right.
const (
	IfFoundLate   = "this API finds an object only some time after a write"
	IfShownLate   = "this API takes a while to show a write"
	IfOnlyRead    = "only a read gives the values that the write leaves unknown"
	IfEchoDiffers = "this API answers a write with other values than a read"
)

// ReadAfterWrite proposes a wait, in whole minutes, that outlasts a lag.
func ReadAfterWrite(condition string, lag time.Duration) Proposal {
	minutes, timeout := lag/time.Minute+1, "time.Minute"
	if minutes > 1 {
		timeout = fmt.Sprintf("%d*time.Minute", minutes)
	}
	remarks := "The server then calls Read until that finds the object and agrees with the plan."
	if condition == IfOnlyRead {
		remarks = "Read then fills in what is unknown, and what it leaves unset is null."
	}
	return Proposal{
		Code: "computed.ReadAfterWrite(" + timeout + ")", Declaration: computed.ReadAfterWrite(minutes * time.Minute),
		Condition: condition, Remarks: remarks, OnResource: true,
	}
}

// UnknownAsNull is for a write that fails with "Value Conversion Error" on an unknown value.
func UnknownAsNull() Proposal {
	return Proposal{
		Code: "computed.UnknownAsNull()", Declaration: computed.UnknownAsNull(),
		Condition: "the model holds a Computed attribute as a Go pointer, slice or map",
		Remarks:   "Create and Update then get null for each unknown value.", OnResource: true,
	}
}

// Proposing returns the finding that has one proposal. first is as in [Finding].
func Proposing(n *schematree.Node, first string, p Proposal) Finding {
	return Finding{Node: n, First: first, Proposals: []Proposal{p}}.worded()
}
