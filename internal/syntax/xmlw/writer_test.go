package xmlw_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmlw"
)

func FuzzText(f *testing.F) {
	for n := range 40 {
		special := []string{"<", ">", "&", `"`, "\r\n", "]]>", "]]", " ", "\t", "é"}[n%10]
		f.Add(strings.Repeat("a", n) + special + strings.Repeat("=?", n%9))
	}
	root, a, b := xmlw.NewTag(ns.None, "root"), xmlw.NewTag(ns.None, "a"), xmlw.NewTag(ns.None, "b")
	f.Fuzz(func(t *testing.T, s string) {
		s = chars.Clean(s)
		var w xmlw.Writer
		w.Root(root, "", "", false)
		w.Attr(a, s)
		for _, e := range []*chars.Escaper{xmlw.Named, xmlw.Numeric} {
			w.Start(b)
			w.EndText(b, s, e)
		}
		w.Start(b)
		w.EndMarkup(b, append(w.StartMarkup(), s...))
		w.Element(xmlw.Element{{Name: "b", Text: s}})
		if xmlw.IsName(s) {
			w.Element(xmlw.Element{{Name: "c", Inside: 1}, {Name: s}})
		}
		w.End(root)
		w.Declare()

		var got struct {
			A string   `xml:"a,attr"`
			B []string `xml:"b"`
		}
		require.NoError(t, xml.Unmarshal(w.Buf, &got))
		require.Equal(t, s, got.A)
		require.Len(t, got.B, 4)
		newlines := strings.NewReplacer("\r\n", "\n", "\r", "\n") // in HTML, these are all the same
		require.Equal(t, []string{s, s, newlines.Replace(s), s},
			[]string{got.B[0], got.B[1], newlines.Replace(got.B[2]), got.B[3]})
		require.NotRegexp(t, `^[^\n]*\n<root a="[^"]*[\t\n\r]`, string(w.Buf))
	})
}
