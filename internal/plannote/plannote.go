// Package plannote carries a note from a plan to the second plan, which Terraform
// makes during the apply in another process. The protocol has no field for that, so
// a note is a file in Terraform's data directory.
package plannote

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Store holds notes by name. A name is a file name, and holds nothing secret.
type Store interface {
	// Empty reports cheaply that there is no note at all, as in most runs.
	Empty() bool
	// Load returns a note, or nil.
	Load(name string) []byte
	// Save stores a note, and reports whether a later process can load it.
	Save(name string, note []byte) bool
	// Remove deletes a note that an earlier run left.
	Remove(name string)
}

const (
	// Folder is where notes lie in the data directory.
	Folder = "provider-plan-notes"
	// Switch is the environment variable that turns notes off.
	Switch = "TF_PROVIDER_PLAN_NOTES"
)

// Open returns the store for one plan or apply. It touches no file until it is used.
func Open() Store {
	switch strings.ToLower(strings.TrimSpace(os.Getenv(Switch))) {
	case "off", "false", "no", "0":
		return off{}
	}
	// Terraform starts a provider in its own working directory, and with its environment.
	d := &disk{folder: filepath.Join(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"), Folder), saved: map[string]bool{}}
	d.found = sync.OnceValue(d.readAll)
	return d
}

type off struct{}

func (off) Empty() bool              { return true }
func (off) Load(string) []byte       { return nil }
func (off) Save(string, []byte) bool { return false }
func (off) Remove(string)            {}

// disk reads the folder once. Two resources whose states differ only in secrets share
// a name, so a note stays loadable until the run ends, and one that the run has saved
// is not removed.
type disk struct {
	folder string
	found  func() map[string][]byte

	mu    sync.Mutex
	saved map[string]bool
}

func (d *disk) readAll() map[string][]byte {
	notes := map[string][]byte{}
	files, _ := os.ReadDir(d.folder) // Whatever cannot be read counts as lost.
	for _, file := range files {
		notes[file.Name()], _ = os.ReadFile(filepath.Join(d.folder, file.Name()))
	}
	return notes
}

func (d *disk) Empty() bool             { return len(d.found()) == 0 }
func (d *disk) Load(name string) []byte { return d.found()[name] }

func (d *disk) Save(name string, note []byte) bool {
	d.found() // This run's notes are for the next one.
	d.mu.Lock()
	defer d.mu.Unlock()
	d.saved[name] = true
	return os.MkdirAll(d.folder, 0o755) == nil && os.WriteFile(filepath.Join(d.folder, name), note, 0o600) == nil
}

func (d *disk) Remove(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, found := d.found()[name]; found && !d.saved[name] {
		// A note that stays costs at most an update, and the folder goes only when it is empty.
		_ = os.Remove(filepath.Join(d.folder, name))
		_ = os.Remove(d.folder)
	}
}
