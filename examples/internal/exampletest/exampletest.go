// Package exampletest runs an example as its user does: as a process.
package exampletest

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/feedtest"
)

const marker = "FEED_TEST_RUN_MAIN"

// Main is the body of an example's TestMain. In a process that [Start]
// started it runs the example, which saves building it a second time.
func Main(m *testing.M, main func()) {
	if os.Getenv(marker) != "" {
		main()
		return
	}
	m.Run()
}

// Start runs the example on a free loopback port, and returns the URL that
// it prints, with no final slash. Stop interrupts it and asserts a clean
// exit; the end of the test does so too.
func Start(t *testing.T, args ...string) (url string, stop func()) {
	t.Helper()
	cmd := exec.Command(os.Args[0], append([]string{"-addr", "127.0.0.1:0"}, args...)...)
	cmd.Env = append(os.Environ(), marker+"=1")
	cmd.Stderr = t.Output()
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	stop = sync.OnceFunc(func() {
		assert.NoError(t, cmd.Process.Signal(os.Interrupt))
		assert.NoError(t, cmd.Wait())
	})
	t.Cleanup(stop)

	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err, "the example printed no address")
	url, ok := strings.CutPrefix(strings.TrimRight(line, "/\n"), "Serving ")
	require.True(t, ok, line)
	return url, stop
}

// A Response is an HTTP response that has been read.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Get fetches a URL. The header alternates names and values.
func Get(t *testing.T, url string, header ...string) Response {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	for i := 0; i < len(header); i += 2 {
		req.Header.Set(header[i], header[i+1])
	}
	resp, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	require.NoError(t, err)
	return Response{resp.StatusCode, resp.Header, string(body)}
}

// Newsboat runs that reader in dir, where it finds its subscriptions in the
// file "urls" and keeps its articles in "cache.db".
func Newsboat(t *testing.T, dir string, args ...string) {
	t.Helper()
	args = append([]string{"-u", "urls", "-c", "cache.db", "-C", os.DevNull}, args...)
	cmd := exec.Command(feedtest.Program(t, "newsboat"), args...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "LANG=C.UTF-8"}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))
}
