package feedcheck

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/problems"
)

// A problemList holds what one check finds in a feed that has been read.
type problemList struct {
	problems.Check
	res *feedread.Result
}

// checkMeaning returns the reader's problems, and then those in what it read.
func checkMeaning(res *feedread.Result, isPodcast bool, now time.Time) []feed.Problem {
	all := res.Problems
	run := func(check func(*problemList)) {
		l := problemList{res: res}
		check(&l)
		all = problems.Merge(all, l.Check)
	}
	run((*problemList).checkFields)
	if isPodcast {
		run((*problemList).checkPodcast)
	}
	run(func(l *problemList) { l.checkItems(now) })
	return all
}

// documentMessages has the advice for a publisher who does not use package feed,
// where Channel.Check speaks of the encoder or the Handler.
var documentMessages = map[string]string{
	codes.NoSelf: "the feed does not give its own address, so readers cannot find it from a " +
		`saved copy and no hub can push it; add a link with rel="self", or feed_url in JSON`,
	codes.SharedLink: "the item has no ID and shares its link with another, " +
		"so readers may show only one of them; give each a guid that never changes",
}

// checkFields adds the likely mistakes that Channel.Check finds.
func (l *problemList) checkFields() {
	if clip(l.res.Channel) {
		l.warn(codes.PartlyChecked, -1, "",
			"the feed has so many parts that only the markup of some was checked, "+
				"and many readers will refuse it; publish fewer items in each document")
	}
	// The reader finds garbled text unless it is escaped, and knows if the cause is the charset.
	isGarbled := slices.ContainsFunc(l.res.Problems, func(p feed.Problem) bool {
		return p.Severity > feed.Info && feedread.IsGarbling(p)
	})
	for _, p := range l.res.Channel.Check(l.res.Format) {
		if codes.IsMeaning(p.Code) && (p.Code != codes.DoubleEncoded || !isGarbled) {
			if p.Path != "" { // else it stands for others that are not listed
				p.Message = cmp.Or(documentMessages[p.Code], p.Message)
			}
			p.Line = l.res.Line(p.Path)
			l.Found = append(l.Found, p) // Check has its own limit
		}
	}
}

// warn adds a warning about a field of an item, or if item is -1, of the channel.
func (l *problemList) warn(code string, item int, field, message string) {
	path := fieldpath.Item(item, field)
	l.add(feed.Problem{Severity: feed.Warning, Code: code, Path: path, Message: message})
}

func (l *problemList) add(p feed.Problem) {
	if p.Line = l.res.Line(p.Path); l.Tally.Add(int(p.Severity), p.Code, p.Line) {
		l.Found = append(l.Found, p)
	}
}
