package feedcheck

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for image.DecodeConfig
	_ "image/png"  // likewise
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/podcast"
)

const (
	// concurrentFiles is how many files are checked at once. It is what a
	// browser asks of one host.
	concurrentFiles = 6

	// The width and height of artwork that Apple accepts, in pixels.
	minArtwork, maxArtwork = 1400, 3000

	// maxImageHeader is how much of a picture is read to find its dimensions.
	// A JPEG's metadata comes first, and can be large.
	maxImageHeader = 16 << 20
)

// A mediaFile is an enclosure or a piece of artwork, and the problems found in it.
type mediaFile struct {
	feed.Enclosure
	path      string // of the first place that names it
	isArtwork bool

	// severity is that of a fault for which directories refuse a show.
	severity feed.Severity

	found []feed.Problem
}

// checkMedia requests each file that a feed names, once.
func checkMedia(ctx context.Context, c *client, res *feedread.Result, isPodcast bool, feedURL string) []feed.Problem {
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
			f.check(ctx, c, withUserOf(feedURL, f.URL))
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

// listMedia returns the files of a channel whose podcast tags have been decoded.
func listMedia(c *feed.Channel, isPodcast bool) (files []*mediaFile) {
	seen := map[mediaKey]bool{}
	add := func(f mediaFile) {
		// The document's check has reported any other kind of URL.
		if k := (mediaKey{f.URL, f.isArtwork}); uri.IsWeb(f.URL) && !seen[k] {
			seen[k] = true
			files = append(files, &f)
		}
	}
	artwork := func(scope feed.Scope, url, path string, severity feed.Severity) {
		if url != "" {
			add(mediaFile{Enclosure: feed.Enclosure{URL: scope.URL(url)}, path: path, isArtwork: true, severity: severity})
		}
	}
	severity := feed.Warning
	if isPodcast {
		severity = feed.Error
	}
	show, _ := ext.Find[podcast.Show](c.Extensions)
	artwork(feed.Scope{Channel: c}, show.Image, "Show.Image", feed.Error)
	for i := range c.Items {
		it := &c.Items[i]
		for j, e := range it.Enclosures {
			add(mediaFile{Enclosure: e, path: fieldpath.Item(i, fieldpath.Index("Enclosures", j)), severity: severity})
		}
		// Apps show the show's artwork in place of an episode's that they cannot use.
		episode, _ := ext.Find[podcast.Episode](it.Extensions)
		artwork(feed.Scope{Channel: c, Item: it}, episode.Image, fieldpath.Item(i, "Episode.Image"), feed.Warning)
	}
	return files
}

type mediaKey struct {
	url       string
	isArtwork bool
}

// add records a problem. Its message starts with the file's URL.
func (f *mediaFile) add(severity feed.Severity, code, format string, args ...any) {
	message := fmt.Sprintf("%.200q ", uri.Redact(f.URL)) + fmt.Sprintf(format, args...)
	f.found = append(f.found, feed.Problem{Severity: severity, Code: code, Path: f.path, Message: message})
}

// check makes two requests for the file: a GET for its start, and a HEAD.
func (f *mediaFile) check(ctx context.Context, c *client, address string) {
	header, read := http.Header{"Range": {"bytes=0-1"}}, f.checkEnclosure
	if f.isArtwork {
		header, read = nil, f.checkArtwork
	}
	err := c.request(ctx, http.MethodGet, address, header, read)
	status, _ := errors.AsType[*feedread.StatusError](err)
	switch {
	case errors.Is(err, feedread.ErrPrivate):
		f.add(feed.Error, codes.MediaPrivate, "leads to a private address, which subscribers cannot reach, "+
			"so it was not requested; publish the file on a public host")
	case status != nil && status.StatusCode == http.StatusTooManyRequests:
		f.add(feed.Warning, codes.MediaUnreachable, "was not checked, because the server limits requests (HTTP 429); "+
			"try again later")
	case err != nil:
		severity := feed.Error
		if f.isArtwork {
			severity = f.severity
		}
		f.add(severity, codes.MediaUnreachable, "cannot be downloaded (%s), so subscribers do not get it; "+
			"correct the URL, or restore the file", reason(err))
	default:
		if err := c.request(ctx, http.MethodHead, address, nil, nil); err != nil {
			f.add(f.severity, codes.MediaHead, "does not answer a HEAD request (%s), so podcast directories refuse it; "+
				"allow HEAD on the server", reason(err))
		}
	}
}

// checkEnclosure looks at the response to a request for the first two bytes.
func (f *mediaFile) checkEnclosure(resp *http.Response) {
	size := resp.ContentLength
	span, total, _ := strings.Cut(resp.Header.Get("Content-Range"), "/")
	if resp.StatusCode == http.StatusPartialContent {
		size, _ = strconv.ParseInt(total, 10, 64) // zero if unknown
		_, _ = io.CopyN(io.Discard, resp.Body, 3) // so that the connection can be reused
	}
	served := mediaType(resp.Header.Get("Content-Type"))
	if served == "text/html" && mediaType(f.Type) != served {
		f.add(feed.Error, codes.MediaUnreachable, "leads to a web page, so subscribers do not get the file; "+
			"give the URL of the file itself")
		return
	}
	hasRanges := resp.StatusCode == http.StatusPartialContent && strings.HasPrefix(span, "bytes 0-")
	if !hasRanges && !strings.HasPrefix(served, "image/") {
		f.add(f.severity, codes.MediaRange, "is served without byte ranges, so apps cannot seek or resume, and podcast "+
			"directories refuse it; answer a Range header with 206 Partial Content")
	}
	if f.Size > 0 && size > 0 && f.Size != size {
		f.add(feed.Warning, codes.MediaSize, "has %d bytes, but the feed says %d, so apps show the wrong size or take "+
			"the download as damaged; correct the enclosure's length", size, f.Size)
	}
	f.checkType(served, mediaType(f.Type))
}

func (f *mediaFile) checkType(served, want string) {
	if want != "" && usualType(served) != usualType(want) {
		f.add(feed.Warning, codes.MediaContentType, "is served as %.80q, but should be %.80q, so some apps will not "+
			"open it; correct the server's Content-Type, or the type in the feed", served, want)
	}
}

// usualType returns one name for the media types that mean the same kind of file.
func usualType(t string) string {
	t = strings.Replace(t, "/x-", "/", 1)
	switch t {
	case "audio/mp3":
		return "audio/mpeg"
	case "audio/m4a":
		return "audio/mp4"
	case "video/m4v":
		return "video/mp4"
	case "image/jpg":
		return "image/jpeg"
	}
	return t
}

func (f *mediaFile) checkArtwork(resp *http.Response) {
	const effect = ", so podcast directories refuse it; "
	config, format, err := image.DecodeConfig(io.LimitReader(resp.Body, maxImageHeader))
	if err != nil && format != "" {
		f.add(f.severity, codes.ArtworkFormat, "cannot be read as a picture (%v)"+effect+"upload it again", err)
		return
	}
	if format != "jpeg" && format != "png" { // the program may have registered others
		f.add(f.severity, codes.ArtworkFormat, "is not a JPEG or PNG picture"+effect+"save it as one")
		return
	}
	if config.ColorModel == color.CMYKModel {
		f.add(f.severity, codes.ArtworkFormat, "uses CMYK colors"+effect+"save it as RGB")
	}
	if config.Width != config.Height || config.Width < minArtwork || config.Width > maxArtwork {
		f.add(f.severity, codes.ArtworkSize, "is %d by %d pixels"+effect+"make it a square of %d to %d pixels",
			config.Width, config.Height, minArtwork, maxArtwork)
	}
	f.checkType(mediaType(resp.Header.Get("Content-Type")), "image/"+format)
}
