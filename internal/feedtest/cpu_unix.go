//go:build unix

package feedtest

import (
	"syscall"
	"time"
)

// CPUTime returns the processor time that this process has used, on all its threads.
func CPUTime() time.Duration {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it fails only on a bad argument
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}
