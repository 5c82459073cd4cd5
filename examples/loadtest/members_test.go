package loadtest

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

// A club serves each member a feed of their own, at a URL with their token or else
// at one URL for all.
type club struct {
	feed.Handler
	oneURL bool
	loads  int
}

// newClub returns a club whose feeds have the given number of 4.3 KB posts. They
// are random letters, the worst case for the memory that their gzip takes.
func newClub(posts, cacheBytes int) *club {
	random := rand.New(rand.NewPCG(1, 2))
	bodies := make([]feed.Text, posts)
	for i := range bodies {
		text := make([]byte, 4300)
		for j := range text {
			text[j] = byte('a' + random.IntN(26))
		}
		bodies[i] = feed.HTML("<p>" + string(text) + "</p>")
	}
	c := &club{Handler: feed.Handler{Format: feed.RSS2, CacheBytes: cacheBytes, Deltas: true}}
	c.Audience = func(r *http.Request) (string, error) { return r.Header.Get("Authorization"), nil }
	c.Version = func(*http.Request) (string, error) { return "1", nil }
	c.Load = func(r *http.Request) (*feed.Channel, error) {
		c.loads++
		member := r.Header.Get("Authorization")
		ch := feed.New("Letters for "+member, "https://example.com/", "For members only")
		ch.IDPrefix = "tag:example.com,2026:letter/"
		for i, body := range bodies {
			id := strconv.Itoa(i)
			ch.Add(feed.Item{ID: id, Title: "Letter", Link: "/" + member + "/" + id, Content: body})
		}
		return ch, nil
	}
	return c
}

// get asks for a member's feed, and discards the body.
func (c *club) get(member int, header ...string) *httptest.ResponseRecorder {
	r := poll(header...)
	r.Header.Set("Authorization", strconv.Itoa(member))
	if !c.oneURL {
		r.URL.Path = "/members/" + strconv.Itoa(member)
	}
	w := httptest.NewRecorder()
	w.Body = nil
	c.ServeHTTP(w, r)
	return w
}

func TestCacheBytesBoundsTheHeap(t *testing.T) {
	const cacheBytes = 4 << 20
	tiny := 20_000
	if os.Getenv("FEED_TEST_STRICT") != "" {
		tiny = 100_000
	}
	for name, test := range map[string]struct{ posts, members int }{
		"tiny feeds":  {0, tiny},
		"large feeds": {20, 100},
	} {
		t.Run(name, func(t *testing.T) {
			// In a process of its own, where no other test's memory is freed meanwhile.
			feedtest.Capped(t, func() {
				c := newClub(test.posts, cacheBytes)
				c.get(-1) // what the packages set up once is not the cache's
				before := liveHeap()
				for member := range test.members {
					require.Equal(t, http.StatusOK, c.get(member).Code)
				}
				kept := liveHeap() - before
				assert.Less(t, kept, cacheBytes)
				assert.Greater(t, kept, cacheBytes/2, "the cache uses its room")
				assert.Equal(t, test.members+1, c.loads)
			})
		})
	}
}

// subscribe has each member download their feed, and returns the validators that they hold.
func (c *club) subscribe(members int) (held map[string][]string) {
	held = map[string][]string{}
	for member := range members {
		h := c.get(member, "Accept-Encoding", "identity").Header()
		held["If-None-Match"] = append(held["If-None-Match"], h.Get("ETag"))
		held["If-Modified-Since"] = append(held["If-Modified-Since"], h.Get("Last-Modified"))
	}
	return held
}

// pollAll sends each member's validator, and returns the CPU time of a poll and
// the percentage that got a 304.
func (c *club) pollAll(header string, values []string) (cost, unchanged float64) {
	start := feedtest.CPUTime()
	for member, value := range values {
		if c.get(member, header, value).Code == http.StatusNotModified {
			unchanged++
		}
	}
	n := float64(len(values))
	return float64(feedtest.CPUTime()-start) / n, 100 * unchanged / n
}

// BenchmarkMembers has 100,000 members with 90 KB feeds that all differ, and the
// default CacheBytes. Each downloads their feed, and then polls it. The peer has
// no Version, so its 304s need a Load, though one with no database.
func BenchmarkMembers(b *testing.B) {
	b.Run("tokens", func(b *testing.B) { benchmarkMembers(b, false) })
	b.Run("one-URL", func(b *testing.B) { benchmarkMembers(b, true) })
}

func benchmarkMembers(b *testing.B, oneURL bool) {
	c, peer := newClub(20, 0), newClub(20, 0)
	c.oneURL, peer.oneURL, peer.Version = oneURL, oneURL, nil
	before := liveHeap()
	held := c.subscribe(100_000)
	heap := liveHeap() - before // with the validators that the members hold
	peerHeld := peer.subscribe(5000)
	size, _ := strconv.Atoi(peer.get(0, "Accept-Encoding", "identity").Header().Get("Content-Length"))
	for _, header := range []string{"If-None-Match", "If-Modified-Since"} {
		b.Run(header, func(b *testing.B) {
			for b.Loop() {
				c.loads = 0
				cost, unchanged := c.pollAll(header, held[header])
				peerCost, _ := peer.pollAll(header, peerHeld[header])
				b.ReportMetric(cost, "ns/op")
				b.ReportMetric(unchanged, "%-304")
				b.ReportMetric(float64(c.loads), "Loads")
				b.ReportMetric(peerCost/cost, "x-no-Version")
			}
			b.ReportMetric(float64(size)/1000, "KB/feed")
			b.ReportMetric(float64(heap)/(1<<20), "MiB-of-heap")
		})
	}
}
