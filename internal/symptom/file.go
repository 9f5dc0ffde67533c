package symptom

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

// Each test binary and each provider process may write to the file at any time. To add a line only
// once, each takes a lock of the operating system, which ends with its process and so is never left behind.

// A writer holds the lock only to read a small file. One that waits longer than lockPatience gives up.
const (
	lockPause    = 5 * time.Millisecond
	lockPatience = 10 * time.Second
)

var errLocked = errors.New("another program keeps it locked")

// writing orders this process's own writers, which a POSIX lock does not tell apart.
var writing sync.Mutex

// appendNew appends those of the lines whose findings the file lacks.
func appendNew(ctx context.Context, name string, lines []string) (err error) {
	// Reading a pipe or a terminal would hold up the plan for ever.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	writing.Lock()
	defer writing.Unlock()
	file, err := openLocked(name)
	for errors.Is(err, errLocked) && ctx.Err() == nil {
		time.Sleep(lockPause)
		file, err = openLocked(name)
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	old, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	_, err = file.WriteString(additions(string(old), lines))
	return err
}

// additions returns the text to put after old, which an editor may have saved in its own way.
func additions(old string, lines []string) string {
	old = strings.TrimPrefix(old, "\ufeff")
	known := map[string]bool{}
	for line := range strings.Lines(old) {
		known[findingIn(line)] = true
	}
	var added strings.Builder
	for _, line := range lines {
		if !known[findingIn(line)] {
			known[findingIn(line)] = true
			added.WriteString(line + "\n")
		}
	}
	if added.Len() > 0 && old != "" && !strings.HasSuffix(old, "\n") {
		return "\n" + added.String()
	}
	return added.String()
}

// findingIn returns a line's call without its comment, since several symptoms may lead to the same call.
func findingIn(line string) string {
	call, _, _ := strings.Cut(strings.TrimSpace(line), ", // ")
	return call
}
