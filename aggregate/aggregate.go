package aggregate

import (
	"cmp"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
)

// A Source is a feed to merge.
type Source struct {
	URL   string // of the feed, or of a page that announces it
	Title string // if empty, the feed's own

	// AllowPrivate allows private, loopback and link-local addresses.
	// Set it only for an address that you chose yourself.
	AllowPrivate bool
}

// Sources returns the subscriptions in a list, those in folders too.
func Sources(list *feed.OPML) []Source { return appendSources(nil, list.Outlines) }

func appendSources(sources []Source, outlines []feed.Outline) []Source {
	for _, o := range outlines {
		if o.XMLURL != "" {
			sources = append(sources, Source{URL: o.XMLURL, Title: o.Text})
		}
		sources = appendSources(sources, o.Children)
	}
	return sources
}

// A Config holds the options of an [Aggregator]. A number that is zero means its default.
type Config struct {
	// Channel is the merged feed, but for its items.
	// To be written, it needs a Title and a Link.
	Channel feed.Channel

	Limit int // items in the merged feed; the default is 100

	// Filter says which items to take, as [Topic.Match] does. Nil takes all.
	// It is called as items arrive, from several goroutines at once, and sees
	// HTML that has not yet been sanitised.
	Filter func(feed.Item) bool

	// Dir is a folder in which to keep the items, validators and times of
	// first sight across restarts. If it is empty, they are kept in memory only.
	Dir string

	Interval    time.Duration // between two polls of a source by Run; the default is 30 minutes
	Concurrency int           // requests at once; the default is 32
	PerHost     int           // requests at once to one host and port; the default is 4
	Timeout     time.Duration // for one source's answer; the default is 30 seconds
	MaxSize     int64         // of one source's document; the default is 32 MiB
	UserAgent   string        // as in [feedread.Client]

	// OnPoll, if set, is called after each source is polled, and for each
	// that Refresh passes over. The calls come one at a time.
	OnPoll func(Status)
}

// An Aggregator keeps the latest items of many feeds. It is safe for concurrent use.
type Aggregator struct {
	config          Config
	sources         []*source
	public, private *feedread.Client
	slots           chan struct{} // one for each request under way
	telling         sync.Mutex    // held during OnPoll

	mu     sync.Mutex // guards what follows, and the state of each source
	hosts  map[string]chan struct{}
	merged *merged // nil after a change
}

// New returns an Aggregator of the sources, each address once, with what
// config.Dir holds of them. It fetches nothing until [Aggregator.Run] or
// [Aggregator.Refresh] is called, and fails only if the folder cannot be made.
func New(sources []Source, config Config) (*Aggregator, error) {
	c := &config
	c.Limit = positiveOr(c.Limit, 100)
	c.Interval = positiveOr(c.Interval, 30*time.Minute)
	c.Concurrency = positiveOr(c.Concurrency, 32)
	c.PerHost = positiveOr(c.PerHost, 4)
	client := func(allowPrivate bool) *feedread.Client {
		return &feedread.Client{
			UserAgent: c.UserAgent, Timeout: positiveOr(c.Timeout, 30*time.Second),
			MaxSize: positiveOr(c.MaxSize, 32<<20), AllowPrivate: allowPrivate,
		}
	}
	a := &Aggregator{
		config: config, public: client(false), private: client(true),
		slots: make(chan struct{}, c.Concurrency), hosts: map[string]chan struct{}{},
	}
	byURL := map[string]*source{}
	for _, given := range sources {
		given.URL = strings.TrimSpace(given.URL)
		if strings.Contains(given.Title, "://") || secretsOf(given.URL).scrub(given.Title) != given.Title {
			given.Title = "" // lists often have the address in place of a name
		}
		if s := byURL[given.URL]; s != nil {
			s.Title, s.AllowPrivate = cmp.Or(s.Title, given.Title), s.AllowPrivate || given.AllowPrivate
			continue
		}
		s := &source{Source: given, turn: make(chan struct{}, 1)}
		byURL[given.URL], a.sources = s, append(a.sources, s)
	}
	if err := a.restore(); err != nil {
		return nil, err
	}
	return a, nil
}

func positiveOr[N int | int64 | time.Duration](n, otherwise N) N { return cmp.Or(max(n, 0), otherwise) }

// Load returns [Aggregator.Channel], and is meant for the Load of a [feed.Handler].
func (a *Aggregator) Load(*http.Request) (*feed.Channel, error) { return a.Channel(), nil }

// A Status says how a source is doing.
type Status struct {
	Source // as it was given, so its URL may hold a secret

	Name    string    // its Title, or else the feed's own
	Items   int       // how many are held
	Fetched bool      // whether it has ever been read, perhaps before a restart
	Polled  time.Time // when it was last asked; zero if not since New
	Next    time.Time // it will not be asked before this, by its ttl, Retry-After or failures
	MovedTo string    // the address that is asked instead, after a permanent redirect

	// Err is why the last poll failed, or nil. It shows no password or query.
	// If it is [feedread.ErrGone], the source has been dropped.
	Err error
}

// Status returns the status of each source, in the order given.
func (a *Aggregator) Status() []Status {
	a.mu.Lock()
	defer a.mu.Unlock()
	list := make([]Status, len(a.sources))
	for i, s := range a.sources {
		list[i] = s.status()
	}
	return list
}

// A source is a Source and what is known of it.
type source struct {
	Source
	turn   chan struct{} // held while it is polled
	saving sync.Mutex
	queued time.Time // when Run last put it in a round

	// A poll reads these at will, and takes the Aggregator's lock to replace them.
	state
	polled time.Time
	err    error
}

func (s *source) status() Status {
	return Status{
		Source: s.Source, Name: cmp.Or(s.Title, s.Name), Items: len(s.Posts), Fetched: s.archive != nil,
		Polled: s.polled, Next: s.NotBefore, MovedTo: s.MovedTo, Err: s.err,
	}
}
