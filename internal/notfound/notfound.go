// Package notfound holds the error that semequal.Find returns, so that siblings
// can recognise it without linking semequal and its parsers into a provider.
package notfound

import "errors"

// Err is semequal.ErrNotFound.
var Err = errors.New("no item matches")
