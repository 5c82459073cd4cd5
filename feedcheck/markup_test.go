package feedcheck

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

// incidental has the codes that most of the W3C's cases draw because they are
// only skeletons. Each counts only for the classes of fault that match.
var incidental = map[string]string{
	"bad-version":     `MissingAttribute|.*Version`,
	"empty":           `MissingElement:items`,
	"future-date":     `ImplausibleDate`,
	"missing":         `Missing(Description|Attribute|Element:(author|title|link))|ItemMustContain`,
	"no-date":         `MissingElement:updated`,
	"no-id":           `MissingElement:id`,
	"no-items":        `MissingElement:items`,
	"no-link":         `MissingLink|MissingElement:link`,
	"no-self":         `MissingSelf`,
	"no-title":        `MissingTitle|MissingElement:title`,
	"odd-date":        `.*(Date|DOW)`,
	"odd-id":          `Invalid(TAG|URN|UUID)`,
	"out-of-order":    `$`,
	"podcast-file":    `.*Enclosure`,
	"podcast-missing": `Missing`,
	"podcast-spotify": `MissingItunes`,
	"unlisted-item":   `MissingElement:items|UnexpectedAttribute`,
}

// TestW3CCases scores the checker on test cases of the W3C Feed Validator.
func TestW3CCases(t *testing.T) {
	dir := feedtest.Shared(t, "w3c")
	manifest, err := os.ReadFile(filepath.Join(dir, "manifest.tsv"))
	require.NoError(t, err)
	total := map[string]float64{}
	var missed, failed, warned []string
	for line := range strings.Lines(string(manifest)) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		file, expect, class := row[0], row[1], row[2]
		data, err := os.ReadFile(filepath.Join(dir, file))
		require.NoError(t, err)
		report := Document(bytes.NewReader(data), &Options{Now: testNow})
		isFound := slices.ContainsFunc(report.Problems, func(p feed.Problem) bool {
			return p.Severity > feed.Info && regexp.MustCompile(`^(`+incidental[p.Code]+`)`).MatchString(class)
		})
		total[expect]++
		switch {
		case expect == "error" && !isFound:
			missed = append(missed, file)
		case expect == "clean" && report.Errors > 0:
			failed = append(failed, file)
		case expect == "clean" && isFound:
			warned = append(warned, file)
		}
	}
	assert.LessOrEqual(t, float64(len(missed))/total["error"], 0.01, "errors missed: %s", missed)
	assert.LessOrEqual(t, float64(len(failed))/total["clean"], 0.01, "clean cases failed: %s", failed)
	assert.LessOrEqual(t, float64(len(warned))/total["clean"], 0.12, "clean cases with warnings: %s", warned)
}
