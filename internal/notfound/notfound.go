// Package notfound holds the one ErrNotFound, so that siblings need not link
// semequal and its parsers into a provider.
package notfound

import "errors"

// Err is semequal.ErrNotFound and siblings.ErrNotFound.
var Err = errors.New("no item matches")
