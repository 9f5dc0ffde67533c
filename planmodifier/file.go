package planmodifier

import (
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/types"
)

// ErrFileChanged is the error of a reader from [OpenFile], or of [WalkDirectory],
// when the content is not what was planned.
var ErrFileChanged = errors.New("the file has changed since Terraform planned this change; plan and apply again")

var (
	errEmptyName  = errors.New("the name is empty")
	errNotRegular = errors.New("it is not a regular file")
)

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
	planned, prefix := digest.ValueString(), filePrefix
	if isMD5(planned) {
		prefix = md5Prefix
	}
	if err := checkPlanned(digest, prefix, "File"); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &checkedFile{hashedFile: newHashedFile(file, isMD5(planned)), left: size, digest: planned}, nil
}

// checkPlanned returns an error unless digest may be that of one source of this kind.
func checkPlanned(digest types.String, prefix, kind string) error {
	switch planned := digest.ValueString(); {
	case digest.IsUnknown():
		return errors.New("the digest is still unknown: the provider must call planmodifier.FillDigests first")
	case !strings.HasPrefix(planned, prefix) && !isSalted(planned):
		return fmt.Errorf("the digest is not that of a single %s: the provider must give it one %s source and no other",
			strings.ToLower(kind), kind)
	}
	return nil
}

type checkedFile struct {
	*hashedFile
	left   int64
	digest string
	end    error
}

func (f *checkedFile) Read(p []byte) (int, error) {
	if f.end != nil {
		return 0, f.end
	}
	n, err := f.hashedFile.Read(p)
	f.left -= int64(n)
	// A caller that knows the size may never read as far as EOF.
	if last := errors.Is(err, io.EOF) || (n > 0 && f.left == 0); !last {
		return n, err
	}
	if !f.sums().reading().matches(f.digest) {
		f.end = ErrFileChanged
		return 0, f.end
	}
	f.end = io.EOF
	return n, err
}

// A hashedFile hashes what is read from it. Its errors do not quote its name.
type hashedFile struct {
	file   *os.File
	sha256 hash.Hash
	md5    hash.Hash // only where an API has reported an MD5
}

func newHashedFile(file *os.File, withMD5 bool) *hashedFile {
	f := &hashedFile{file: file, sha256: sha256.New()}
	if withMD5 {
		f.md5 = md5.New()
	}
	return f
}

func (f *hashedFile) Read(p []byte) (int, error) {
	n, err := f.file.Read(p)
	if f.sha256.Write(p[:n]); f.md5 != nil {
		// Go refuses MD5 when it may use FIPS 140 algorithms only.
		if _, err := f.md5.Write(p[:n]); err != nil {
			return 0, err
		}
	}
	return n, withoutName(err)
}

func (f *hashedFile) Close() error { return withoutName(f.file.Close()) }

func (f *hashedFile) Stat() (fs.FileInfo, error) {
	info, err := f.file.Stat()
	return info, withoutName(err)
}

func newBuffer() []byte { return make([]byte, 32<<10) }

// drain reads what is left of the file.
func (f *hashedFile) drain(ctx context.Context, buffer []byte) error {
	for ctx.Err() == nil {
		if _, err := f.Read(buffer); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// sums are the hashes of one file's content, in hexadecimal. md5 may be empty.
type sums struct{ sha256, md5 string }

func (f *hashedFile) sums() sums {
	s := sums{sha256: hex.EncodeToString(f.sha256.Sum(nil))}
	if f.md5 != nil {
		s.md5 = hex.EncodeToString(f.md5.Sum(nil))
	}
	return s
}

// reading returns that of a digest whose only source is the file.
func (s sums) reading() reading {
	return reading{encoded: appendAtom(nil, tagFile, s.sha256), present: true, files: 1, md5: s.md5}
}

func hashFile(ctx context.Context, name string, withMD5 bool) (sums, error) {
	file, _, err := openRegular(name)
	if err != nil {
		return sums{}, withoutName(err)
	}
	defer file.Close()
	content := newHashedFile(file, withMD5)
	if err := content.drain(ctx, newBuffer()); err != nil {
		return sums{}, err
	}
	return content.sums(), nil
}

// openRegular looks before it opens, because opening a pipe can block for ever.
func openRegular(name string) (*os.File, int64, error) {
	if name == "" {
		return nil, 0, errEmptyName
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("it is a directory")
	case !info.Mode().IsRegular():
		return nil, 0, errNotRegular
	}
	file, err := os.Open(name)
	return file, info.Size(), err
}
