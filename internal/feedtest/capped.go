package feedtest

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// What the operating system allows a capped process.
const (
	CapMiB        = 768
	CapCPUSeconds = 10
)

// RunCapped is cmd.Run with the process's memory and CPU time limited by the
// operating system. The test fails if the process reaches either limit. It is
// skipped outside Linux, and under the race detector, which multiplies both.
func RunCapped(tb testing.TB, cmd *exec.Cmd) error {
	tb.Helper()
	exceeded, err := runCapped(tb, cmd)
	require.Empty(tb, exceeded, "the process needed more than %d MiB or %d s of CPU", CapMiB, CapCPUSeconds)
	return err
}

// runCapped also returns which limit the process reached, if any.
func runCapped(tb testing.TB, cmd *exec.Cmd) (exceeded string, err error) {
	if runtime.GOOS != "linux" || Race {
		tb.Skip("memory is capped only on Linux, and without the race detector")
	}
	// The limit is on data, since Go reserves far more address space than it uses.
	script := fmt.Sprintf(`ulimit -c 0 && ulimit -d %d && ulimit -t %d && exec "$@"`, CapMiB<<10, CapCPUSeconds)
	cmd.Args = append([]string{"sh", "-c", script, "sh", cmd.Path}, cmd.Args[1:]...)
	cmd.Path = "/bin/sh"

	var stderr bytes.Buffer
	if cmd.Stderr == nil {
		cmd.Stderr = io.Discard
	}
	cmd.Stderr = io.MultiWriter(cmd.Stderr, &stderr)
	err = cmd.Run()
	require.NotNil(tb, cmd.ProcessState, "%v", err)
	if !cmd.ProcessState.Exited() {
		return cmd.ProcessState.String(), err
	}
	return outOfMemory.FindString(stderr.String()), err
}

var outOfMemory = regexp.MustCompile(`(?m)^(fatal error: |runtime/cgo: |SIGSEGV).*`)

// Capped runs test in a process of its own, under the limits of [RunCapped].
// That process runs the calling test again from its start, so call Capped
// first, and once in each test or subtest.
func Capped(t *testing.T, test func()) {
	t.Helper()
	const variable = "FEED_TEST_CAPPED"
	if os.Getenv(variable) != "" {
		test()
		return
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.Command(os.Args[0], "-test.run="+pattern, "-test.v")
	cmd.Env = append(os.Environ(), variable+"=1")
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	require.NoError(t, RunCapped(t, cmd), "%s%s", &stdout, &stderr)
	require.Contains(t, stdout.String(), "--- PASS: "+t.Name())
}
