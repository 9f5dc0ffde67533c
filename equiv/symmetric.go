package equiv

// Symmetric reports whether [Rule.Accepts] is the same as [Rule.Equal], so that
// keys alone are enough to match many values against many.
func (r Rule) Symmetric() bool { return r.oneWay == nil }
