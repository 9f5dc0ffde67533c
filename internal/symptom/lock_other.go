//go:build !unix && !windows

package symptom

import "os"

// openLocked has no lock on the systems where Terraform does not run.
func openLocked(name string) (*os.File, error) {
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
}
