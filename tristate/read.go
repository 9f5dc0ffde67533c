package tristate

import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"

// OmitsFalse returns the value for state, given an API that leaves out a field
// that is false. wrote is the planned value in Create and Update, and the prior
// one in Read; got is the API's answer, in which nil and false are the same.
//
// Such an API answers alike for false and for unset, so the result is whichever
// of them was written. A move to or from true shows as drift.
func OmitsFalse(wrote Bool, got *bool) Bool {
	if got == nil {
		got = ptr.To(false)
	}
	return EchoesDefault(wrote, got, false)
}

// EchoesDefault returns the value for state, given an API that answers with
// apiDefault for a field that is unset. wrote is the planned value in Create
// and Update, and the prior one in Read; got is the API's answer.
//
// The result is unset if wrote is unset and got is the default. Otherwise it is
// got, so any other answer shows as drift. If the default varies, or you do not
// know it, use a [Learner].
func EchoesDefault(wrote Bool, got *bool, apiDefault bool) Bool {
	if wrote.IsNull() && got != nil && *got == apiDefault {
		return Unset()
	}
	return FromPointer(got)
}
