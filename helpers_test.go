package feed_test

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

var (
	xmlFormats = []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom}
	allFormats = []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom, feed.JSON}
)

func eachFormat(t *testing.T, formats []feed.Format, test func(*testing.T, feed.Format)) {
	t.Helper()
	for _, f := range formats {
		t.Run(f.String(), func(t *testing.T) { test(t, f) })
	}
}

func day(n int) time.Time { return time.Date(2024, 3, n, 10, 0, 0, 0, time.UTC) }

func notes(items ...feed.Item) *feed.Channel {
	return feed.New("Notes", "https://example.com/blog/", "What we are building").Add(items...)
}

func encode(t require.TestingT, c *feed.Channel, f feed.Format) string {
	var b strings.Builder
	require.NoError(t, c.Encode(&b, f))
	return b.String()
}

// A node is an element as encoding/xml reads it, or a JSON value in the same shape.
type node struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []*node    `xml:",any"`
}

// parse reads a whole document with the standard library's strict parsers.
func parse(t require.TestingT, doc string) *node {
	if strings.HasPrefix(doc, "{") {
		return fromJSON(t, "", []byte(doc))[0]
	}
	n, d := new(node), xml.NewDecoder(strings.NewReader(doc))
	require.NoError(t, d.Decode(n), doc)
	require.ErrorIs(t, d.Decode(new(node)), io.EOF)
	return n
}

// fromJSON returns one node for a value, or one for each element of an array.
func fromJSON(t require.TestingT, name string, raw json.RawMessage) (nodes []*node) {
	n := &node{XMLName: xml.Name{Local: name}, Text: string(raw)}
	switch raw[0] {
	case '[':
		var list []json.RawMessage
		require.NoError(t, json.Unmarshal(raw, &list))
		for _, v := range list {
			nodes = append(nodes, fromJSON(t, name, v)...)
		}
		return nodes
	case '{':
		var object map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(raw, &object), string(raw))
		for key, v := range object {
			n.Children = append(n.Children, fromJSON(t, key, v)...)
		}
	case '"':
		require.NoError(t, json.Unmarshal(raw, &n.Text))
	}
	return []*node{n}
}

func read(t require.TestingT, c *feed.Channel, f feed.Format) *node {
	return parse(t, encode(t, c, f))
}

// all returns the nodes at a path of local names, such as "channel/item".
func (n *node) all(path string) (found []*node) {
	name, rest, more := strings.Cut(path, "/")
	for _, c := range n.Children {
		switch {
		case c.XMLName.Local != name:
		case more:
			found = append(found, c.all(rest)...)
		default:
			found = append(found, c)
		}
	}
	return found
}

// values returns the texts at a path, or the attributes at one such as "link@href".
func (n *node) values(path string) (values []string) {
	path, attr, isAttr := strings.Cut(path, "@")
	nodes := []*node{n}
	if path != "" {
		nodes = n.all(path)
	}
	for _, n := range nodes {
		if !isAttr {
			values = append(values, n.Text)
		}
		for _, a := range n.Attrs {
			if isAttr && a.Name.Local == attr {
				values = append(values, a.Value)
			}
		}
	}
	return values
}

// value returns the first value at any of the paths.
func (n *node) value(paths ...string) string {
	for _, path := range paths {
		if v := n.values(path); len(v) > 0 {
			return v[0]
		}
	}
	return ""
}

// The methods below find a field in whichever format n is.

func (n *node) items() []*node {
	for _, path := range []string{"channel/item", "item", "entry", "items"} {
		if items := n.all(path); len(items) > 0 {
			return items
		}
	}
	return nil
}

func (n *node) ids() (ids []string) {
	for _, it := range n.items() {
		ids = append(ids, it.value("guid", "id", "@about"))
	}
	return ids
}

func (n *node) link() string { return cmp.Or(n.value("link"), n.value("link@href", "url")) }

// content returns an item's content from the place that format f has for it.
func (n *node) content(f feed.Format) string {
	switch f {
	case feed.RSS1:
		return n.value("encoded")
	case feed.RSS2: // with no summary, the content is the description
		return n.value("encoded", "description")
	case feed.JSON:
		return n.value("content_html", "content_text")
	}
	return n.value("content")
}

// paths returns the path of each problem with the given code.
func paths(problems []feed.Problem, code string) (found []string) {
	for _, p := range problems {
		if p.Code == code {
			found = append(found, p.Path)
		}
	}
	return found
}
