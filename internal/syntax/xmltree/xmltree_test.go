package xmltree

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/syntax/chars"
)

// dump returns a document's tree in a form that is easy to compare, and its faults.
func dump(src string) (tree string, faults []*Fault, err error) {
	var b strings.Builder
	var write func(*Node)
	write = func(n *Node) {
		fmt.Fprintf(&b, "<{%s}%s", n.Space, n.Local)
		for _, a := range n.Attrs {
			fmt.Fprintf(&b, " {%s}%s=%s", a.Space, a.Local, a.Value)
		}
		b.WriteString(">" + n.Text)
		for _, c := range n.Children {
			write(c)
		}
		less, more := n.Trimmed(true), n.Trimmed(false)
		if len(n.Children) == 0 && (strings.TrimSpace(less) != strings.TrimSpace(n.Text) || !strings.Contains(less, more)) {
			b.WriteString("trimmed too much")
		}
		b.WriteString("</>" + n.Tail)
	}
	err = Parse(src, Options{
		MaxNodes: 1000,
		IsRoot:   func(string, int) bool { return true },
		Fault:    func(f *Fault, _ int, _ string) { faults = append(faults, f) },
		Namespace: func(prefix, uri string, _ int) string {
			if uri == "" {
				faults = append(faults, new(Fault))
				return "?" + prefix
			}
			return uri
		},
	}, write)
	return b.String(), faults, err
}

// dumpStd is dump by encoding/xml.
func dumpStd(src string) (string, error) {
	var b strings.Builder
	depth := 0
	for d := xml.NewDecoder(strings.NewReader(src)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return b.String(), nil
		} else if err != nil {
			return "", err
		}
		switch t := token.(type) {
		case xml.StartElement:
			depth++
			fmt.Fprintf(&b, "<{%s}%s", t.Name.Space, t.Name.Local)
			for _, a := range t.Attr {
				if a.Name.Space != "xmlns" && a.Name != (xml.Name{Local: "xmlns"}) {
					fmt.Fprintf(&b, " {%s}%s=%s", a.Name.Space, a.Name.Local, a.Value)
				}
			}
			b.WriteString(">")
		case xml.EndElement:
			depth--
			b.WriteString("</>")
		case xml.CharData:
			if depth > 0 {
				b.Write(t)
			}
		}
	}
}

var samples = []struct {
	src, want string
	faults    []*Fault
}{
	{
		`<?xml version="1.0"?><!DOCTYPE a [<!ELEMENT a ANY>]><a b='&lt;&#x41;'>x<![CDATA[<&]]><!-- - -->y<c/> z</a>`,
		`<{}a {}b=<A>x<&y<{}c></> z</>`, nil,
	},
	{"<a b='1\n2\t3&#10;'/>", "<{}a {}b=1 2 3\n></>", nil},
	{
		`<a a="1" xmlns="u" xmlns:p="v"><p:a p:a="2"><a xmlns="" xmlns:p="w" a="3"><p:a/></a></p:a><a/><p:a/></a>`,
		`<{u}a {}a=1><{v}a {v}a=2><{}a {}a=3><{w}a></></></><{u}a></><{v}a></></>`, nil,
	},
	{`<r xmlns="u" a="1"><a/></r>`, `<{u}r {}a=1><{u}a></></>`, nil},
	{`<a><b>x</a>`, `<{}a><{}b>x</></>`, []*Fault{missingEndTag}},
	{`<a b c=d>x`, `<{}a {}b= {}c=d>x</>`, []*Fault{badAttribute, badAttribute, cutOff}},
	{`<a>]]> <b c="</a>`, `<{}a>]]> <b c="</>`, []*Fault{bareBracket, bareBracket}},
	{`<a b = "1"c='2' d=e/>`, `<{}a {}b=1 {}c=2 {}d=e></>`, []*Fault{badAttribute, badAttribute}},
	{`<a>1<b c=2<d/></a>`, `<{}a>1<b c=2<{}d></></>`, []*Fault{bareBracket}},
	{`<a><b c="1`, `<{}a><b c="1</>`, []*Fault{cutOff}},
	{`<a>more than a word&lt;p&gt;é&amp;'&apos;12345678</a>`, `<{}a>more than a word<p>é&''12345678</>`, nil},
	{`<a><!-- x</a>`, `<{}a><!-- x</>`, []*Fault{openSection}},
}

func TestParse(t *testing.T) {
	for _, tt := range samples {
		got, faults, err := dump(tt.src)
		require.NoError(t, err)
		assert.Equal(t, tt.want, got, tt.src)
		assert.Equal(t, tt.faults, faults, tt.src)
	}
}

// Where neither finds a fault, the tree is that of encoding/xml.
func FuzzParse(f *testing.F) {
	for _, tt := range samples {
		f.Add(tt.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		src = strings.ReplaceAll(chars.Clean(src), "\r", "\n")
		got, faults, err := dump(src)
		require.NotContains(t, got, "trimmed too much")
		require.Equal(t, chars.Clean(got), got)
		want, errStd := dumpStd(src)

		// encoding/xml ends a DOCTYPE by other rules, takes a namespace named
		// xmlns for a declaration, and leaves white space in attributes as it is.
		if err != nil || errStd != nil || len(faults) > 0 || strings.Contains(src, "<!DOCTYPE") ||
			strings.Contains(got, "{xmlns}") || strings.Contains(src, "<xmlns") {
			return
		}
		spaces := strings.NewReplacer("\n", " ", "\t", " ")
		require.Equal(t, spaces.Replace(want), spaces.Replace(got))
	})
}
