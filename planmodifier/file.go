package planmodifier

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/types"
)

// ErrFileChanged is the error of a reader from [OpenFile] whose content is not
// what was planned.
var ErrFileChanged = errors.New("the file has changed since Terraform planned this change; plan and apply again")

// OpenFile opens a file for Create or Update to upload, and checks it against
// its planned digest as it is read. If the two differ, the reader fails with
// [ErrFileChanged] in place of the last bytes, so the upload does not complete
// and state never holds the digest of other content than was sent.
//
// The digest must have this [File] as its only source. If it is salted, call
// [FillDigests] on the plan first. Errors do not quote the name.
func OpenFile(name string, digest types.String) (io.ReadCloser, error) {
	file, size, err := openRegular(name)
	if err != nil {
		return nil, fmt.Errorf("cannot open the file: %w", withoutName(err))
	}
	switch planned := digest.ValueString(); {
	case digest.IsUnknown():
		err = errors.New("the file's digest is still unknown: the provider must call planmodifier.FillDigests first")
	case !strings.HasPrefix(planned, filePrefix) && !isSalted(planned):
		err = errors.New("the digest is not that of a single file: " +
			"the provider must give it one File source and no other")
	default:
		return &checkedFile{file: file, left: size, hash: sha256.New(), digest: planned}, nil
	}
	return nil, errors.Join(err, file.Close())
}

type checkedFile struct {
	file   *os.File
	left   int64
	hash   hash.Hash
	digest string
	end    error
}

func (f *checkedFile) Read(p []byte) (int, error) {
	if f.end != nil {
		return 0, f.end
	}
	n, err := f.file.Read(p)
	f.hash.Write(p[:n])
	f.left -= int64(n)
	// A caller that knows the size may never read as far as EOF.
	if last := errors.Is(err, io.EOF) || n > 0 && f.left == 0; !last {
		return n, withoutName(err)
	}
	read := reading{encoded: appendAtom(nil, tagFile, hex.EncodeToString(f.hash.Sum(nil))), files: 1}
	if !read.matches(f.digest) {
		f.end = ErrFileChanged
		return 0, f.end
	}
	f.end = io.EOF
	return n, err
}

func (f *checkedFile) Close() error { return withoutName(f.file.Close()) }

// hashFile returns the SHA-256 of a file's content, in hexadecimal.
func hashFile(ctx context.Context, name string) (string, error) {
	file, _, err := openRegular(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	// Closing the file is what interrupts the copy of a large one.
	defer context.AfterFunc(ctx, func() { file.Close() })()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil || ctx.Err() != nil {
		return "", cmp.Or(ctx.Err(), err)
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// openRegular looks before it opens, because opening a pipe can block for ever.
func openRegular(name string) (*os.File, int64, error) {
	if name == "" {
		return nil, 0, errors.New("the name is empty")
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("it is a directory")
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("it is not a regular file")
	}
	file, err := os.Open(name)
	return file, info.Size(), err
}
