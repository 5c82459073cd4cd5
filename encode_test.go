package feed_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

func TestStreamMatchesEncode(t *testing.T) {
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		whole := fullChannel()
		for held := range len(whole.Items) + 1 {
			head := fullChannel()
			head.Items = head.Items[:held]
			var b strings.Builder
			require.NoError(t, feed.Encoder{Format: f}.Stream(&b, head, sequence(nil, whole.Items[held:]...)))
			assert.Equal(t, encode(t, whole, f), b.String())
			assert.Equal(t, whole.Items[:held], head.Items)
		}
	})
}

func TestStreamDatesTheChannelAndDeclaresLate(t *testing.T) {
	later := feed.Item{Published: day(9), Image: "a.png", Extensions: []feed.Extension{feed.Element{
		Space: nsRecipe, Name: "a", Attrs: []feed.Attr{{Space: feed.Namespace{URI: "urn:x:b"}, Name: "b"}},
		Children: []feed.Element{{Space: nsRecipe, Name: "c"}},
	}}}
	var b strings.Builder
	require.NoError(t, feed.Encoder{Format: feed.Atom}.Stream(&b, notes(),
		sequence(nil, feed.Item{Published: day(2)}, later, later)))
	doc := parse(t, b.String())
	assert.Equal(t, feed.FormatISO8601(day(2)), doc.value("updated"))
	for _, it := range doc.items()[1:] {
		assert.Equal(t, "http://search.yahoo.com/mrss/", it.all("thumbnail")[0].XMLName.Space)
		assert.Equal(t, nsRecipe.URI, it.all("a/c")[0].XMLName.Space)
		assert.Contains(t, it.all("a")[0].Attrs, xml.Attr{Name: xml.Name{Space: "urn:x:b", Local: "b"}})
	}
	assert.Equal(t, 2, strings.Count(b.String(), "xmlns:recipe"))
}

func TestStreamRepairsAReusedSlice(t *testing.T) {
	names := []string{"Ann", "Bo\x00b"}
	items := func(yield func(feed.Item, error) bool) {
		authors := make([]feed.Person, 1)
		for _, name := range names {
			authors[0].Name = name
			if !yield(feed.Item{ID: name, Authors: authors}, nil) {
				return
			}
		}
	}
	eachFormat(t, []feed.Format{feed.RSS2, feed.Atom03, feed.Atom, feed.JSON}, func(t *testing.T, f feed.Format) {
		var b strings.Builder
		require.NoError(t, feed.Encoder{Format: f}.Stream(&b, notes(), items))
		assert.NotContains(t, b.String(), "\x00")
	})
}

func TestStreamFailure(t *testing.T) {
	lost := errors.New("connection lost")
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		var b bytes.Buffer
		e := feed.Encoder{Format: f}
		require.ErrorIs(t, e.Stream(&b, notes(), sequence(lost)), lost)
		require.ErrorContains(t, e.Stream(&b, &feed.Channel{Title: "No link"}, sequence(nil, feed.Item{})), "Link")
		assert.Zero(t, b.Len())

		require.ErrorIs(t, e.Stream(&b, notes(), sequence(lost, feed.Item{Title: "One"})), lost)
		assert.Equal(t, f != feed.RSS1, strings.Contains(b.String(), "One"))
		assert.False(t, json.Valid(b.Bytes()))
		assert.Error(t, xml.Unmarshal(b.Bytes(), new(node)))
	})
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(b []byte) (int, error) { return w(b) }

func TestStreamWritesAsItGoes(t *testing.T) {
	full := writerFunc(func([]byte) (int, error) { return 0, io.ErrShortWrite })
	eachFormat(t, []feed.Format{feed.RSS2, feed.Atom03, feed.Atom, feed.JSON}, func(t *testing.T, f feed.Format) {
		pulled := 0
		many := func(yield func(feed.Item, error) bool) {
			for pulled < 100_000 && yield(feed.Item{ID: strconv.Itoa(pulled)}, nil) {
				pulled++
			}
		}
		require.ErrorIs(t, feed.Encoder{Format: f}.Stream(full, notes(), many), io.ErrShortWrite)
		assert.Less(t, pulled, 1000)
		assert.ErrorIs(t, notes().Encode(full, f), io.ErrShortWrite)
	})
}
