package xmlw_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/xmlw"
)

func FuzzText(f *testing.F) {
	for n := range 40 {
		f.Add(strings.Repeat("a", n) + []string{"<", ">", "&", `"`, "\r\n", "]]>", "]]", " ", "\t", "é"}[n%10] + strings.Repeat("=?", n%9))
	}
	f.Fuzz(func(t *testing.T, s string) {
		s = chars.Clean(s)
		var w xmlw.Writer
		w.Root(xmlw.Space{}, "root", "", false)
		w.Attr("a", s)
		w.Leaf("b", s, xmlw.Named)
		w.Leaf("b", s, xmlw.Numeric)
		w.Start("b")
		w.CDATA(s)
		w.End()
		if xmlw.IsName(s) {
			w.Start("c")
			w.Leaf(s, "", xmlw.Named)
			w.End()
		}
		w.End()
		w.Declare()

		var got struct {
			A string   `xml:"a,attr"`
			B []string `xml:"b"`
		}
		require.NoError(t, xml.Unmarshal(w.Buf, &got))
		require.Equal(t, s, got.A)
		require.Equal(t, []string{s, s, s}, got.B)
		require.NotRegexp(t, `^[^\n]*\n<root a="[^"]*[\t\n\r]`, string(w.Buf))
	})
}
