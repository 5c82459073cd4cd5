//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd)

package atomicfile

import "errors"

func tryLock(string) (unlock func(), err error) { return func() {}, errors.ErrUnsupported }
