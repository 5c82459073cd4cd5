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
// "Go," but not "good". It is meant for the Filter of a [Config].
func (t Topic) Match(it feed.Item) bool {
	has := func(text string) bool {
		text = fold(text)
		return slices.ContainsFunc(t, func(phrase string) bool { return hasPhrase(text, fold(phrase)) })
	}
	return has(it.Title) ||
		slices.ContainsFunc(it.Categories, func(c feed.Category) bool { return has(c.Term) || has(c.Label) }) ||
		has(it.Summary.Plain()) || has(it.Content.Plain())
}

func fold(s string) string {
	return strings.Join(strings.Fields(norm.NFC.String(cases.Fold().String(s))), " ")
}

func hasPhrase(text, phrase string) bool {
	first, _ := utf8.DecodeRuneInString(phrase)
	last, _ := utf8.DecodeLastRuneInString(phrase)
	for from := 0; phrase != ""; from++ {
		i := strings.Index(text[from:], phrase)
		if from += i; i < 0 {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(phrase):])
		if !joins(before, first) && !joins(last, after) {
			return true
		}
	}
	return false
}

// joins reports whether two characters would be parts of one word.
// In scripts that put no space after a word, there is no telling.
func joins(a, b rune) bool {
	inWord := func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.N, unicode.M) &&
			!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	}
	return inWord(a) && inWord(b)
}

// A Score says how much a source has on a topic.
type Score struct {
	Status
	Link    string // of its site
	Matches int    // how many of its Items are on the topic
}

// A Ranking is a list of sources, from the one with the most on a topic down.
type Ranking []Score

// Rank returns the sources that have any item on the topic, whatever the
// Filter and the Limit. Of two with as many, the one with fewer others is first.
func (a *Aggregator) Rank(t Topic) (ranking Ranking) {
	for _, s := range a.sources {
		a.mu.Lock()
		score, archive := Score{Status: s.status(), Link: s.Site}, s.archive
		a.mu.Unlock()
		// The archive was made here, or read whole when it was restored.
		_ = unpack(archive, all, func(_ int, r *record, _ []byte) {
			if t.Match(r.item()) {
				score.Matches++
			}
		})
		if score.Matches > 0 {
			ranking = append(ranking, score)
		}
	}
	slices.SortStableFunc(ranking, func(a, b Score) int { return cmp.Or(b.Matches-a.Matches, a.Items-b.Items) })
	return ranking
}

// OPML returns the ranking as a list to subscribe to, such as a blogroll.
// It is made to be shared, so each address is without its password and
// tokens, and a source that has one in its path is left out.
func (r Ranking) OPML(title string) *feed.OPML {
	list := &feed.OPML{Title: title}
	for _, s := range r {
		address := cmp.Or(s.MovedTo, s.URL)
		if address = secretsOf(address).scrub(address); address != "" {
			list.Outlines = append(list.Outlines, feed.Outline{Text: s.Name, XMLURL: address, HTMLURL: s.Link})
		}
	}
	return list
}
