package aggregate

import (
	"cmp"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
)

// A Config holds the options of an [Aggregator]. A number that is zero means its default.
// A download that begins and then stalls no longer counts towards Concurrency and PerHost.
type Config struct {
	// Channel is the merged feed without its items.
	// It needs a Title and a Link to be encoded.
	Channel feed.Channel

	Limit int // items in the merged feed; the default is 100

	// Filter selects the items to merge, as [Topic.Match] does. Nil selects all.
	// It is called as items arrive, from several goroutines at once, and sees
	// HTML that has not yet been sanitized.
	Filter func(feed.Item) bool

	// Dir is a folder that keeps items, validators and what has been served across
	// restarts. If it is empty, they are kept in memory only. Merged feeds may share
	// it: each has its own part, which is found by its Channel's ID or else its Link.
	Dir string

	Interval    time.Duration // between two polls of a source by Run; the default is 30 minutes
	Concurrency int           // requests at once; the default is 32
	PerHost     int           // requests at once to one host and port; the default is 4
	Timeout     time.Duration // for one source's response; the default is 30 seconds
	MaxSize     int64         // of one source's document; the default is 32 MiB
	UserAgent   string        // as in [feedread.Client]

	// Open opens the File of a [Source]. The default is [os.Open].
	Open func(name string) (io.ReadCloser, error)

	// OnPoll, if set, is called after each source is polled, and for each
	// that Refresh skips. The calls are made one at a time.
	OnPoll func(Status)
}

// An Aggregator keeps the latest items of many feeds. It is safe for concurrent use.
type Aggregator struct {
	config    Config // its Dir is this merged feed's own part of the folder
	sources   []*subscription
	fetcher   *fetcher
	publisher publisher
	onPollMu  sync.Mutex // held during OnPoll

	mu      sync.Mutex // guards what follows, and the state and posts of each source
	history history
	changes int // how often the history or any source's items have been replaced
}

// New returns an Aggregator of the sources, with the items that config.Dir
// holds for them. A source that is listed twice is used once.
//
// New fetches nothing: call [Aggregator.Run] or [Aggregator.Refresh].
// It fails only if the folder cannot be created.
func New(sources []Source, config Config) (*Aggregator, error) {
	config.Limit = positiveOr(config.Limit, 100)
	config.Interval = positiveOr(config.Interval, 30*time.Minute)
	config.Concurrency = positiveOr(config.Concurrency, 32)
	config.PerHost = positiveOr(config.PerHost, 4)
	config.Timeout = positiveOr(config.Timeout, 30*time.Second)
	config.MaxSize = min(positiveOr(config.MaxSize, 32<<20), 1<<56) // so that no sum overflows
	if config.Open == nil {
		config.Open = func(name string) (io.ReadCloser, error) { return os.Open(name) }
	}
	if config.Dir != "" {
		// A move to https, or a final slash, does not make it another feed.
		identity := normalLink(cmp.Or(config.Channel.ID, config.Channel.Link))
		config.Dir = filepath.Join(config.Dir, fileKey(identity))
	}
	a := &Aggregator{config: config, fetcher: newFetcher(config)}
	listed := map[[2]string]*subscription{}
	for _, given := range sources {
		given.URL = strings.TrimSpace(given.URL)
		key := [2]string{given.URL, given.File}
		if s := listed[key]; s != nil {
			s.Title, s.Charset = cmp.Or(s.Title, given.Title), cmp.Or(s.Charset, given.Charset)
			s.AllowPrivate = s.AllowPrivate || given.AllowPrivate
			s.Public = s.Public || given.Public
			continue
		}
		listed[key] = &subscription{Source: given, polling: semaphore.NewWeighted(1)}
		a.sources = append(a.sources, listed[key])
	}
	for _, s := range a.sources {
		s.key, s.waiting = s.fileKey(), !s.Public && uri.MayBePrivate(s.URL)
		s.setState(state{})
		if s.waiting {
			s.err = s.explain(ErrMayBePrivate)
		}
	}
	a.history.set(nil)
	if err := a.restore(); err != nil {
		return nil, err
	}
	a.publisher.current = &snapshot{changes: -1}
	a.publishIfDue()
	return a, nil
}

func positiveOr[N int | int64 | time.Duration](n, other N) N { return cmp.Or(max(n, 0), other) }

// Channel returns the merged feed, newest first. It never waits for a source
// or for a merge, so what a running poll has fetched may take a moment to appear.
// The caller may change the channel and its items, but not the slices inside an item.
func (a *Aggregator) Channel() *feed.Channel {
	c := a.config.Channel
	current, _ := a.publisher.get(true)
	c.Items = current.items(time.Now(), a.config.Limit)
	return &c
}

// Load returns [Aggregator.Channel]. Use it as the Load of a [feed.Handler].
func (a *Aggregator) Load(*http.Request) (*feed.Channel, error) { return a.Channel(), nil }

// A Status says how a source is doing.
type Status struct {
	Source // as it was given, so its URL may hold a secret

	Name    string    // its Title, or else the feed's own
	Items   int       // how many are kept
	Fetched bool      // whether it has ever been read, perhaps before a restart
	Polled  time.Time // when it was last requested; zero if not since New
	Next    time.Time // when it may be requested, by its ttl, max-age, Retry-After or failures
	MovedTo string    // the URL that is requested instead, after a permanent redirect

	// Problems lists what was garbled or left out of the items that are kept.
	Problems []feed.Problem

	// Err is why the last poll failed, or nil. Its message has the source's Name and its
	// URL, without the password, the query and any part of the path that may be secret.
	// If it wraps [ErrMayBePrivate], the source waits to be marked Public.
	// If it wraps [feedread.ErrGone], the source's items have been removed.
	Err error
}

// Status returns the status of each source, in the order given.
func (a *Aggregator) Status() []Status {
	list := make([]Status, len(a.sources))
	for i, s := range a.sources {
		list[i] = a.status(s)
	}
	return list
}

func (a *Aggregator) status(s *subscription) Status {
	a.mu.Lock()
	defer a.mu.Unlock()
	current, _ := a.publisher.get(false)
	rep := report{}
	rep.add(codes.OverLimit, "text in the merged feed", current.textsCut[s])
	status := Status{
		Source: s.Source, Name: s.name, Items: len(s.Posts), Fetched: s.archive != nil,
		Polled: s.polled, Next: s.NotBefore, MovedTo: s.MovedTo, Err: s.err,
		Problems: slices.Concat(s.Problems, rep.problems(true)),
	}
	if until, err := a.fetcher.paused(s.address()); err != nil && until.After(status.Next) {
		status.Next = until
		if !status.Fetched {
			status.Err = cmp.Or(s.err, s.explain(err))
		}
	}
	return status
}
