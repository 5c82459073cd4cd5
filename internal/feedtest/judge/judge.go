// Package judge has other people's programs pass judgement on feeds, in tests.
// Each function takes many files at once, since the programs are slow to start.
package judge

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/feedtest"
)

// XML asserts that xmllint has nothing to say of the files.
func XML(t *testing.T, files ...string) {
	t.Helper()
	require.NotEmpty(t, files)
	out, err := exec.Command(feedtest.Program(t, "xmllint"),
		append([]string{"--noout", "--nonet"}, files...)...).CombinedOutput()
	assert.NoError(t, err)
	assert.Empty(t, string(out))
}

// Atom asserts that jing finds the files valid by the schema of RFC 4287.
func Atom(t *testing.T, files ...string) {
	t.Helper()
	require.NotEmpty(t, files)
	args := append([]string{"-c", feedtest.Shared(t, "schemas/atom.rnc")}, files...)
	out, err := exec.Command(feedtest.Program(t, "jing"), args...).CombinedOutput()
	assert.NoError(t, err, string(out))
}

// RDF asserts that rapper reads the files with no error or warning.
func RDF(t *testing.T, files ...string) {
	t.Helper()
	require.NotEmpty(t, files)
	for _, file := range files {
		out, err := exec.Command(feedtest.Program(t, "rapper"), "--quiet", "--count", "--feature", "noNet", "--input",
			"rdfxml", file).CombinedOutput()
		assert.NoError(t, err, string(out))
	}
}

// A Feed is what Python's feedparser reads from a file.
type Feed struct {
	Version   string // such as "rss20" or "atom10"
	Complaint string
	Title     string
	Link      string
	Entries   []Entry
}

// An Entry is an item of a [Feed]. Its dates are in RFC 3339, or empty.
type Entry struct{ ID, Title, Link, Published, Updated string }

const script = `
import feedparser, json, sys
def date(e, key):
    t = dict.get(e, key)
    return "%04d-%02d-%02dT%02d:%02d:%02dZ" % t[:6] if t else ""
def read(name):
    d = feedparser.parse(open(name, "rb"))
    return dict(Version=d.version, Complaint=str(d.get("bozo_exception", "")),
        Title=d.feed.get("title", ""), Link=d.feed.get("link", ""),
        Entries=[dict(ID=e.get("id", ""), Title=e.get("title", ""), Link=e.get("link", ""),
            Published=date(e, "published_parsed"), Updated=date(e, "updated_parsed")) for e in d.entries])
json.dump([read(name) for name in sys.argv[1:]], sys.stdout)
`

// Read returns what feedparser reads from each file, and asserts that it has no complaint.
func Read(t *testing.T, files ...string) []Feed {
	t.Helper()
	cmd := exec.Command(feedtest.Python(t, "feedparser"), append([]string{"-c", script}, files...)...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	var feeds []Feed
	require.NoError(t, json.Unmarshal(out, &feeds))
	require.Len(t, feeds, len(files))
	for i, f := range feeds {
		assert.Empty(t, f.Complaint, files[i])
	}
	return feeds
}
