package feedread_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

func rawTokens(doc []byte) error {
	d := xml.NewDecoder(bytes.NewReader(doc))
	for {
		if _, err := d.RawToken(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// BenchmarkParse reports how many times as fast Parse is as a loop that only
// takes encoding/xml's raw tokens. The two take turns on the same documents.
func BenchmarkParse(b *testing.B) {
	corpus := func(b *testing.B) (docs [][]byte) {
		for _, name := range corpusFeeds(b) {
			if doc := readFile(b, name); bytes.HasPrefix(doc, []byte("<")) && rawTokens(doc) == nil {
				docs = append(docs, doc)
			}
		}
		return docs
	}
	for _, w := range []struct {
		name string
		docs func(*testing.B) [][]byte
	}{
		{"corpus", corpus},
		{"podcast", func(*testing.B) [][]byte { return [][]byte{[]byte(archive(2000))} }},
	} {
		b.Run(w.name, func(b *testing.B) {
			docs := w.docs(b)
			var ours, theirs time.Duration
			size := 0
			for b.Loop() {
				start := time.Now()
				for _, doc := range docs {
					_, err := feedread.Parse(bytes.NewReader(doc))
					require.NoError(b, err)
					size += len(doc)
				}
				turn := time.Now()
				for _, doc := range docs {
					require.NoError(b, rawTokens(doc))
				}
				ours, theirs = ours+turn.Sub(start), theirs+time.Since(turn)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(size)/1e6/ours.Seconds(), "MB/s")
			b.ReportMetric(float64(theirs)/float64(ours), "x-RawToken")
		})
	}
}

// BenchmarkScale reads one giant item, and very many small ones.
func BenchmarkScale(b *testing.B) {
	for _, shape := range []struct{ name, before, piece, after string }{
		{
			"many-items", `<rss version="2.0"><channel><title>T</title>`,
			`<item><title>A &amp; B</title><link>/1</link><x:y xmlns:x="urn:x:x">z</x:y></item>`, `</channel></rss>`,
		},
		{
			"giant-item", `<rss version="2.0"><channel><title>T</title><link>https://example.com/</link><item>` +
				`<description>`, `&lt;p&gt;café & &lt;a href="x"&gt;<br>` + "\n", `</description></item></channel></rss>`,
		},
		{
			"many-json-items", `{"version": "https://jsonfeed.org/version/1.1", "title": "T", "items": [`,
			`{"id": "1", "content_text": "a\n", "_x": [1]},`, `{"id": "2"}]}`,
		},
		{
			"giant-json-item", `{"version": "https://jsonfeed.org/version/1.1", "title": "T", "items": [{"id": "1", ` +
				`"content_html": "`, `<a href=\"x\">caf\u00e9</a>\n`, `"}]}`,
		},
	} {
		b.Run(shape.name, func(b *testing.B) {
			feedtest.Growth(b, 10_000, func(n int) func() {
				doc := shape.before + strings.Repeat(shape.piece, n) + shape.after
				return func() {
					_, err := feedread.Parse(strings.NewReader(doc))
					require.NoError(b, err)
				}
			})
		})
	}
}
