package feedread_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedread"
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
	var corpus [][]byte
	for _, name := range corpusFeeds(b) {
		if doc := readFile(b, name); bytes.HasPrefix(doc, []byte("<")) && rawTokens(doc) == nil {
			corpus = append(corpus, doc)
		}
	}
	for _, w := range []struct {
		name string
		docs [][]byte
	}{
		{"corpus", corpus},
		{"podcast", [][]byte{[]byte(archive(2000))}},
	} {
		b.Run(w.name, func(b *testing.B) {
			var ours, theirs time.Duration
			size := 0
			for b.Loop() {
				start := time.Now()
				for _, doc := range w.docs {
					_, err := feedread.Parse(bytes.NewReader(doc))
					require.NoError(b, err)
					size += len(doc)
				}
				turn := time.Now()
				for _, doc := range w.docs {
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
