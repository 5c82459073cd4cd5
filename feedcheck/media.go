package feedcheck

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
)

// concurrentFiles is how many files are checked at once. It is what a browser asks of one host.
const concurrentFiles = 6

// A mediaFile is a file that a feed names, and the problems found in it.
type mediaFile struct {
	feed.Enclosure // for chapters, the Duration is the episode's
	kind           mediaKind
	path           string // of the first place that names it

	// severity is Error if directories refuse the show for a fault in this file.
	severity feed.Severity

	found []feed.Problem
}

// checkMedia requests each file that a feed names, once.
func checkMedia(
	ctx context.Context, c *client, res *feedread.Result, isPodcast bool, feedURL string,
) []feed.Problem {
	files := listMedia(res.Channel, isPodcast)
	var mu sync.Mutex
	done := 0
	progress := func(step int) {
		mu.Lock()
		defer mu.Unlock()
		done += step
		if c.opts.Progress != nil && len(files) > 0 {
			c.opts.Progress(done, len(files))
		}
	}
	progress(0)

	var group errgroup.Group
	group.SetLimit(concurrentFiles)
	for _, f := range files {
		group.Go(func() error {
			f.check(ctx, c, uri.WithUser(f.URL, feedURL))
			progress(1)
			return nil
		})
	}
	_ = group.Wait() // failures are problems, not errors

	var found []feed.Problem
	for _, f := range files {
		for _, p := range f.found {
			p.Line = res.Line(p.Path)
			found = append(found, p)
		}
	}
	return found
}

// add records a problem. Its message starts with the file's URL.
func (f *mediaFile) add(severity feed.Severity, code, format string, args ...any) {
	message := fmt.Sprintf("%.200q ", uri.Redact(f.URL)) + fmt.Sprintf(format, args...)
	f.found = append(f.found, feed.Problem{
		Severity: severity, Code: code, Path: f.path, Message: message,
	})
}

// check sends a GET for the file, and a HEAD too where directories do.
func (f *mediaFile) check(ctx context.Context, c *client, address string) {
	read := [...]func(*http.Response){
		enclosure: f.checkEnclosure, artwork: f.checkArtwork, transcript: f.checkTranscript,
		chapters: f.checkChapters, newFeed: f.checkNewFeed,
	}[f.kind]
	var header http.Header
	if f.kind == enclosure {
		header = http.Header{"Range": {fmt.Sprint("bytes=0-", sniffLen-1)}}
	}
	err := c.request(ctx, http.MethodGet, address, header, read)
	status, _ := errors.AsType[*feedread.StatusError](err)
	switch {
	case errors.Is(err, feedread.ErrPrivate):
		f.add(feed.Error, codes.MediaPrivate, "leads to a private address, which subscribers "+
			"cannot reach, so it was not requested; publish the file on a public host")
	case status != nil && status.StatusCode == http.StatusTooManyRequests:
		f.add(feed.Warning, codes.MediaUnreachable, "was not checked, because the server limits "+
			"requests (HTTP 429); try again later")
	case err != nil:
		severity := f.severity
		if f.kind == enclosure { // subscribers lose it in any feed
			severity = feed.Error
		}
		f.add(severity, codes.MediaUnreachable, "cannot be downloaded (%s), so subscribers do not "+
			"get it; correct the URL, or restore the file", reason(err))
	case f.kind == enclosure, f.kind == artwork:
		if err := c.request(ctx, http.MethodHead, address, nil, nil); err != nil {
			f.add(f.severity, codes.MediaHead, "does not answer a HEAD request (%s), so podcast "+
				"directories refuse it; allow HEAD on the server", reason(err))
		}
	}
}

// checkEnclosure looks at the response to a request for the file's first bytes.
func (f *mediaFile) checkEnclosure(resp *http.Response) {
	served := mediatype.Essence(resp.Header.Get("Content-Type"))
	if served == "text/html" && !mediatype.Same(f.Type, served) {
		f.add(feed.Error, codes.MediaUnreachable, "leads to a web page, so subscribers do not get "+
			"the file; give the URL of the file itself")
		return
	}
	f.checkStart(resp.Body, feed.Error)

	size, hasRanges := resp.ContentLength, false
	if resp.StatusCode == http.StatusPartialContent {
		span, total, _ := strings.Cut(resp.Header.Get("Content-Range"), "/")
		size, _ = strconv.ParseInt(total, 10, 64) // zero if unknown
		hasRanges = strings.HasPrefix(span, "bytes 0-")
	}
	if !hasRanges && !mediatype.IsImage(served) {
		f.add(f.severity, codes.MediaRange, "is served without byte ranges, so apps cannot "+
			"seek or resume, and podcast directories refuse it; "+
			"answer a Range header with 206 Partial Content")
	}
	if f.Size > 0 && size > 0 && f.Size != size {
		f.add(feed.Warning, codes.MediaSize, "has %d bytes, but the feed says %d, so apps "+
			"show the wrong size or take the download as damaged; correct the enclosure's length",
			size, f.Size)
	}
	f.checkType(served, f.Type)
}

func (f *mediaFile) checkType(served, want string) {
	if want != "" && !mediatype.Same(served, want) {
		f.add(feed.Warning, codes.MediaContentType, "is served as %.80q, but should be %.80q, "+
			"so some apps will not open it; correct the server's Content-Type, or the feed",
			mediatype.Essence(served), mediatype.Essence(want))
	}
}
