// Package atomicfile replaces a file atomically.
//
// The libraries for this either leave out Windows or make a new file private,
// which a web server then cannot read.
package atomicfile

import (
	"bytes"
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

// replace writes a temporary file and renames it to name. If old is not nil,
// the file gets its owner, group and permissions.
func replace(name string, data []byte, perm fs.FileMode, old fs.FileInfo) error {
	target := followLinks(name)
	dir, _ := filepath.Split(target)
	sweepBeforeWrite(dir)
	f, unlock, err := createTemp(dir, perm)
	if err != nil {
		return &fs.PathError{Op: "write", Path: name, Err: errors.Unwrap(err)}
	}
	defer unlock()
	temp := f.Name()
	_, err = f.Write(data)
	if err == nil && old != nil {
		err = errors.Join(copyOwner(f, name, old), f.Chmod(old.Mode().Perm()))
	}
	err = errors.Join(err, f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(temp, target)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
	}
	return err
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
