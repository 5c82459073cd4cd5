package feedcheck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
)

// worthCompressing is the size from which a feed should be compressed.
// A smaller one fits in a packet or two either way.
const worthCompressing = 2 << 10

// A serverCheck looks at how a feed is served.
type serverCheck struct {
	client, mediaClient *client
	anyHost             bool // the feed's real host is not known

	first  *download
	layers int              // how many times its body was gzipped
	feed   *feedread.Result // nil for an OPML list
	found  []feed.Problem
}

// run checks the feed at an address.
func (s *serverCheck) run(ctx context.Context, address string) *Report {
	report := s.fetch(ctx, address)
	if e, ok := errors.AsType[*feedread.KindError](report.cause); ok && e.Got == feedread.KindPage {
		announced, err := s.client.Fetch(ctx, address, feedread.Validators{})
		if err != nil {
			return unreadable(err)
		}
		address = announced.URL
		report = s.fetch(ctx, address)
	}
	if report.cause != nil {
		return report
	}

	s.checkMoved(ctx, address)
	s.checkCompression()
	err := s.checkStable(ctx)
	if err == nil {
		err = s.checkConditionalGET(ctx)
	}
	if err != nil {
		s.add(feed.Warning, codes.ConditionalGet, "GET",
			"a second request for the feed failed ("+reason(err)+"), "+
				"so readers that poll may miss updates; look at the server's log and rate limits")
	}
	if s.feed != nil {
		s.checkMediaType()
		s.checkSelfLink(ctx)
	}
	report.add(s.found)
	if s.feed != nil && s.client.opts.Media {
		report.add(checkMedia(ctx, s.mediaClient, s.feed, report.Podcast, s.first.url))
	}
	return report
}

// fetch makes the first request, and checks the document.
func (s *serverCheck) fetch(ctx context.Context, address string) (report *Report) {
	defer func() { report.Source = uri.Redact(address) }()
	first, err := s.client.get(ctx, address, nil)
	if err != nil {
		return unreadable(err)
	}
	address = first.url
	body, layers := first.open()
	s.first, s.layers = first, layers
	report, s.feed = checkDocument(body, s.client.parser(first), s.client.opts.Now)
	cause := report.cause
	if cause == nil {
		return report
	}
	if coding := s.contentEncoding(); coding != "" && layers == 0 {
		cause = fmt.Errorf("%w (its Content-Encoding is %.40q, "+
			"but it is not in the gzip that was asked for)", cause, coding)
	}
	return unreadable(fmt.Errorf("%s: %w", uri.Redact(address), cause))
}

// add records a problem. Its path names an HTTP header.
func (s *serverCheck) add(severity feed.Severity, code, header, message string) {
	p := feed.Problem{Severity: severity, Code: code, Path: "HTTP " + header, Message: message}
	s.found = append(s.found, p)
}

func (s *serverCheck) checkMoved(ctx context.Context, address string) {
	if s.first.url == uri.Resolve("", address) {
		return
	}
	// Only Fetch says whether the redirects were permanent.
	r, err := s.client.Fetch(ctx, address, feedread.Validators{ETag: s.first.header.Get("ETag")})
	if err == nil && r.MovedTo != "" {
		s.add(feed.Info, codes.Moved, "Location", fmt.Sprintf("the feed has moved permanently to "+
			"%q, which costs some readers an extra request each time; announce the new URL",
			uri.Redact(r.MovedTo)))
	}
}

func (s *serverCheck) checkMediaType() {
	format := s.feed.Format
	got, want := mediatype.Essence(s.first.header.Get("Content-Type")), format.MediaType()
	switch {
	case got == want,
		format == feed.JSON && got == "application/json",
		format != feed.JSON && (got == "application/xml" || got == "text/xml"),
		format == feed.RSS1 && got == feed.RSS2.MediaType():
		return
	}
	cause := fmt.Sprintf("the feed is served as %.80q", got)
	if got == "" {
		cause = "the feed is served with no media type"
	}
	s.add(feed.Warning, codes.MediaType, "Content-Type",
		cause+", so some readers do not recognize it; send "+want)
}

// contentEncoding returns the codings that the first response declares, or "".
func (s *serverCheck) contentEncoding() string {
	coding := strings.ToLower(strings.Join(s.first.header.Values("Content-Encoding"), ", "))
	if coding == "identity" {
		return ""
	}
	return coding
}

func (s *serverCheck) checkCompression() {
	const header = "Content-Encoding"
	coding, layers := s.contentEncoding(), s.layers
	switch {
	case layers > 1:
		s.add(feed.Error, codes.CompressedTwice, header,
			"the body is gzipped more than once, so readers cannot open it; "+
				"compress it in only one place: the handler, a middleware or the proxy")
	case layers == 1 && coding != "gzip" && coding != "x-gzip":
		s.add(feed.Error, codes.WrongCompression, header, fmt.Sprintf("the body is gzipped, "+
			"but its Content-Encoding is %.40q, so most readers cannot open it; "+
			"send Content-Encoding: gzip", coding))
	case layers == 0 && coding != "":
		s.add(feed.Error, codes.WrongCompression, header, fmt.Sprintf("the Content-Encoding is "+
			"%.40q, but the body is not compressed, so readers that obey it cannot open the feed; "+
			"remove the header, or use gzip", coding))
	case layers == 0 && len(s.first.body) >= worthCompressing:
		s.add(feed.Warning, codes.NotCompressed, header, fmt.Sprintf("the feed's %d bytes are "+
			"sent uncompressed to a client that accepts gzip, "+
			"so every download is larger than it need be; turn on gzip", len(s.first.body)))
	}
}

// checkStable reports a body that changes at every request. It takes two
// changes in a row, since one may be a new post.
func (s *serverCheck) checkStable(ctx context.Context) error {
	last, usesClock := s.first, s.mayUseClock()
	for range 2 {
		if usesClock { // a feed's dates change only once a second
			select {
			case <-time.After(time.Second):
			case <-ctx.Done():
			}
		}
		next, err := s.client.get(ctx, s.first.url, nil)
		if err != nil || next.sameContent(last) {
			return err
		}
		if !errors.Is(next.bodyErr, io.EOF) {
			return next.bodyErr
		}
		last = next
	}
	s.add(feed.Warning, codes.UnstableBody, "GET",
		"the feed's bytes are different at every request, so readers process it again at every "+
			"poll; look for the current time, a random value or an unsorted list in it")
	return nil
}

// mayUseClock reports whether the feed has a date within seconds of the time
// of the request, by this machine's clock or the server's.
func (s *serverCheck) mayUseClock() bool {
	if s.feed == nil {
		return false
	}
	now := time.Now()
	served, err := http.ParseTime(s.first.header.Get("Date"))
	if err != nil {
		served = now
	}
	const near = 3 * time.Second
	isNow := func(t time.Time) bool { return min(t.Sub(now).Abs(), t.Sub(served).Abs()) < near }
	isNew := func(it feed.Item) bool { return isNow(it.Updated) || isNow(it.Published) }
	c := s.feed.Channel
	return isNow(c.Updated) || isNow(c.Published) || slices.ContainsFunc(c.Items, isNew)
}

// checkConditionalGET tries each validator by itself, since some readers send only one.
func (s *serverCheck) checkConditionalGET(ctx context.Context) error {
	const effect = " download the whole feed at every poll; "
	etag, modified := s.first.header.Get("ETag"), s.first.header.Get("Last-Modified")
	if etag == "" && modified == "" {
		s.add(feed.Warning, codes.ConditionalGet, "ETag", "there is neither an ETag nor a "+
			"Last-Modified, so readers"+effect+"send one, and answer 304 when it comes back")
		return nil
	}
	old := time.Unix(0, 0)
	if t, err := http.ParseTime(modified); err == nil {
		old = t.AddDate(-1, 0, 0)
	}
	severity, readers := feed.Warning, "readers"
	for _, v := range []struct{ header, condition, value, old string }{
		{"ETag", "If-None-Match", etag, `"feed-check"`},
		{"Last-Modified", "If-Modified-Since", modified, old.UTC().Format(http.TimeFormat)},
	} {
		if v.value == "" {
			continue
		}
		cause, err := s.tryValidator(ctx, v.header, v.condition)
		if err != nil {
			return err
		}
		if cause != "" {
			s.add(severity, codes.ConditionalGet, v.header, cause+", so "+readers+effect+
				"change it only when the feed changes, and answer 304 when it matches")
			return nil
		}
		d, err := s.client.get(ctx, s.first.url, http.Header{v.condition: {v.old}})
		if err != nil {
			return err
		}
		if d.notModified {
			s.add(feed.Error, codes.AlwaysNotModified, v.header, v.condition+" gets a 304 even "+
				"with an old value, so subscribers never see an update; "+
				"compare it with the current "+v.header)
			return nil
		}
		// One working validator is enough.
		severity, readers = feed.Info, "readers that send no ETag"
	}
	return nil
}

// tryValidator sends a header's current value back as a condition, and returns
// why that does not get a 304, or "" if it does.
func (s *serverCheck) tryValidator(ctx context.Context, header, condition string) (string, error) {
	value := s.first.header.Get(header)
	for range 2 { // the feed may have just changed
		d, err := s.client.get(ctx, s.first.url, http.Header{condition: {value}})
		if err != nil || d.notModified {
			return "", err
		}
		next := d.header.Get(header)
		if next == value {
			return condition + " with the current " + header + " does not get a 304", nil
		}
		if next == "" { // feed.Handler sends no Last-Modified during the second of a change
			return "", nil
		}
		value = next
	}
	return "the " + header + " is different in every response", nil
}

// checkSelfLink reports a self link that does not lead to this feed.
func (s *serverCheck) checkSelfLink(ctx context.Context) {
	self := s.feed.Channel.Self
	if !uri.IsWeb(self) || uri.WithoutUser(self) == uri.WithoutUser(s.first.url) {
		return
	}
	if where := s.followSelfLink(ctx, self); where != "" {
		s.found = append(s.found, feed.Problem{
			Severity: feed.Warning, Code: codes.SelfLink, Path: "Self", Line: s.feed.Line("Self"),
			Message: fmt.Sprintf("the self link %.200q %s, "+
				"so readers and hubs that use it may not get this feed; "+
				"set it to the URL that subscribers use", uri.Redact(self), where),
		})
	}
}

// followSelfLink returns where a self link leads, or "" if that is to this feed.
func (s *serverCheck) followSelfLink(ctx context.Context, self string) (where string) {
	// Checking a copy on a test server must not depend on the live site.
	if !s.anyHost && uri.Hostname(self) != uri.Hostname(s.first.url) {
		return "is on another host"
	}
	d, err := s.client.get(ctx, uri.WithUser(self, s.first.url), nil)
	if err != nil {
		return "does not work (" + reason(err) + ")"
	}
	if d.url == s.first.url || d.sameContent(s.first) {
		return ""
	}
	// The same feed may differ in its self link or its build date.
	body, _ := d.open()
	other, err := s.client.parser(d).Parse(body)
	sameTitle := func(a, b feed.Item) bool { return a.Title == b.Title }
	switch {
	case err != nil:
		return "leads to something that is not a feed"
	case other.Version != s.feed.Version || other.Channel.Title != s.feed.Channel.Title ||
		!slices.EqualFunc(other.Channel.Items, s.feed.Channel.Items, sameTitle):
		return "leads to a different feed"
	}
	return ""
}
