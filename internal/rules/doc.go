// Package rules runs semequal's attribute rules.
//
// All comparing is one walk, merge, over what the user wrote and what we got. It
// returns got in the user's spelling wherever the two mean the same, and says
// whether they mean the same throughout. After an apply or a read, its result is
// the new state.
//
// At plan time the roles turn round. settle rewrites the configuration into the
// prior state's spelling, as far as Terraform allows a plan to differ from the
// configuration, and propose derives the proposed new state from that. The
// framework then sees no change where there is none. Two things show only in the
// framework's answer, and make it plan again: a default in another spelling, and a
// replacement for an edit that means nothing.
package rules
