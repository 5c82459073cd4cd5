package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// A writer holds a lock on its temporary file, which the system releases if
// the writer is killed. So a temporary file that can be locked is abandoned.

var tempName = regexp.MustCompile(`^\.[A-Z2-7]{26,}\.tmp$`)

var errLocked = errors.New("the file is locked")

// createTemp creates and locks a temporary file. Dir is empty or ends in a separator.
func createTemp(dir string, perm fs.FileMode) (f *os.File, unlock func(), err error) {
	for {
		f, err = os.OpenFile(dir+"."+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
		if err != nil {
			return nil, nil, err
		}
		unlock, err = tryLock(f.Name())
		_, statErr := os.Lstat(f.Name())
		if !errors.Is(err, errLocked) && !errors.Is(statErr, fs.ErrNotExist) {
			return f, unlock, nil
		}
		// A Sweep came between the creation and the lock.
		unlock()
		f.Close()
	}
}

// Sweep removes the temporary files that a killed Write left in a directory.
// Where files cannot be locked, it removes those that are over an hour old.
// It ignores errors, since the files do no harm.
func Sweep(dir string) { sweep(dir) }

func sweep(dir string) (entries int) {
	list, _ := os.ReadDir(dir)
	for _, e := range list {
		if !e.Type().IsRegular() || !tempName.MatchString(e.Name()) {
			continue
		}
		name := dir + string(filepath.Separator) + e.Name()
		unlock, err := tryLock(name)
		if err == nil || (!errors.Is(err, errLocked) && isOld(e)) {
			_ = os.Remove(name)
		}
		unlock()
	}
	return len(list)
}

func isOld(e fs.DirEntry) bool {
	info, err := e.Info()
	return err == nil && time.Since(info.ModTime()) > time.Hour
}

// largeDirs holds the large directories that have been swept. Each is swept
// only once, or writing all its files would take quadratic time.
var largeDirs sync.Map

func sweepBeforeWrite(dir string) {
	if _, swept := largeDirs.Load(dir); !swept && sweep(dir+".") > 64 {
		largeDirs.Store(dir, true)
	}
}
