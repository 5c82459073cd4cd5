package feedcheck

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

// answers has, for each of the W3C's classes of error, the codes that report it.
// Most cases are skeletons with other faults too, so no other code counts.
var answers = func() map[string][]string {
	m := map[string][]string{}
	for _, row := range []struct{ classes, codes string }{
		{"BadXmlVersion", "xml-version"},
		{"CurrentNotSelfInCompleteFeed FeedRelInCompleteFeed LinkPastEnd", "bad-paging"},
		{"DuplicateAtomLink DuplicateElement", "repeated-element"},
		{"DuplicateIds DuplicateValue", "duplicate-id repeated-element"},
		{`EightDaysAWeek InvalidCreditRole InvalidDuration InvalidMediaExpression InvalidMediaHash
		InvalidMediaMedium InvalidMediaRating InvalidTextType InvalidUpdatePeriod`, "bad-value"},
		{"Error", "bad-value bad-number"},
		{"InvalidAddrSpec InvalidContact", "bad-email no-email"},
		{"InvalidBooleanAttribute InvalidHttpGUID InvalidPermalink", "bad-guid"},
		{"InvalidDoctype", "bad-doctype"},
		{`InvalidFloat InvalidHeight InvalidHour InvalidInteger InvalidIntegerAttribute
		InvalidNonNegativeInteger InvalidPositiveInteger`, "bad-number"},
		{"InvalidFullLink InvalidLink InvalidUriChar UriNotIri", "bad-url escaped-url relative-url bad-id"},
		{"InvalidItunesCategory", "podcast-category"},
		{"InvalidLanguage", "bad-language"},
		{"InvalidMIMEAttribute InvalidMIMEType", "bad-type bad-value"},
		{"InvalidNamespace MediaRssNamespace MissingNamespace", "bad-namespace misspelt-namespace"},
		{"InvalidOPMLVersion", "bad-version"},
		{"InvalidRDF NotEscaped", "bad-rdf unescaped-html"},
		{"InvalidRFC2822Date InvalidRFC3339Date", "bad-date odd-date"},
		{"InvalidTAG InvalidURN InvalidUUID", "odd-id bad-id"},
		{"InvalidTrueFalse", "bad-value stray-space"},
		{"ItemMustContainTitleOrDescription MissingDescription", "missing"},
		{"MisplacedMetadata", "misplaced"},
		{"MissingAttribute MissingHref", "missing-attribute bad-link bad-enclosure bad-version no-text missing"},
		{"MissingElement MissingLink MissingSummary MissingTitle", "missing-element empty-item"},
		{"MissingElement:author MissingElement:title", "missing no-title missing-element"},
		{"MissingElement:channel", "bad-namespace"},
		{"MissingElement:id", "no-id"},
		{"MissingElement:link", "missing no-link missing-element"},
		{"MissingElement:updated", "no-date"},
		{"MissingXhtmlDiv", "bad-xhtml"},
		{"NoThrWhen UnexpectedAttribute", "undefined-attribute letter-case"},
		{"NotBase64", "bad-base64"},
		{"NotInANamespace", "no-namespace"},
		{"ObsoleteNamespace", "obsolete"},
		{"SAXError", "undeclared-prefix cut-off bare-ampersand missing-end-tag html-entity"},
		{"UndefinedElement", "undefined-element letter-case markup-in-text unescaped-html bad-xhtml stray-text"},
		{"UnexpectedText", "stray-text"},
		{"UnexpectedWhitespace", "stray-space"},
		{"UnicodeError", "bad-encoding charset-conflict"},
	} {
		for class := range strings.FieldsSeq(row.classes) {
			m[class] = strings.Fields(row.codes)
		}
	}
	return m
}()

// skeletal has the codes that a clean case draws because it is only a skeleton.
var skeletal = strings.Fields(`bad-version empty future-date missing no-date no-id no-items no-link
	no-self no-title odd-date odd-id out-of-order podcast-file podcast-missing podcast-spotify
	unlisted-item`)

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
		kind, _, _ := strings.Cut(class, ":")
		wanted, ok := answers[class]
		if !ok {
			wanted = answers[kind]
		}
		isRefused := report.Version == "" && filepath.Ext(file) != ".opml"
		isFound, isWarned := isRefused, false
		for _, p := range report.Problems {
			if p.Severity > feed.Info {
				isFound = isFound || slices.Contains(wanted, p.Code)
				isWarned = isWarned || !slices.Contains(skeletal, p.Code)
			}
		}
		total[expect]++
		switch {
		case expect == "error" && !isFound:
			missed = append(missed, file+" "+class)
		case expect == "clean" && report.Errors > 0:
			failed = append(failed, file)
		case expect == "clean" && isWarned:
			warned = append(warned, file)
		}
	}
	assert.LessOrEqual(t, len(missed), 2, "errors missed: %q", missed)
	assert.LessOrEqual(t, float64(len(failed))/total["clean"], 0.01, "clean cases failed: %s", failed)
	assert.LessOrEqual(t, float64(len(warned))/total["clean"], 0.12, "clean cases with warnings: %s", warned)
}
