// Package feedtest and the packages below it hold the helpers that only tests
// and benchmarks use.
//
// Some tests need a server, a program or other people's files. A test that
// lacks one is skipped with the reason. With FEED_TEST_STRICT set, as CI sets
// it, the test fails instead.
package feedtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing ends a test that cannot run here.
func Missing(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("FEED_TEST_STRICT") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

// Env returns an environment variable, such as the address of a server.
func Env(tb testing.TB, name string) string {
	tb.Helper()
	v := os.Getenv(name)
	if v == "" {
		Missing(tb, name+" is not set")
	}
	return v
}

// Program returns the path of an installed program.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, name+" is not installed")
	}
	return path
}

// Python returns the path of an interpreter that can import module.
func Python(tb testing.TB, module string) string {
	tb.Helper()
	// Debian's modules belong to the system's interpreter, which need not be first on PATH.
	for _, name := range []string{"/usr/bin/python3", "python3"} {
		if exec.Command(name, "-c", "import "+module).Run() == nil {
			return name
		}
	}
	Missing(tb, "Python's "+module+" is not installed")
	return ""
}

// Root returns the project's top directory.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns the path of a file in the directory "shared" beside the
// project, which holds test data that is not the project's to distribute.
// Most contributors lack that directory, so without it even a strict test skips.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	dir := filepath.Join(Root(), "..", "shared")
	if _, err := os.Stat(dir); err != nil {
		tb.Skip("../shared is not there")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(tb, "../shared/"+name+" is not there")
	}
	return path
}
