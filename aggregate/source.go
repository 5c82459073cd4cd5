package aggregate

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// A Source is a feed to merge.
type Source struct {
	URL   string // of the feed, or of a page that announces it
	Title string // if empty, the feed's own

	// File names a local file to read at each poll, in place of fetching URL.
	// URL is then optional, and says where the file is served.
	File string

	// Charset overrides the character set that the feed declares, as in [feedread.Parser].
	Charset string

	// AllowPrivate allows private, loopback and link-local addresses.
	// Set it only for a URL that you chose yourself.
	AllowPrivate bool

	// Public says that the source's posts, with their links and files, may be shown to
	// everyone who reads the merged feed. Without it, a source whose URL has a user, or
	// what may be a token, is not read: see [ErrMayBePrivate]. Even with it, the URL is
	// published without its user, its password and parameters named like a token.
	Public bool
}

// ErrMayBePrivate is wrapped by the [Status].Err of a source that waits to be marked Public.
var ErrMayBePrivate = errors.New("the feed may be private, so it is not read; " +
	"if its posts, with their links and files, may be shown to everyone who reads the merged " +
	`feed, mark it with public="true" in its OPML outline, --public or Source.Public`)

// Sources returns the subscriptions in a list, including those in folders. The attributes
// public="true" and charset="…" of a subscription set its Public and Charset.
func Sources(list *feed.OPML) []Source { return appendSources(nil, list.Outlines) }

func appendSources(sources []Source, outlines []feed.Outline) []Source {
	for _, o := range outlines {
		// Without the feed's URL, the site's leads to the feed, or to an error that says so.
		kind := strings.ToLower(attr(o.Attrs, "type"))
		isFeed := (kind == "rss" || kind == "atom") && len(o.Children) == 0
		if o.XMLURL != "" || isFeed {
			public, _ := strconv.ParseBool(attr(o.Attrs, "public")) // anything else is not a mark
			sources = append(sources, Source{
				URL: cmp.Or(o.XMLURL, o.HTMLURL), Title: o.Text,
				Public: public, Charset: attr(o.Attrs, "charset"),
			})
		}
		sources = appendSources(sources, o.Children)
	}
	return sources
}

// attr returns the value of an attribute that has no namespace, whatever the case of its name.
func attr(attrs []feed.Attr, name string) string {
	for _, a := range attrs {
		if a.Space.URI == "" && strings.EqualFold(a.Name, name) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// A subscription is a Source and what is known of it.
type subscription struct {
	Source
	key     string              // names it in the folder and in the history
	waiting bool                // it may be private and is not Public, so nothing of it is read
	polling *semaphore.Weighted // held during a poll
	queued  time.Time           // when Run last put it in a round

	// A poll reads these without locking, and takes the Aggregator's lock to replace them.
	state
	name   string // under which its items are published
	polled time.Time
	err    error

	unsaved bool // its file is out of date; guarded by polling
}

// address returns the URL to request.
func (s *subscription) address() string { return cmp.Or(s.MovedTo, s.URL) }

func (s *subscription) setState(st state) {
	s.state, s.name = st, st.Name
	// Lists often have the URL in place of a title, with or without its scheme.
	isURL := strings.Contains(s.Title, "://") ||
		(strings.Contains(s.Title, "/") && strings.Contains(s.URL, s.Title))
	if s.Title != "" && !isURL {
		s.name = truncate(s.Title)
	}
}

// A pollError is a source's error with a message that is safe to log.
type pollError struct {
	message string
	err     error
}

func (e *pollError) Error() string { return e.message }
func (e *pollError) Unwrap() error { return e.err }

// explain returns err with a message that names the source, and shows no secret.
func (s *subscription) explain(err error) error {
	if err == nil || (s.File != "" && !s.waiting) {
		return err
	}
	message, names := strings.TrimPrefix(errorText(err), "aggregate: "), ""
	if s.name != "" {
		names = chars.OneLine(s.name) + ": "
	}
	if url := uri.Redact(s.URL); !strings.Contains(message, strings.TrimSuffix(url, "/")) {
		names += truncate(url) + ": "
	}
	return &pollError{"aggregate: " + names + strings.TrimPrefix(message, "feedread: "), err}
}

// errorText returns an error's message, of bounded length and with no secret in its URLs.
func errorText(err error) string { return truncate(uri.RedactAll(err.Error())) }

// state is what is stored of a source. Its JSON is the first line of the source's file.
type state struct {
	header
	Problems []feed.Problem `json:"problems,omitempty"`
	Posts    []*post        `json:"posts"`          // one for each record in the archive
	Left     []*post        `json:"left,omitempty"` // some that are no longer in the source
	archive  []byte         // nil until the source has been read
}

// header is the part of a state that can be compared with ==.
type header struct {
	Name       string              `json:"title,omitempty"`
	Site       string              `json:"link,omitempty"`
	Validators feedread.Validators `json:"validators,omitzero"`
	MovedTo    string              `json:"moved_to,omitempty"`

	// These are what the archive was made with.
	ReadAs string `json:"charset,omitempty"`
	Quota  quota  `json:"quota,omitzero"`

	TTL       int       `json:"ttl_seconds,omitempty"`
	MaxAge    int       `json:"max_age_seconds,omitempty"`
	NotBefore time.Time `json:"not_before,omitzero"`

	Empty int `json:"empty,omitempty"` // documents in a row that had no items
	failure
}

// failure describes the polls that have failed since the last good one.
type failure struct {
	Failures    int       `json:"failures,omitempty"`
	Refusals    int       `json:"refusals,omitempty"` // the latest that were a 401, 403 or 404
	Error       string    `json:"error,omitempty"`
	Gone        bool      `json:"gone,omitempty"`
	RetryAfter  bool      `json:"retry_after,omitempty"` // the server asked for NotBefore
	PausedHost  string    `json:"paused_host,omitempty"`
	PausedUntil time.Time `json:"paused_until,omitzero"`
}

// The longest waits between two polls, whatever a source asks for.
const (
	maxTTL        = 24 * time.Hour
	maxBackoff    = 24 * time.Hour
	maxRetryAfter = 7 * 24 * time.Hour
	goneWait      = 30 * 24 * time.Hour
)

// maxRefusals is how many refusals in a row remove a source's items.
// With the default Interval and backoff, that takes about four days.
const maxRefusals = 10

// succeed records a good response, and when to poll again.
func (st *state) succeed(resp *feedread.Response, now time.Time) {
	st.Validators, st.MovedTo = resp.Validators, cmp.Or(resp.MovedTo, st.MovedTo)
	v := &st.Validators
	if len(v.ETag)+len(v.LastModified) > maxURL {
		v.ETag, v.LastModified = "", ""
	}
	v.Feed = strings.Clone(v.Feed) // or it would keep the page in memory
	st.failure, st.Empty, st.NotBefore = failure{}, 0, time.Time{}
	if !resp.NotModified || resp.Header.Get("Cache-Control") != "" { // a 304 need not repeat it
		st.MaxAge = int(min(resp.MaxAge, maxTTL) / time.Second)
	}
	if seconds := max(st.TTL, st.MaxAge); seconds > 0 {
		st.NotBefore = now.Add(time.Duration(seconds) * time.Second)
	}
}

// fail records a failure, and when to try again.
func (st *state) fail(err error, interval time.Duration, now time.Time) {
	f := failure{Failures: st.Failures + 1, Error: errorText(err)}
	f.Gone = errors.Is(err, feedread.ErrGone)
	wait := min(interval, maxBackoff)
	for range min(st.Failures, 40) {
		wait = min(2*wait, maxBackoff)
	}
	if e, ok := errors.AsType[*feedread.StatusError](err); ok {
		switch e.StatusCode {
		case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound:
			f.Refusals = st.Refusals + 1
		}
	}
	f.PausedHost, f.PausedUntil = pauseOf(err, now)
	f.RetryAfter, wait = !f.PausedUntil.IsZero(), max(wait, f.PausedUntil.Sub(now))
	if f.Gone {
		wait = goneWait
	}
	if f.Gone || f.Refusals >= maxRefusals {
		*st = state{header: header{Name: st.Name, MovedTo: st.MovedTo}, Left: st.Left}
	}
	st.failure, st.NotBefore = f, now.Add(wait)
}
