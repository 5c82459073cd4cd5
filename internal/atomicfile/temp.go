package atomicfile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
)

// A sweep cannot tell a killed process's temporary file from a running one's. It
// removes both, and the running one tries again with a name that ends in retrySuffix.
const firstSuffix, retrySuffix = ".tmp", ".retry.tmp"

var (
	tempName  = regexp.MustCompile(`^\.[A-Z2-7]{26,}(\.retry)?\.tmp$`)
	ownPrefix = "." + rand.Text()[:8] // of this process's temporary files
)

// largeDirs holds the large directories that have been swept. A write does not
// sweep them again, or writing all their files would take quadratic time.
var largeDirs sync.Map

// sweepBeside sweeps the directory of a file.
func sweepBeside(name string) {
	dir, _ := filepath.Split(name)
	if _, swept := largeDirs.Load(dir + "."); !swept {
		Sweep(dir + ".")
	}
}

// Sweep removes the temporary files that a killed Write left in a directory.
// It ignores errors, since the files do no harm.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if !tempName.MatchString(e.Name()) || strings.HasPrefix(e.Name(), ownPrefix) {
			continue
		}
		info, err := e.Info()
		isRecent := err == nil && time.Since(info.ModTime()) < time.Hour
		if !isRecent || !strings.HasSuffix(e.Name(), retrySuffix) {
			_ = os.Remove(dir + string(filepath.Separator) + e.Name())
		}
	}
	if len(entries) > 16 {
		largeDirs.Store(dir, true)
	}
}
