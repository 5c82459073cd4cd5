package feedread_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/feed/feed/feedread"
)

// declaring returns a feed that declares a character set, with its title on line 2.
func declaring(charset, title string) string {
	return `<?xml version="1.0" encoding="` + charset + `"?>` + "\n" +
		`<rss version="2.0"><channel><title>` + title + `</title><link>https://example.com/</link></channel></rss>`
}

func TestCharsets(t *testing.T) {
	in := func(e encoding.Encoding, doc string) string {
		doc, err := e.NewEncoder().String(doc)
		require.NoError(t, err)
		return doc
	}
	json := func(title string) string { return strings.Replace(inJSON(`"url": "a:b"`), "Notes", title, 1) }
	const quoting = `<rss version="2.0"><channel><title>café</title><link>https://example.com/</link>
		<item><description>
		<![CDATA[<?xml version="1.0" encoding="koi8-r"?>]]></description></item></channel></rss>`
	little := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	unmarked := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)

	for _, tt := range []struct{ doc, served, override, title, problems string }{
		// What is declared, and by what.
		{declaring("ISO-8859-1", "caf\xe9 \x93x\x94"), "", "", "café “x”", ""},
		{in(charmap.Windows1251, declaring("windows-1251", "Заметки")), "", "", "Заметки", ""},
		{in(japanese.ShiftJIS, declaring("Shift_JIS", "日記")), "", "", "日記", ""},
		{in(japanese.ISO2022JP, declaring("ISO-2022-JP", "日記")), "", "", "日記", ""},
		{in(little, declaring("UTF-16", "café")), "", "", "café", ""},
		{in(big, declaring("UTF-8", "café")), "", "", "café", ""},
		{in(unmarked, declaring("UTF-16BE", "café")), "utf-16be", "", "café", ""},
		{"\uFEFF" + declaring("latin1", "café"), "latin1", "", "café", ""},
		{declaring("UTF-8", "caf\xe9"), `"ISO-8859-1"`, "", "café", "charset-conflict@1"},
		{declaring("latin1", "caf\xe9"), "utf-8", "", "café", "charset-conflict@1"},
		{declaring("latin1", "café"), "utf-8", "", "café", "charset-conflict@1"},
		{declaring("latin1", "caf\xe9"), "binary", "", "café", "unknown-charset@1"},
		{"\n" + declaring("latin1", "caf\xe9"), "", "", "café", "late-declaration@2"},
		{declaring("US-ASCII", "caf&#xE9;"), "", "", "café", ""},
		{json("café"), "latin1", "", "café", ""},
		{quoting, "", "", "café", ""},
		{strings.NewReplacer("<![CDATA[", "<!--", "]]>", "-->").Replace(quoting), "", "", "café", ""},
		{in(little, json("café")), "", "", "café", ""},

		// Each kind of garbling.
		{declaring("UTF-8", "caf\xe9"), "", "", "caf\uFFFD", "bad-encoding@2"},
		{json("caf\xe9"), "latin1", "", "caf\uFFFD", "bad-encoding@1"},
		{declaring("US-ASCII", "caf\xe9"), "", "", "café", "bad-encoding@2"},
		{declaring("utf-16", "café"), "", "", "café", "unknown-charset@1"},
		{declaring("klingon", "café"), "", "", "café", "unknown-charset@1"},
		{declaring("latin1", "café"), "", "", "cafÃ©", "wrong-charset@2"},
		{declaring("windows-1251", "да"), "", "", "РґР°", "wrong-charset@2"},
		{declaring("UTF-8", "café"), "latin1", "", "cafÃ©", "charset-conflict@1 wrong-charset@2"},
		{declaring("latin1", "caf\xe9 café"), "", "", "café cafÃ©", "double-encoded@2"},
		{declaring("UTF-8", "cafÃ©"), "", "", "cafÃ©", "double-encoded@2"},
		{declaring("UTF-8", "caf\uFFFD"), "", "", "caf\uFFFD", "replacement-character@2"},

		// The override.
		{declaring("latin1", "café"), "koi8-r", "UTF-8", "café", ""},
		{"\uFEFF" + declaring("UTF-8", "caf\xe9"), "utf-8", "latin1", "café", ""},
		{json("caf\xe9"), "", "latin1", "café", ""},
		{in(big, json("café")), "", "utf-16", "café", ""},
	} {
		p := feedread.Parser{ContentType: "text/xml", Charset: tt.override}
		if tt.served != "" {
			p.ContentType += "; charset=" + tt.served
		}
		res, err := p.Parse(strings.NewReader(tt.doc))
		require.NoError(t, err, tt)
		assert.Equal(t, tt.title, res.Channel.Title, tt)
		assert.Equal(t, tt.problems, codes(res.Problems), tt)
		for _, problem := range res.Problems {
			assert.Equal(t, problem.Code != "late-declaration", feedread.IsGarbling(problem), problem)
		}
	}

	_, err := feedread.Parser{Charset: "klingon"}.Parse(strings.NewReader(inRSS("")))
	assert.ErrorContains(t, err, `unknown character set "klingon"`)
}

func TestWideCharacters(t *testing.T) {
	for _, e := range []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		for _, doc := range []string{inRSS(""), "\n" + inJSON(`"title": "a"`)} {
			_, err := feedread.Parse(transform.NewReader(strings.NewReader(doc), e.NewEncoder()))
			assert.ErrorContains(t, err, "UTF-16 with no byte order mark, or in UTF-32", e)
		}
	}
}
