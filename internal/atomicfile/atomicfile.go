// Package atomicfile replaces a file at one stroke.
//
// The libraries for this either leave out Windows or make a new file private,
// which a web server then cannot read.
package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// Write is like os.WriteFile, but a reader, or a crash, sees either the old
// contents or the new. It leaves a file that already holds data untouched.
// An existing file keeps its permissions, and a symbolic link to it stays one.
func Write(name string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	old, err := os.Stat(name)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return os.WriteFile(name, data, perm) // a device or a pipe must not be replaced
	}
	if exists && old.Size() == int64(len(data)) {
		if now, err := os.ReadFile(name); err == nil && bytes.Equal(now, data) {
			return nil
		}
	}

	temp := filepath.Join(filepath.Dir(name), "."+rand.Text()+".tmp")
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return &fs.PathError{Op: "write", Path: name, Err: errors.Unwrap(err)}
	}
	if exists {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = f.Write(data)
	}
	if err = errors.Join(err, f.Sync(), f.Close()); err == nil {
		err = os.Rename(temp, name)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to tell
	}
	return err
}

// Sweep removes from a directory the temporary files of any Write that was
// killed over an hour ago. It does what it can, since they do no harm.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if !tempName.MatchString(e.Name()) {
			continue
		}
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(dir, e.Name()))
		}
	}
}

var tempName = regexp.MustCompile(`^\.[A-Z2-7]{26,}\.tmp$`)
