package feedcheck

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/problems"
)

// checkDocument reads a document with p and checks it. It also returns the
// feed, with typed podcast extensions, or nil if the document is not a feed.
//
// The reader checks the syntax and the structure, and checkMeaning the rest.
func checkDocument(r io.Reader, p feedread.Parser, now time.Time) (*Report, *feedread.Result) {
	p.Validate, p.MaxAlike = true, codes.MaxAlike
	open := opener(r) // an OPML list is read twice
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
	problems.Redact(report.Problems, p.Base)
	return report, res
}

// opener returns a function that gives what r holds, each time from the start.
func opener(r io.Reader) func() io.Reader {
	if file, ok := r.(io.ReadSeeker); ok { // which saves a copy
		if start, err := file.Seek(0, io.SeekCurrent); err == nil {
			return func() io.Reader {
				if _, err := file.Seek(start, io.SeekStart); err != nil {
					return failedReader{err}
				}
				return file
			}
		}
	}
	data, err := io.ReadAll(limited(r))
	return func() io.Reader {
		return io.MultiReader(bytes.NewReader(data), failedReader{cmp.Or(err, io.EOF)})
	}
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
