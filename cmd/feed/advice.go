package main

import (
	"strings"

	"github.com/feed/feed"
)

// Check speaks to a program that is about to encode, and says what the encoder
// will do. This file turns its findings into advice for the publisher of a
// finished document: the cause, the effect on subscribers, and the mend.

// rewordings replace a whole message. The key is a code and the end of a path.
var rewordings = map[string]string{
	"no-self Self":        `the feed does not give its own address, so readers cannot find it from a saved copy, and no hub can push it; add a link with rel="self", or feed_url in JSON`,
	"missing Link":        "there is no link, which this format requires, so subscribers have no page to open; add one",
	"missing Title":       "there is no title, which this format requires here, so subscribers see a blank line; add one",
	"missing Description": "there is no description, which this format requires, so readers have nothing to say of the feed; add one",
	"missing Authors":     "some items have no author, which this format requires, so readers credit no one; name one for the feed, or for each item",
	"missing Content":     "there is no content, which this format requires here, so subscribers have nothing to read; add content or a summary",
	"missing Name":        "a person has no name, so readers show an address or nothing; add the name",
	"missing Term":        "a category has no term, so readers ignore it; add one",
	"missing Size":        "the enclosure's size is missing or 0, so apps cannot tell how large a download is; give its length in bytes",
	"missing Type":        "the enclosure has no media type, so apps may not play it; add one, such as audio/mpeg",
	"empty Items":         "there are no items, and RSS 1.0 requires one, so strict readers refuse the feed; add one, or use another format",
	"no-id ID":            "the item has no ID and no link, so readers show it again after any edit; give it a guid that never changes",
	"shared-link ID":      "the item has no ID, and its link or text is also another's, so readers may show only one of them; give each a guid that never changes",
}

// An ending follows the cause in a message.
type ending struct {
	effect string // if empty, the message's own is kept
	mend   string
}

var endings = map[string]ending{
	"bad-date":          {"readers make up a date", "give the real one"},
	"bad-email":         {"readers cannot write to it", "give a bare address, such as name@example.com"},
	"bad-language":      {"readers cannot tell the language", "write a tag such as en or pt-BR"},
	"bad-rel":           {"readers ignore the link or take the wrong one", "correct its rel, or remove it"},
	"bad-type":          {"readers cannot tell what the file is", "correct it"},
	"bad-url":           {"readers cannot follow it", "give a whole http or https address"},
	"bad-value":         {"readers ignore it", "correct it, or remove it"},
	"date-order":        {"", "correct one of the two"},
	"duplicate-id":      {"", "give each item an ID of its own"},
	"duplicate-member":  {"readers differ in which they take", "keep one"},
	"escaped-url":       {"some readers cannot follow it", "percent-encode its spaces and other such characters"},
	"illegal-character": {"", "remove them at the source"},
	"markup-in-text":    {"", "escape it only once, and leave out tags"},
	"misplaced":         {"readers ignore it", "move it"},
	"missing":           {"readers ignore it", "add what it lacks"},
	"negative":          {"readers ignore it", "correct it, or remove it"},
	"not-web":           {"", "give a web address"},
	"relative-url":      {"readers may not find it", "make it absolute"},
	"repeated":          {"readers differ in which they take", "keep one"},
	"too-long":          {"", "shorten it"},
	"podcast-artwork":   {"", "publish it at such an address"},
	"podcast-category":  {"", "spell it as Apple's list does"},
	"podcast-duplicate": {"", "give each episode its own file"},
	"podcast-file":      {"", "correct the enclosure"},
	"podcast-missing":   {"", "add it"},
	"podcast-number":    {"", "give it an itunes:episode of its own"},
	"podcast-too-long":  {"", "shorten it"},
}

func advise(found []feed.Problem, f feed.Format) (advice []feed.Problem) {
	for _, p := range found {
		key := p.Code + " " + p.Path[strings.LastIndexByte(p.Path, '.')+1:]
		switch {
		case p.Code == "not-carried": // the document did carry it
			continue
		case key == "missing Published", key == "missing Updated": // checkDates says so, in any format
			continue
		case key == "missing Size" && !isRSS(f), // where it is optional
			key == "missing Name" && !inModule(p.Path) && (!isAtom(f) || p.Path == "Webmaster.Name"):
			continue
		case p.Code == "podcast-format": // the show may well have an RSS feed besides
			p.Severity = feed.Info
		case rewordings[key] != "" && !inModule(p.Path):
			p.Message = rewordings[key]
		default:
			if e, ok := endings[p.Code]; ok {
				p.Message = e.finish(p.Message)
			}
		}
		advice = append(advice, p)
	}
	return advice
}

func isRSS(f feed.Format) bool  { return f == feed.RSS1 || f == feed.RSS2 }
func isAtom(f feed.Format) bool { return f == feed.Atom03 || f == feed.Atom }

// inModule reports whether a path leads into a typed extension that has
// fields named like the model's.
func inModule(path string) bool {
	_, field := place(path)
	return field == "Media" || field == "Show" || field == "Episode" || field == "RSS2"
}

func (e ending) finish(message string) string {
	bare := blankQuotes(message)
	if e.effect != "" {
		for _, outcome := range []string{", so ", ", and "} {
			if i := strings.LastIndex(bare, outcome); i >= 0 {
				message = message[:i]
				break
			}
		}
		return message + ", so " + e.effect + "; " + e.mend
	}
	if strings.Contains(bare, "; ") { // it has a mend already
		return message
	}
	return message + "; " + e.mend
}

// blankQuotes returns a message with x for each byte of the values that it quotes.
func blankQuotes(message string) string {
	return quoted.ReplaceAllStringFunc(message, func(s string) string { return strings.Repeat("x", len(s)) })
}
