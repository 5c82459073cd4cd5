// Package bindtest has the tests that every typed extension must pass.
package bindtest

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html/charset"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/judge"
)

var goldenFiles = map[feed.Format]string{
	feed.RSS1: ".rss1.xml", feed.RSS2: ".rss2.xml", feed.Atom03: ".atom03.xml", feed.Atom: ".atom.xml", feed.JSON: ".json",
}

// Encode returns c in format f.
func Encode(t *testing.T, c *feed.Channel, f feed.Format) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, c.Encode(&b, f))
	return b.String()
}

// Golden compares c in each format with a golden file, and has the files judged.
func Golden(t *testing.T, name string, c *feed.Channel) {
	t.Helper()
	for f, suffix := range goldenFiles {
		feedtest.Golden(t, name+suffix, Encode(t, c, f))
	}
	Judge(t, c)
}

// Judge has outside programs judge each channel in each format of XML.
func Judge(t *testing.T, channels ...*feed.Channel) {
	t.Helper()
	dir, files := t.TempDir(), map[feed.Format][]string{}
	var all []string
	for i, c := range channels {
		for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom} {
			name := filepath.Join(dir, fmt.Sprint(i, goldenFiles[f]))
			require.NoError(t, c.WriteFile(name, f))
			files[f], all = append(files[f], name), append(all, name)
		}
	}
	t.Run("xmllint", func(t *testing.T) { judge.XML(t, all...) })
	t.Run("jing", func(t *testing.T) { judge.Atom(t, files[feed.Atom]...) })
	t.Run("rapper", func(t *testing.T) { judge.RDF(t, files[feed.RSS1]...) })
	t.Run("feedparser", func(t *testing.T) { judge.Read(t, all...) })
}

// Problems returns the warnings and errors of c, each as "path code".
func Problems(c *feed.Channel, f feed.Format) (found []string) {
	for _, p := range c.Check(f) {
		if p.Severity > feed.Info {
			found = append(found, p.Path+" "+p.Code)
		}
	}
	return found
}

// List returns elements as a list of extensions.
func List(elements []feed.Element) (list []feed.Extension) {
	for _, el := range elements {
		list = append(list, el)
	}
	return list
}

// Filled returns a T in which every string, at any depth, is text, and every
// number is as far out of range as can be.
func Filled[T any](text string) (v T) {
	fill(reflect.ValueOf(&v).Elem(), text, 0)
	return v
}

func fill(v reflect.Value, text string, depth int) {
	switch v.Interface().(type) {
	case time.Time:
		v.Set(reflect.ValueOf(time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)))
		return
	case feed.Text:
		v.Set(reflect.ValueOf(feed.Plain(text)))
		return
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(text)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int64:
		v.SetInt(math.MinInt32)
	case reflect.Float64:
		v.SetFloat(math.NaN())
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), text, depth)
	case reflect.Slice:
		if depth < 3 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fill(v.Index(0), text, depth+1)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), text, depth)
		}
	}
}

// Hostile is text that must not get through as a URL, or break a document.
var Hostile = []string{
	"javascript:alert(1)", " Java\tScript:alert(1)", "data:text/html,alert(1)",
	"<script>]]>&\"\x00\xff\r\n", " ",
}

// AssertSafe asserts that a document of XML has no script URL where a URL
// goes, no markup from [Hostile], and none of the numbers of [Filled].
func AssertSafe(t *testing.T, doc string) {
	t.Helper()
	assert.NotRegexp(t, `(?i)([ :](url|href|uri|img|ref|source|resource|feedUrl|geo|scheme|address|itemGuid)="|`+
		`[<:](url|uri|link|docs|new-feed-url|identifier|relation|source)>)\s*(java\S*\s*script|data):`, doc)
	assert.NotRegexp(t, `<script|NaN|-21474|-2\.1`, doc)
}

// Parse returns the elements of a piece of XML in which the usual prefixes are declared.
func Parse(t *testing.T, fragment string) []feed.Extension {
	t.Helper()
	var b strings.Builder
	for uri, prefix := range prefixes {
		fmt.Fprintf(&b, " xmlns:%s=%q", prefix, uri)
	}
	root, err := parse(strings.NewReader("<x" + b.String() + ">" + fragment + "</x>"))
	require.NoError(t, err)
	return List(root.Children)
}

// Corpus calls f with the elements that have a usual prefix, for each channel
// and item of each well-formed feed in the shared corpus.
func Corpus(t *testing.T, f func(file string, isItem bool, list []feed.Extension)) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, "corpus/real"), "*"))
	require.NoError(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		root, err := parse(strings.NewReader(string(data)))
		if err != nil {
			continue
		}
		var walk func(feed.Element)
		walk = func(el feed.Element) {
			if isItem := el.Name == "item" || el.Name == "entry"; isItem || el.Name == "channel" || el.Name == "feed" {
				f(filepath.Base(file), isItem, List(slices.DeleteFunc(slices.Clone(el.Children), func(c feed.Element) bool {
					return c.Space.Prefix == "" || c.Space.Prefix == "atom"
				})))
			}
			for _, child := range el.Children {
				walk(child)
			}
		}
		walk(root)
	}
}

var prefixes = map[string]string{
	"http://podlove.org/simple-chapters":           "psc",
	"http://purl.org/atompub/tombstones/1.0":       "at",
	"http://purl.org/dc/elements/1.1/":             "dc",
	"http://purl.org/rss/1.0/modules/slash/":       "slash",
	"http://purl.org/rss/1.0/modules/syndication/": "sy",
	"http://purl.org/rss/1.0/modules/taxonomy/":    "taxo",
	"http://purl.org/syndication/thread/1.0":       "thr",
	"http://search.yahoo.com/mrss/":                "media",
	"http://webns.net/mvcb/":                       "admin",
	"http://www.georss.org/georss":                 "georss",
	"http://www.itunes.com/dtds/podcast-1.0.dtd":   "itunes",
	"http://www.w3.org/1999/02/22-rdf-syntax-ns#":  "rdf",
	"http://www.w3.org/2005/Atom":                  "atom",
	"http://www.youtube.com/xml/schemas/2015":      "yt",
	"https://podcastindex.org/namespace/1.0":       "podcast",
}

type node struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []node     `xml:",any"`
}

func parse(r io.Reader) (feed.Element, error) {
	d := xml.NewDecoder(r)
	d.CharsetReader = charset.NewReaderLabel
	var n node
	err := d.Decode(&n)
	return n.element(), err
}

func (n node) element() feed.Element {
	space := func(uri string) feed.Namespace { return feed.Namespace{Prefix: prefixes[uri], URI: uri} }
	el := feed.Element{Space: space(n.XMLName.Space), Name: n.XMLName.Local, Text: n.Text}
	for _, a := range n.Attrs {
		if a.Name.Space != "xmlns" && a.Name.Local != "xmlns" {
			el.Attrs = append(el.Attrs, feed.Attr{Space: space(a.Name.Space), Name: a.Name.Local, Value: a.Value})
		}
	}
	for _, child := range n.Children {
		el.Children = append(el.Children, child.element())
	}
	return el
}
