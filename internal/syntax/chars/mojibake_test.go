package chars

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
)

func TestMojibake(t *testing.T) {
	assert.Equal(t, "Ã¼ÃŸ", Mojibake("Viele GrÃ¼ÃŸe"))
	for _, text := range []string{
		"Grüße", "café", "État", "à la", "Köln", "São", "it’s", "a – b", "© 2024", "10 °C", "Łódź", "Dvořák", "İstanbul",
		"Заметки", "日記", "Ελλάδα", "שלום", "Việt", "ok 😀", "5 €",
	} {
		assert.Empty(t, Mojibake(text), text)
		for _, set := range []*charmap.Charmap{charmap.Windows1252, charmap.ISO8859_1} {
			garbled := []rune{}
			for _, b := range []byte(text) {
				r := set.DecodeByte(b)
				if r == '\uFFFD' { // browsers read an unassigned byte as Latin-1 does
					r = rune(b)
				}
				garbled = append(garbled, r)
			}
			found := Mojibake(string(garbled))
			require.NotEmpty(t, found, "%s as %s", text, string(garbled))
			assert.Contains(t, string(garbled), found)
		}
	}
}

func TestMojibakeLeavesCorrectTextAlone(t *testing.T) {
	for _, text := range []string{
		"", "\xC3", "Ã", "„Fuß“ und Spaß…", "NESCAFÉ® and CAFÉ’s", "“IRMÃ” e AMANHÃ…", "«\u00A0été\u00A0»", "voilà\u00A0»…",
		"Úžasný", "víš“", "nejvyšší", "NÃO", "Å\u00A0leve", "3×½", "PÅ” sa han", "É\u00A0isso", "Ó–Ú", "groß—und", "Âge",
		"Ø¾ inch", "Maß\u00ADnahme", "Ä\u00ADgypten", "Tomáš’s",
	} {
		assert.Empty(t, Mojibake(text), text)
	}
}
