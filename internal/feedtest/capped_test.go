package feedtest

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCapOnMemory(t *testing.T) {
	const variable = "FEED_TEST_MIB"
	if n, err := strconv.Atoi(os.Getenv(variable)); err == nil {
		var held [][]byte
		for range n / 16 {
			held = append(held, make([]byte, 16<<20))
		}
		runtime.KeepAlive(held)
		return
	}
	for mib, fits := range map[int]bool{CapMiB - 128: true, CapMiB + 64: false} {
		cmd := exec.Command(os.Args[0], "-test.run=^TestCapOnMemory$")
		cmd.Env = append(os.Environ(), variable+"="+strconv.Itoa(mib))
		exceeded, err := runCapped(t, cmd)
		assert.Equal(t, fits, exceeded == "", "%d MiB: %s", mib, exceeded)
		assert.Equal(t, fits, err == nil, "%d MiB: %v", mib, err)
	}
}

func TestCapped(t *testing.T) {
	Capped(t, func() {
		limits, err := os.ReadFile("/proc/self/limits")
		assert.NoError(t, err)
		assert.Regexp(t, `Max cpu time +10 +10 `, string(limits))
	})
}
