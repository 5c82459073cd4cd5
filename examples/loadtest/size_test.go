package loadtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkServerSize compares the stripped binaries of two small servers. Any
// use of a template, or of reflect's Method, makes the linker keep far more code.
func BenchmarkServerSize(b *testing.B) {
	megabytes := func(name string) float64 {
		binary := filepath.Join(b.TempDir(), name)
		out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "./testdata/"+name).CombinedOutput()
		require.NoError(b, err, "%s", out)
		info, err := os.Stat(binary)
		require.NoError(b, err)
		return float64(info.Size()) / 1e6
	}
	for b.Loop() {
		ours := megabytes("ours")
		b.ReportMetric(ours, "MB")
		b.ReportMetric(ours-megabytes("gorilla"), "MB-more-than-gorilla")
	}
	b.ReportMetric(0, "ns/op")
}
