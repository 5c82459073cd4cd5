package judge

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/feedtest"
)

// Podcast returns all that gPodder's podcastparser reads from a feed, as JSON.
func Podcast(t *testing.T, doc string) string {
	t.Helper()
	cmd := exec.Command(feedtest.Python(t, "podcastparser"), "-c",
		`import json, podcastparser, sys; `+
			`json.dump(podcastparser.parse("https://site.invalid/", sys.stdin.buffer), sys.stdout)`)
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(doc), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return string(out)
}
