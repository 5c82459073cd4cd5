//go:build darwin || dragonfly || freebsd || linux || netbsd || openbsd

package atomicfile

import (
	"errors"
	"os"
	"syscall"
)

// tryLock locks a file until unlock is called or the process ends. It fails
// with errLocked if the file is locked already. Unlock is never nil.
func tryLock(name string) (unlock func(), err error) {
	f, err := os.OpenFile(name, os.O_WRONLY, 0) // NFS locks only what is open for writing
	if err != nil {
		return func() {}, err
	}
	err = syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		err = errLocked
	}
	return func() { f.Close() }, err
}
