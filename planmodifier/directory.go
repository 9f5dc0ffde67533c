package planmodifier

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"golang.org/x/text/unicode/norm"
)

// WalkDirectory calls visit with each file of a [Directory], for Create or Update to upload
// exactly what was planned. Names are relative, with "/" between their parts, and come in the
// same order on every system. visit must not close the file, nor keep it.
//
// If the files turn out not to be those of the planned digest, the error is [ErrFileChanged].
// That is known only after the last one, so complete the upload only once the result is nil.
// An error from visit ends the walk, and is returned as it is.
//
// The digest must have this directory as its only source, and exclude must hold the source's
// patterns, in any order. If the digest is salted, call [FillDigests] on the plan first.
func WalkDirectory(
	ctx context.Context, directory string, digest types.String, exclude []string,
	visit func(name string, file fs.File) error,
) error {
	if err := checkPlanned(digest, filesPrefix, "Directory"); err != nil {
		return err
	}
	patterns, err := parsePatterns(exclude)
	if err != nil {
		return err
	}
	walk := func(w *walker) error {
		sum, err := w.hash(ctx, directory)
		read := reading{encoded: appendAtom(nil, tagDirectory, sum), files: 1}
		if err == nil && !read.matches(digest.ValueString()) {
			return ErrFileChanged
		}
		return err
	}
	// A plan refuses a link out of the directory unless its source allows that. So such a link
	// is allowed if the planned digest covers it, which must be known before visit reads it.
	planned := sync.OnceValue(func() error { return walk(&walker{exclude: patterns, followsOutside: true}) })
	return walk(&walker{exclude: patterns, visit: visit, checkOutside: planned})
}

// A walker goes through one directory. In its methods, file is a name for the operating
// system, and name is the segments of the relative name that counts.
type walker struct {
	exclude        []pattern
	visit          func(string, fs.File) error // optional
	followsOutside bool
	checkOutside   func() error // if set, decides in place of followsOutside

	top     fs.FileInfo
	places  ownPlaces
	listing hash.Hash
	buffer  []byte
	visits  map[string]int // how often links have led to each directory
}

// A trail is what the way to a directory has shown.
type trail struct {
	// above is the directories from which the walk could come to the same place again.
	above []fs.FileInfo
	own   ownFiles
}

var errOutside = errors.New("it is a link that leads out of the directory")

// hash returns the SHA-256, in hexadecimal, of the names and contents of a directory's
// files. The error is fs.ErrNotExist only if the directory itself is missing.
func (w *walker) hash(ctx context.Context, name string) (string, error) {
	if name == "" {
		return "", errEmptyName
	}
	top, err := os.Stat(name)
	switch {
	case err != nil:
		return "", withoutName(err)
	case !top.IsDir():
		return "", errors.New("it is not a directory")
	}
	w.top, w.places, w.listing, w.buffer, w.visits = top, findOwnPlaces(), sha256.New(), newBuffer(), map[string]int{}
	if err := w.jump(ctx, name, nil, trail{}); err != nil {
		return "", err
	}
	return hex.EncodeToString(w.listing.Sum(nil)), nil
}

// maxVisits stops links that form no loop, but double the number of files at each level.
const maxVisits = 1000

// jump walks the top directory, or one that a link leads to.
func (w *walker) jump(ctx context.Context, file string, name []string, t trail) error {
	target, err := resolve(file)
	if err != nil {
		return entryError(name, err)
	}
	if w.visits[target]++; w.visits[target] > maxVisits {
		return entryError(name, fmt.Errorf("links lead to this directory more than %d times", maxVisits))
	}
	// A link to any parent of the target is a loop too. Saying so at once spares reading all that the parent holds.
	t.above = append(t.above, parents(target)...)
	return w.directory(ctx, target, name, t)
}

// resolve returns a name for file that has no link in it.
func resolve(file string) (string, error) {
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return "", err
	}
	// EvalSymlinks leaves a junction of Windows as it is.
	if junction, err := os.Readlink(target); err == nil {
		return filepath.EvalSymlinks(junction)
	}
	return target, nil
}

// parents returns the directories above a name that has no link in it.
func parents(name string) (found []fs.FileInfo) {
	var below fs.FileInfo
	for {
		name = filepath.Join(name, "..")
		info, err := os.Stat(name)
		if err != nil || os.SameFile(info, below) {
			return found
		}
		found, below = append(found, info), info
	}
}

func among(infos []fs.FileInfo, wanted fs.FileInfo) bool {
	return slices.ContainsFunc(infos, func(info fs.FileInfo) bool { return os.SameFile(info, wanted) })
}

// checkLink returns an error if a link leads out of the directory, and may not.
func (w *walker) checkLink(file string) error {
	if w.followsOutside {
		return nil
	}
	switch target, err := resolve(file); {
	case err != nil:
		return err
	case among(parents(target), w.top):
		return nil
	case w.checkOutside == nil:
		return errOutside
	}
	if err := w.checkOutside(); err != nil {
		return fmt.Errorf("%w: %w", errOutside, err)
	}
	return nil
}

func (w *walker) directory(ctx context.Context, file string, name []string, t trail) error {
	info, err := os.Stat(file)
	if err != nil {
		return entryError(name, err)
	}
	entries, err := readDirectory(file)
	if err != nil {
		return entryError(name, err)
	}
	t = trail{above: append(t.above, info), own: t.own.inside(entries)}
	for _, e := range entries {
		if err := w.entry(ctx, filepath.Join(file, e.Name()), append(name, e.composed), e, t); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) entry(ctx context.Context, file string, name []string, e entry, t trail) error {
	if w.excludes(name, false) || t.own.hasName(e.Name()) || w.places.has(file) {
		return nil
	}
	// Windows calls a junction irregular, so whatever is not plainly a file or a directory may be a link.
	kind, linked := e.Type(), !e.Type().IsRegular() && !e.IsDir()
	var target fs.FileInfo
	if linked {
		var err error
		if target, err = os.Stat(file); errors.Is(err, fs.ErrNotExist) {
			return entryError(name, errors.New("it is a link to nothing"))
		} else if err != nil {
			return entryError(name, err)
		}
		kind = target.Mode()
	}
	switch {
	case kind.IsDir() && w.excludes(name, true):
		return nil
	case e.twin:
		return entryError(name, errors.New("another name differs from this one only in its Unicode form"))
	case !kind.IsRegular() && !kind.IsDir():
		return entryError(name, errNotRegular)
	case linked && among(t.above, target):
		return entryError(name, errors.New("it is a link to a directory that holds it, which makes a loop"))
	case linked:
		if err := w.checkLink(file); err != nil {
			return entryError(name, err)
		}
	}
	switch {
	case kind.IsRegular():
		return w.file(ctx, file, name, t.own)
	case linked:
		return w.jump(ctx, file, name, t)
	}
	return w.directory(ctx, file, name, t)
}

func (w *walker) excludes(name []string, directoryOnly bool) bool {
	return slices.ContainsFunc(w.exclude, func(p pattern) bool {
		return p.directoryOnly == directoryOnly && p.matches(name)
	})
}

func (w *walker) file(ctx context.Context, file string, name []string, own ownFiles) error {
	opened, err := os.Open(file)
	if err != nil {
		return entryError(name, err)
	}
	defer opened.Close()
	if own.hasContent(opened) {
		return nil
	}
	content, relative := newHashedFile(opened, false), strings.Join(name, "/")
	if w.visit != nil {
		if err := w.visit(relative, content); err != nil {
			return err
		}
	}
	if err := content.drain(ctx, w.buffer); err != nil {
		return entryError(name, err)
	}
	w.listing.Write(appendAtom(appendAtom(w.buffer[:0], tagString, relative), tagFile, content.sums().sha256))
	return nil
}

// An entry is one of a directory, under the name that it has on every system.
type entry struct {
	fs.DirEntry
	composed string // macOS may hold a name decomposed
	twin     bool   // the entry before has the same composed name
}

func readDirectory(name string) ([]entry, error) {
	found, err := os.ReadDir(name)
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{DirEntry: e, composed: norm.NFC.String(e.Name())}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.composed, b.composed) })
	for i := 1; i < len(entries); i++ {
		entries[i].twin = entries[i].composed == entries[i-1].composed
	}
	return entries, err
}

// entryError names the place inside the directory, but not the directory, which is a user's value.
func entryError(name []string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("it was removed while the directory was being read")
	}
	return fmt.Errorf("at %q: %w", cmp.Or(strings.Join(name, "/"), "."), withoutName(err))
}
