package aggregate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// A Topic is a list of words or phrases, any one of which marks an item as being about it.
type Topic []string

// ParseTopic reads a topic as people type it: phrases between commas, or if
// there is no comma, words between spaces.
func ParseTopic(s string) Topic {
	if !strings.Contains(s, ",") {
		return strings.Fields(s)
	}
	var t Topic
	for phrase := range strings.SplitSeq(s, ",") {
		if phrase = strings.TrimSpace(phrase); phrase != "" {
			t = append(t, phrase)
		}
	}
	return t
}

// Match reports whether an item has one of the topic's phrases in its title,
// categories or text, as whole words and in any letter case. So "go" matches
// "Go," but not "good". Use it as the Filter of a [Config].
func (t Topic) Match(it feed.Item) bool {
	has := func(text string) bool {
		text = fold(text)
		return slices.ContainsFunc(t, func(p string) bool { return hasPhrase(text, fold(p)) })
	}
	inCategory := func(c feed.Category) bool { return has(c.Term) || has(c.Label) }
	return has(it.Title) || slices.ContainsFunc(it.Categories, inCategory) ||
		has(it.Summary.Plain()) || has(it.Content.Plain())
}

func fold(s string) string {
	return chars.OneLine(norm.NFC.String(cases.Fold().String(s)))
}

func hasPhrase(text, phrase string) bool {
	first, _ := utf8.DecodeRuneInString(phrase)
	last, _ := utf8.DecodeLastRuneInString(phrase)
	for from := 0; phrase != ""; from++ {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		from += i
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(phrase):])
		if !joins(before, first) && !joins(last, after) {
			return true
		}
	}
	return false
}

// unspaced lists the scripts that do not mark the end of a word, so a phrase may match anywhere.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// joins reports whether two characters would be parts of one word.
func joins(a, b rune) bool {
	inWord := func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.N, unicode.M) && !unicode.In(r, unspaced...)
	}
	return inWord(a) && inWord(b)
}

// A Score says how much a source has on a topic.
type Score struct {
	Status
	Link    string // of its site
	Matches int    // how many of its Items are on the topic
}

// A Ranking is a list of sources, with the one that has most on a topic first.
type Ranking []Score

// Rank returns the sources that have any item on the topic, regardless of
// Filter and Limit. Of two with as many matches, the one with fewer items is first.
func (a *Aggregator) Rank(t Topic) (ranking Ranking) {
	for _, s := range a.sources {
		score := Score{Status: a.status(s)}
		a.mu.Lock()
		archive := s.archive
		score.Link = s.Site
		a.mu.Unlock()
		mustUnpack(archive, all, func(_ int, r *record) {
			if t.Match(r.item()) {
				score.Matches++
			}
		})
		if score.Matches > 0 {
			ranking = append(ranking, score)
		}
	}
	slices.SortStableFunc(ranking, func(a, b Score) int {
		return cmp.Or(b.Matches-a.Matches, a.Items-b.Items)
	})
	return ranking
}

// OPML returns the ranking as a list to subscribe to, such as a blogroll.
//
// The list is meant to be shared, so its URLs have no user, password or parameter
// named like a token. A source with no URL is left out.
func (r Ranking) OPML(title string) *feed.OPML {
	list := &feed.OPML{Title: title}
	for _, s := range r {
		o := feed.Outline{Text: s.Name, XMLURL: withoutCredentials(s.URL), HTMLURL: s.Link}
		if s.Public && uri.MayBePrivate(o.XMLURL) {
			o.Attrs = append(o.Attrs, feed.Attr{Name: "public", Value: "true"})
		}
		if s.Charset != "" {
			o.Attrs = append(o.Attrs, feed.Attr{Name: "charset", Value: s.Charset})
		}
		if o.XMLURL != "" {
			list.Outlines = append(list.Outlines, o)
		}
	}
	return list
}
