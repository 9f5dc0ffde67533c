package tristate

// Change is what an update does to one [Bool]. The zero value changes nothing.
//
// As a JSON field with the option omitzero it follows JSON Merge Patch
// (RFC 7396): absent if nothing changed, null if the value was removed, and
// otherwise true or false.
type Change struct {
	planned Bool
	changed bool
}

// Diff returns the change from the value in the prior state to the planned one.
// For a block that is absent on one side, pass unset for that side. An unknown
// planned value always counts as a change.
func Diff(prior, planned Bool) Change {
	return Change{planned: planned, changed: !prior.Equal(planned) || planned.IsUnknown()}
}

// Changed reports whether the update sets, flips or removes the value.
func (c Change) Changed() bool { return c.changed }

// Cleared reports whether the update removes the value. An API that patches has
// to be told so, by a null, a field mask or a list of fields to delete.
func (c Change) Cleared() bool { return c.changed && c.planned.IsNull() }

// IsZero reports whether nothing changed, for the JSON option omitzero.
func (c Change) IsZero() bool { return !c.changed }

// MarshalJSON writes the planned value as [Bool.MarshalJSON] does, so a field
// without omitzero restates an unchanged value instead of clearing it.
func (c Change) MarshalJSON() ([]byte, error) { return c.planned.MarshalJSON() }
