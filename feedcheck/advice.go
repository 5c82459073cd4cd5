package feedcheck

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/uri"
)

// Channel.Check tells a program what the encoder is going to do. The publisher
// of a finished document needs the effect on subscribers and the fix instead.
// These tables choose that advice by the problem's code and path. They never
// depend on the wording of its message.

// fieldAdvice replaces the message for a code and the last field of a path.
var fieldAdvice = map[[2]string]string{
	{codes.NoSelf, "Self"}: "the feed does not give its own address, so readers cannot find it from a saved copy " +
		`and no hub can push it; add a link with rel="self", or feed_url in JSON`,
	{codes.Missing, "Link"}:  "there is no link, which this format requires, so subscribers have no page to open; add one",
	{codes.Missing, "Title"}: "there is no title, which this format requires, so subscribers see a blank line; add one",
	{codes.Missing, "Description"}: "there is no description, which this format requires, " +
		"so readers cannot say what the feed is about; add one",
	{codes.Missing, "Authors"}: "some items have no author, which this format requires, so readers credit no one; " +
		"name one for the feed, or for each item",
	{codes.Missing, "Content"}: "there is no content, which this format requires here, " +
		"so subscribers have nothing to read; add content or a summary",
	{codes.Missing, "Name"}: "a person has no name, so readers show an address or nothing; add the name",
	{codes.Missing, "Term"}: "a category has no term, so readers ignore it; add one",
	{codes.Missing, "Size"}: "the enclosure's size is missing or 0, so apps cannot tell how large the download is; " +
		"give its length in bytes",
	{codes.Missing, "Type"}: "the enclosure has no media type, so apps may not play it; add one, such as audio/mpeg",
	{codes.Empty, "Items"}: "there are no items, and RSS 1.0 requires one, so strict readers refuse the feed; " +
		"add one, or use another format",
	{codes.NoID, "ID"}: "the item has no ID and no link, so readers show it again after any edit; " +
		"give it a guid that never changes",
	{codes.SharedLink, "ID"}: "the item has no ID and shares its link or text with another, " +
		"so readers may show only one of them; give each a guid that never changes",
}

// valueAdvice replaces the message for a code. It follows the value at the problem's path.
var valueAdvice = map[string]string{
	codes.BadDate:  "is outside the years 1 to 9999, so readers make up a date; give the real one",
	codes.BadEmail: "is not a plain email address, so readers cannot write to it; use the form name@example.com",
	codes.BadLanguage: "is not a language tag, so readers cannot tell the language; " +
		"write a tag such as en or pt-BR",
	codes.BadRel: "is not a link relation that can be used here, so readers ignore the link or take the wrong one; " +
		"correct it or remove it",
	codes.BadType: "is not a media type, so readers cannot tell what the file is; write one such as audio/mpeg",
	codes.BadURL:  "is not a safe, valid URL, so readers cannot follow it; give a full http or https URL",
	codes.EscapedURL: "is not a valid URL, so some readers cannot follow it; " +
		"percent-encode its spaces and other special characters",
	codes.CutTag:        "ends inside an HTML tag, which swallows what follows it in a reader; cut HTML only between tags",
	codes.MissingScheme: "has no scheme, so readers take it for a path on this site; put https:// before it",
	codes.MissingSlash:  "is a relative URL, so readers may not find the target; make it absolute",
	codes.Negative:      "is negative, so readers ignore it; correct it or remove it",
	codes.RelativeURL:   "is or contains a relative URL, so readers may not find the target; make it absolute",
}

// fixes are added to the messages that already state a cause and an effect.
var fixes = map[string]string{
	codes.BadValue:         "correct it or remove it",
	codes.DateOrder:        "correct one of the two",
	codes.DuplicateID:      "give each item its own ID",
	codes.DuplicateMember:  "keep one",
	codes.IllegalCharacter: "remove them at the source",
	codes.MarkupInText:     "escape it only once, and leave out tags",
	codes.Misplaced:        "move it",
	codes.Missing:          "readers ignore what is incomplete, so add it",
	codes.NotWeb:           "give a web address",
	codes.TooLong:          "shorten it",
	codes.PodcastArtwork:   "publish it at such an address",
	codes.PodcastCategory:  "spell it as Apple's list does",
	codes.PodcastDuplicate: "give each episode its own file",
	codes.PodcastFile:      "correct the enclosure",
	codes.PodcastMissing:   "add it",
	codes.PodcastNumber:    "give it its own itunes:episode",
	codes.PodcastTooLong:   "shorten it",
}

// advise rewords what Check found in c, which was read from a document in
// format f, and drops what does not apply to a document.
func advise(c *feed.Channel, found []feed.Problem, f feed.Format) []feed.Problem {
	var advice []feed.Problem
	for _, p := range found {
		field := p.Path[strings.LastIndexByte(p.Path, '.')+1:]
		if p.Code == codes.Missing && mayBeMissing(p.Path, field, f) {
			continue
		}
		if p.Code == codes.EscapedURL && f == feed.Atom && uri.IsIRI(stringAt(c, p.Path)) { // Atom's links are IRIs
			continue
		}
		switch p.Code {
		case codes.NotCarried, codes.LazyImage, codes.RDFLiteral, codes.UnpinnedID, codes.BareID: // these are about encoding
			continue
		case codes.TooLarge: // checkFeed knows the real size
			continue
		case codes.PodcastFormat: // the show may have an RSS feed as well
			p.Severity = feed.Info
		case codes.BadEmail, codes.BadLanguage, codes.EscapedURL, codes.Missing, codes.RelativeURL: // only the encoder repairs these
			if field != "Content" || p.Code != codes.Missing {
				p.Severity = max(p.Severity, feed.Warning)
			}
		}
		if p.Path == "" { // it is about the whole feed, or stands for others that are not listed
			advice = append(advice, p)
			continue
		}
		if text, ok := fieldAdvice[[2]string{p.Code, field}]; ok && !inModule(p.Path) {
			p.Message = text
		} else if text, ok := valueAdvice[p.Code]; ok {
			p.Message = quoteOrIt(stringAt(c, p.Path)) + " " + text
		} else if fix, ok := fixes[p.Code]; ok {
			p.Message += "; " + fix
		}
		advice = append(advice, p)
	}
	return advice
}

// mayBeMissing reports whether to ignore a field that Check says is missing.
func mayBeMissing(path, field string, f feed.Format) bool {
	switch field {
	case "Published", "Updated": // checkDates reports these, in every format
		return true
	case "Size":
		return !isRSS(f)
	case "Authors": // in Atom 1.0, the content models report this and Name
		return f == feed.Atom
	case "Name":
		return !inModule(path) && (f != feed.Atom03 || path == "Webmaster.Name")
	}
	return false
}

func isRSS(f feed.Format) bool  { return f == feed.RSS1 || f == feed.RSS2 }
func isAtom(f feed.Format) bool { return f == feed.Atom03 || f == feed.Atom }

// inModule reports whether a path leads into a typed extension that has
// fields with the same names as the model's.
func inModule(path string) bool {
	_, path = fieldpath.Split(path)
	name, _, _ := strings.Cut(path, ".")
	return name == "Show" || name == "Episode"
}

func quoteOrIt(value string) string {
	if value == "" {
		return "it"
	}
	return fmt.Sprintf("%.100q", value)
}

// stringAt returns the string at a path in c, or "" if there is none.
func stringAt(c *feed.Channel, path string) string {
	v := reflect.ValueOf(c).Elem()
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		v = child(v, step)
	}
	if v.Kind() != reflect.String {
		return ""
	}
	return v.String()
}

// child returns an element of a slice, a field of a struct, or the extension
// whose type has the given name. It returns the zero Value if there is none.
func child(v reflect.Value, step string) reflect.Value {
	if i, err := strconv.Atoi(step); err == nil && v.Kind() == reflect.Slice && i < v.Len() {
		return v.Index(i)
	}
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	if field := v.FieldByName(step); field.IsValid() {
		return field
	}
	if list := v.FieldByName("Extensions"); list.IsValid() {
		for _, x := range list.Seq2() {
			if x.Elem().Type().Name() == step {
				return x.Elem()
			}
		}
	}
	return reflect.Value{}
}
