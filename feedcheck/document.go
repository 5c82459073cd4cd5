package feedcheck

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/uri"
)

// checkDocument reads a document with p and checks it. It also returns the
// feed, with typed podcast extensions, or nil if the document is not a feed.
//
// The reader checks the syntax and the structure, and checkMeaning the rest.
func checkDocument(r io.Reader, p feedread.Parser, now time.Time) (*Report, *feedread.Result) {
	p.Validate, p.MaxAlike = true, codes.MaxAlike
	data, readErr := io.ReadAll(limited(r))
	open := func() io.Reader { // an OPML list is read twice
		if readErr != nil {
			return io.MultiReader(bytes.NewReader(data), failedReader{readErr})
		}
		return bytes.NewReader(data)
	}
	res, err := p.Parse(open())
	if kind, ok := errors.AsType[*feedread.KindError](err); ok && kind.Got == feedread.KindOPML {
		list, err := p.ParseOPML(open())
		if err != nil {
			return unreadable(err), nil
		}
		feeds := countFeeds(list.OPML.Outlines)
		return &Report{Version: list.Version, Items: feeds, Problems: list.Problems}, nil
	}
	if err != nil {
		return unreadable(err), nil
	}

	c := res.Channel
	report := &Report{Version: res.Version, Items: len(c.Items), Podcast: isPodcast(c)}
	isLoneEntry := res.ChannelLine == 0 // so there is no feed to lack a title
	report.add(slices.DeleteFunc(checkMeaning(res, report.Podcast, now), func(p feed.Problem) bool {
		item, field := fieldpath.Split(p.Path)
		return isAboutCopy(p.Code) || (isLoneEntry && item < 0 && field != "")
	}))
	if uri.MayBePrivate(p.Base) { // the URLs that were resolved against it have its token
		for i := range report.Problems {
			q := &report.Problems[i]
			q.Message, q.Value = uri.RedactAll(q.Message), uri.RedactAll(q.Value)
		}
	}
	return report, res
}

// isAboutCopy reports whether a code of the reader's says what a copy of the feed would lose.
func isAboutCopy(code string) bool {
	return code == codes.NotKept || code == codes.MoreSource || code == codes.OtherContent
}

func countFeeds(outlines []feed.Outline) (n int) {
	for _, o := range outlines {
		if o.XMLURL != "" {
			n++
		}
		n += countFeeds(o.Children)
	}
	return n
}
