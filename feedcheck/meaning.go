package feedcheck

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
)

// isMeaning reports whether a code of Channel.Check's applies to the feed that
// has been read. The others say what encoding it again would repair or lose.
func isMeaning(code string, res *feedread.Result) bool {
	switch code {
	case codes.ActiveContent, codes.CutTag, codes.DateOrder, codes.DottedName, codes.DuplicateID,
		codes.Empty, codes.EnclosureFragment, codes.EscapedHTML, codes.LocalURL, codes.Markdown,
		codes.MarkupInText, codes.NewFeedURL, codes.NoSelf, codes.NotWeb, codes.OddImage,
		codes.OddSize, codes.UnstableID:
		return true
	case codes.NoID, codes.SharedLink: // every other format requires an ID
		return res.Format == feed.RSS2
	}
	return false
}

// documentMessages replaces the two messages that speak of the encoder or the Handler.
var documentMessages = map[string]string{
	codes.NoSelf: "the feed does not give its own address, so readers cannot find it from a " +
		`saved copy and no hub can push it; add a link with rel="self", or feed_url in JSON`,
	codes.SharedLink: "the item has no ID and shares its link with another, " +
		"so readers may show only one of them; give each a guid that never changes",
}

// A problemList holds the problems of one feed.
type problemList struct {
	res      *feedread.Result
	problems []feed.Problem
	tally    codes.Tally
	index    map[fieldpath.Key]int // of a problem with each field and each value
	cutItem  string                // the path of the item that the document ends in, if any
}

// checkMeaning returns the reader's problems, and then those in what it read.
func checkMeaning(res *feedread.Result, isPodcast bool, now time.Time) []feed.Problem {
	l := &problemList{res: res, tally: codes.Tally{}, index: map[fieldpath.Key]int{}}
	l.problems = res.Problems
	for i, p := range l.problems {
		if p.Severity > feed.Info {
			l.remember(i, p.Path)
		}
		if isBadSelfLink(p) {
			l.remember(i, "Self")
		}
		if p.Code == codes.CutItem {
			l.cutItem = p.Path
		}
	}
	c := res.Channel
	if clip(c) {
		l.warn(codes.PartlyChecked, -1, "",
			"the feed has so many parts that only the markup of some was checked, "+
				"and many readers will refuse it; publish fewer items in each document")
	}

	// The reader finds garbled text unless it is escaped, and knows if the cause is the charset.
	isGarbled := slices.ContainsFunc(res.Problems, func(p feed.Problem) bool {
		return p.Severity > feed.Info && feedread.IsGarbling(p)
	})
	for _, p := range checkFields(c, res.Format) {
		if isMeaning(p.Code, res) || (p.Code == codes.DoubleEncoded && !isGarbled) {
			p.Message = cmp.Or(documentMessages[p.Code], p.Message)
			l.add(p)
		}
	}
	l.checkDates(now)
	if isPodcast {
		l.checkPodcast()
	}
	if len(c.Items) == 0 {
		l.warn(codes.NoItems, -1, "Items", "the feed has no items, "+
			"so subscribers have nothing to read; check the query that fills it")
	}
	return l.problems
}

// isBadSelfLink reports whether p is about a link of the channel that was meant
// as its self link, such as one with rel="self alternate".
func isBadSelfLink(p feed.Problem) bool {
	return p.Code == codes.BadRel && p.Path == "Links" && strings.Contains(p.Value, "self")
}

// checkFields is c.Check without the items' extension elements. The schema has
// checked those, and Check would only spend time on encoding them.
func checkFields(c *feed.Channel, f feed.Format) []feed.Problem {
	if f == feed.JSON {
		return c.Check(f)
	}
	extensions := make([][]feed.Extension, len(c.Items))
	for i := range c.Items {
		extensions[i], c.Items[i].Extensions = c.Items[i].Extensions, nil
	}
	problems := c.Check(f)
	for i := range c.Items {
		c.Items[i].Extensions = extensions[i]
	}
	return problems
}

// warn adds a warning about a field of an item, or if item is -1, of the channel.
func (l *problemList) warn(code string, item int, field, message string) {
	path := fieldpath.Item(item, field)
	l.add(feed.Problem{Severity: feed.Warning, Code: code, Path: path, Message: message})
}

// absences are the codes that say that a field is not set.
var absences = []string{
	codes.Missing, codes.NoDate, codes.NoID, codes.NoItems, codes.NoSelf, codes.PodcastID,
	codes.PodcastMissing, codes.PodcastNumber, codes.PodcastSpotify,
}

// add adds a problem. A field that could not be read is not set either, so an
// absence only adds its severity to the problem that the field already has.
func (l *problemList) add(p feed.Problem) {
	if slices.Contains(absences, p.Code) {
		if l.cutItem != "" && strings.HasPrefix(p.Path, l.cutItem) { // it may yet have had it
			return
		}
		if cause := l.find(p.Path, ""); cause != nil {
			if p.Severity > cause.Severity {
				cause.Severity, cause.Message = p.Severity, cause.Message+" ("+p.Message+")"
			}
			return
		}
	}
	isListed, instead := l.tally.Add(int(p.Severity), p.Code)
	if instead != "" {
		p = feed.Problem{Severity: p.Severity, Code: p.Code, Message: instead}
	} else if !isListed {
		return
	}
	p.Line = l.res.Line(p.Path)
	l.problems = append(l.problems, p)
	l.remember(len(l.problems)-1, p.Path)
}

// remember indexes the i'th problem under a path.
func (l *problemList) remember(i int, path string) {
	for _, value := range [...]string{l.problems[i].Value, ""} {
		if key, ok := fieldpath.KeyOf(path, value); ok {
			l.index[key] = i
		}
	}
}

// find returns a listed problem with a value, or if that is "", with a field. It may return nil.
func (l *problemList) find(path, value string) *feed.Problem {
	key, _ := fieldpath.KeyOf(path, value)
	if i, ok := l.index[key]; ok {
		return &l.problems[i]
	}
	return nil
}
