package feedtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// CodeBlock returns the first fenced block in the given language that follows
// the text after in a page of the docs, which is named from the project's root.
func CodeBlock(tb testing.TB, page, after, language string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(Root(), page))
	require.NoError(tb, err)
	_, rest, _ := strings.Cut(string(data), after)
	_, rest, _ = strings.Cut(rest, "```"+language+"\n")
	code, _, found := strings.Cut(rest, "```")
	require.True(tb, found, "%s has no %s block after %q", page, language, after)
	return code
}

// SourceHas asserts that a source file contains code, apart from white space.
// It shows that an example in the docs is the one that a test runs.
func SourceHas(tb testing.TB, file, code string) {
	tb.Helper()
	data, err := os.ReadFile(file)
	require.NoError(tb, err)
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	assert.Contains(tb, squeeze(string(data)), squeeze(code), file)
}
