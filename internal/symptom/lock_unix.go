//go:build unix

package symptom

import (
	"errors"
	"os"
	"syscall"
)

// openLocked opens or creates a file, which is locked until it is closed. It returns [errLocked] and does not wait.
func openLocked(name string) (*os.File, error) {
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	err = syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK})
	if errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EACCES) {
		return nil, errors.Join(errLocked, file.Close())
	}
	return file, nil // On a file system without locks, a line that comes twice is better than none.
}
