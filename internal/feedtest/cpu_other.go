//go:build !unix

package feedtest

import "time"

var started = time.Now()

// CPUTime returns the time since the process started. Only on Unix is it processor time.
func CPUTime() time.Duration { return time.Since(started) }
