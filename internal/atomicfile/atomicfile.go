// Package atomicfile replaces a file atomically.
//
// The libraries for this either leave out Windows or make a new file private,
// which a web server then cannot read.
package atomicfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write is like os.WriteFile, but a reader, or a crash, sees either the old
// contents or the new. It does not touch a file that already holds data.
//
// An existing file keeps its permissions, owner and group. If the process may
// not give a new file that owner and group, Write fails and changes nothing.
// A symbolic link is followed, even if its target does not exist yet. Temporary
// files that a killed Write left in the same directory are removed.
func Write(name string, data []byte, perm fs.FileMode) error {
	old, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(name, data, perm, nil)
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return os.WriteFile(name, data, perm) // a device or a pipe must not be replaced
	case old.Size() == int64(len(data)):
		if current, err := os.ReadFile(name); err == nil && bytes.Equal(current, data) {
			return nil
		}
	}
	return replace(name, data, 0o600, old)
}

// Publish is like Write, for a file that can be made again. It creates missing
// directories, and does not wait for a new file to reach the disk, which takes
// most of the time: a crash can leave that file empty, but loses no older one.
func Publish(name string, data []byte) error {
	if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
		return Write(name, data, 0o666)
	}
	dir, _ := filepath.Split(name)
	if os.Mkdir(dir, 0o777) != nil { // a new directory needs no sweep
		if err := os.MkdirAll(cmp.Or(dir, "."), 0o777); err != nil {
			return &fs.PathError{Op: "write", Path: name, Err: err}
		}
		sweepBeside(name)
	}
	return named(name, writeVia(name, data, 0o666, func(*os.File) error { return nil }))
}

// replace writes and syncs the file that name leads to. If old is not nil, the
// file gets its owner, group and permissions.
func replace(name string, data []byte, perm fs.FileMode, old fs.FileInfo) error {
	target := followLinks(name)
	sweepBeside(target)
	return named(name, writeVia(target, data, perm, func(f *os.File) error {
		if old == nil {
			return f.Sync()
		}
		return cmp.Or(copyOwner(f, old), f.Chmod(old.Mode().Perm()), f.Sync())
	}))
}

// writeVia writes a temporary file, passes it to finish, and renames it to name.
func writeVia(name string, data []byte, perm fs.FileMode, finish func(*os.File) error) (err error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	dir, _ := filepath.Split(name)
	for _, suffix := range []string{firstSuffix, retrySuffix} {
		var f *os.File
		if f, err = os.OpenFile(dir+ownPrefix+rand.Text()+suffix, flags, perm); err != nil {
			return err
		}
		if _, err = f.Write(data); err == nil {
			err = finish(f)
		}
		if err = cmp.Or(err, f.Close()); err == nil {
			err = os.Rename(f.Name(), name)
		}
		wasSwept := err != nil && errors.Is(os.Remove(f.Name()), fs.ErrNotExist)
		if !wasSwept {
			break
		}
	}
	return err
}

// named returns err with the caller's name for the file, in place of a temporary one.
func named(name string, err error) error {
	if err == nil {
		return nil
	}
	if errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)) {
		err = errors.Unwrap(err)
	}
	return &fs.PathError{Op: "write", Path: name, Err: err}
}

// followLinks returns the path that a chain of symbolic links ends in. Unlike
// filepath.EvalSymlinks, it does not need that path to exist.
func followLinks(name string) string {
	for range 255 { // more than any system follows
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// Not filepath.Join, which gets ".." wrong after a linked directory.
			dir, _ := filepath.Split(name)
			target = dir + target
		}
		name = target
	}
	return name
}
