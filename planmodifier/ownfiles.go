package planmodifier

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Terraform writes its state, a lock and a saved plan between its two plans, so a digest
// that counted them could never be applied. They also hold every secret of the configuration.

var (
	configurationName = regexp.MustCompile(`\.(tf|tofu)(\.json)?$`)
	ownName           = regexp.MustCompile(`^\.terraform$|^terraform\.tfstate\.d$|(^|\.)tfplan$|` +
		`\.tfstate((\.\d+)?\.backup|\.lock\.info)?$`)
	backupSuffix = regexp.MustCompile(`(\.\d+)?\.backup$`)
	// A user may give any name to a state, which is JSON, and to a saved plan, which is a zip file.
	stateStart = regexp.MustCompile(`^\{\s*"version":\s*\d+,\s*"terraform_version":\s*"[^"]*",\s*"serial":`)
)

// ownFiles tells Terraform's own files among the entries of one directory.
type ownFiles struct {
	// nearConfiguration says that this directory, or one above it in the walk, holds a
	// configuration. Elsewhere a file that only looks like Terraform's is content.
	nearConfiguration bool
	// locked has the names of the states beside which there is a lock.
	locked []string
}

// inside returns the ownFiles of a directory directly below o's.
func (o ownFiles) inside(entries []entry) ownFiles {
	o.locked = nil
	for _, e := range entries {
		o.nearConfiguration = o.nearConfiguration || configurationName.MatchString(e.Name())
		if state, isLock := strings.CutSuffix(e.Name(), ".lock.info"); isLock && strings.HasPrefix(state, ".") {
			o.locked = append(o.locked, state[1:])
		}
	}
	return o
}

// hasName reports whether the name of an entry shows it to be Terraform's.
func (o ownFiles) hasName(name string) bool {
	ofState := func(state string) bool {
		return name == "."+state+".lock.info" || name == state || backupSuffix.ReplaceAllString(name, "") == state
	}
	return (o.nearConfiguration && ownName.MatchString(name)) || slices.ContainsFunc(o.locked, ofState)
}

// hasContent reports whether a file starts as a state or a saved plan does.
func (o ownFiles) hasContent(file *os.File) bool {
	if !o.nearConfiguration {
		return false
	}
	var buffer [128]byte
	n, _ := file.ReadAt(buffer[:], 0) // The read that follows reports a failure.
	start := string(buffer[:n])
	// The header of a zip file's first entry has the length of its name at 26, and the name at 30.
	isPlan := n >= 36 && start[:4] == "PK\x03\x04" && start[26:28] == "\x06\x00" && start[30:36] == "tfplan"
	return isPlan || stateStart.MatchString(start)
}

// ownPlaces is what the environment tells Terraform to write to.
type ownPlaces []fs.FileInfo

func findOwnPlaces() (places ownPlaces) {
	for _, variable := range []string{"TF_DATA_DIR", "TF_PLUGIN_CACHE_DIR", "TF_LOG_PATH"} {
		if info, err := os.Stat(os.Getenv(variable)); err == nil {
			places = append(places, info)
		}
	}
	return places
}

func (p ownPlaces) has(file string) bool {
	return slices.ContainsFunc(p, func(place fs.FileInfo) bool {
		if place.Name() != filepath.Base(file) {
			return false
		}
		info, err := os.Stat(file)
		return err == nil && os.SameFile(info, place)
	})
}
