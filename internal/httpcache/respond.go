package httpcache

import (
	"io"
	"iter"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// refuse sends an error status, with nothing about its cause.
func refuse(w http.ResponseWriter, status int) {
	if status == http.StatusUnauthorized && w.Header().Get("WWW-Authenticate") == "" {
		w.Header().Set("WWW-Authenticate", `Basic realm="Restricted", charset="UTF-8"`)
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Error(w, http.StatusText(status), status)
}

// respond sends a page, a delta, or a status if the request's conditions call for one.
func (c *Cache) respond(w http.ResponseWriter, r *http.Request, k key, a answer) {
	if !a.meetsPreconditions(r) {
		refuse(w, http.StatusPreconditionFailed)
		return
	}
	h := header{w.Header(), make([]string, 0, 10)}
	// Middleware that compresses sets one of these headers before it calls us.
	encoded := h.Get("Content-Encoding") != ""
	middlewareCompresses := encoded || accepts(h.Header["Vary"], "Accept-Encoding")
	gzip := encoded || accepts(r.Header["Accept-Encoding"], "gzip")
	wantsDelta := c.wantsDelta(r, k)

	h.set("Vary", c.vary(h.Header["Vary"]))
	h.set("X-Content-Type-Options", "nosniff")
	h.set("Cache-Control", a.cacheControl(h.Get("Cache-Control"), !k.public || wantsDelta))
	if a.isDated() {
		h.set("Last-Modified", a.lastModified)
	}
	for name, values := range a.header {
		if name != "Link" {
			h.Del(name)
		}
		h.Header[name] = append(h.Header[name], values...)
	}

	etag, other := a.etag, a.gzipETag
	if gzip {
		etag, other = other, etag
	}
	unchanged := a.isUnmodified(r, etag)
	if !unchanged && a.isUnmodified(r, other) {
		etag, unchanged = other, true // the same document, in the coding that the client holds
	}
	h.set("Etag", etag)
	if unchanged {
		w.WriteHeader(http.StatusNotModified)
		return
	}

	status, body := http.StatusOK, a.body
	if wantsDelta {
		if delta, base := c.delta(r, k, a.body); delta != nil {
			status, body = http.StatusIMUsed, delta
			h.set("Im", "feed")
			h.set("Delta-Base", base)
			h.set("Cache-Control", "private, no-store, im")
		}
	}
	chunks := body.appendPlain(make([][]byte, 0, 2))
	if gzip && !middlewareCompresses {
		chunks = body.gzipped()
		h.set("Content-Encoding", "gzip")
	}
	h.set("Content-Type", a.contentType)
	if !middlewareCompresses {
		h.set("Content-Length", strconv.Itoa(sizeOf(chunks)))
	}
	w.WriteHeader(status)
	if r.Method != http.MethodHead {
		write(w, chunks)
	}
	runtime.KeepAlive(body) // so that intern finds its pieces for as long as a slow client holds their bytes
}

func sizeOf(chunks [][]byte) (size int) {
	for _, chunk := range chunks {
		size += len(chunk)
	}
	return size
}

// maxJoined is the size up to which copying a body costs less than one more
// system call. It also bounds the memory that a slow client holds of its own.
const maxJoined = 128 << 10

var joinBuffers = sync.Pool{New: func() any { return new([maxJoined]byte) }}

// write sends the chunks of a body. A write fails only if the client has gone.
func write(w io.Writer, chunks [][]byte) {
	// After a large chunk, gzip's trailer would be sent in a packet of its own.
	if size := sizeOf(chunks); len(chunks) > 2 && 4<<10 < size && size <= maxJoined {
		buffer := joinBuffers.Get().(*[maxJoined]byte)
		defer joinBuffers.Put(buffer)
		joined := buffer[:0]
		for _, chunk := range chunks {
			joined = append(joined, chunk...)
		}
		_, _ = w.Write(joined)
		return
	}
	for _, chunk := range chunks {
		_, _ = w.Write(chunk)
	}
}

// A header sets response headers with one allocation for all their values.
type header struct {
	http.Header
	values []string
}

func (h *header) set(canonicalName, value string) {
	h.values = append(h.values, value)
	h.Header[canonicalName] = slices.Clip(h.values[len(h.values)-1:])
}

// vary adds our names to those from middleware. The result is one line,
// because some caches read only one.
func (c *Cache) vary(lines []string) string {
	names := append(make([]string, 0, 8), lines...)
	if !accepts(lines, "Accept-Encoding") {
		names = append(names, "Accept-Encoding")
	}
	if c.Deltas {
		names = append(names, "A-IM")
	}
	return strings.Join(append(names, c.Vary...), ", ")
}

// cacheControl returns the Cache-Control header, given the one from middleware.
func (a answer) cacheControl(given string, private bool) string {
	left := a.expires.Sub(a.now).Round(time.Second) / time.Second
	switch {
	case private && strings.Contains(given, "no-store"):
		return "private, no-store"
	case private:
		return "private, no-cache"
	case given != "":
		return given
	case left <= 0, a.modified.After(a.now): // nginx would keep the page without its date for good
		return "no-cache"
	}
	return "max-age=" + strconv.FormatInt(int64(left), 10)
}

// wantsDelta reports whether the client accepts a delta.
//
// A shared cache that revalidates its copy sends its own ETag with a client's
// A-IM, and a delta from that would lose entries for the client. So responses
// to such requests are private and vary by A-IM, and a cache has no copy to
// revalidate. CDNs may ignore Vary, so they get no deltas of public documents.
func (c *Cache) wantsDelta(r *http.Request, k key) bool {
	cachedByCDN := k.public && len(r.Header["Cdn-Loop"]) > 0
	return c.Deltas && !cachedByCDN && accepts(r.Header["A-Im"], "feed")
}

// delta returns b without the entries that the client has, and the ETag that
// tells which those are. It returns nil if the cache does not know that ETag.
func (c *Cache) delta(r *http.Request, k key, b *body) (delta *body, baseETag string) {
	if b.entries == nil {
		return nil, ""
	}
	for tag := range elements(r.Header["If-None-Match"]) {
		plain := strings.Replace(strings.TrimPrefix(tag, "W/"), `-gzip"`, `"`, 1)
		if len(plain) != len(b.etag) {
			continue
		}
		if p := c.lookup(k.with(plain + b.etag)); p != nil {
			return p.body, tag
		}
		if base := c.lookup(k.with(plain)); base != nil && base.entries != nil {
			delta = newBody(Document{Body: b.without(base.body)}, nil)
			c.mu.Lock()
			defer c.mu.Unlock()
			c.store.put(k.with(plain+b.etag), &page{body: delta}, c.MaxBytes)
			return delta, tag
		}
	}
	return nil, ""
}

// isDated reports whether the page has a Last-Modified date that can be sent.
func (a answer) isDated() bool { return !a.modified.IsZero() && !a.modified.After(a.now) }

// meetsPreconditions evaluates If-Match, or else If-Unmodified-Since.
func (a answer) meetsPreconditions(r *http.Request) bool {
	if lines := r.Header["If-Match"]; len(lines) > 0 {
		for tag := range elements(lines) {
			if tag == "*" || tag == a.etag || tag == a.gzipETag {
				return true
			}
		}
		return false
	}
	date, ok := dateIn(r, "If-Unmodified-Since")
	return !ok || !a.modified.After(date)
}

// isUnmodified evaluates If-None-Match, or else If-Modified-Since. Only the
// page's own date matches: a later one may come from another replica, or from
// the client's clock.
func (a answer) isUnmodified(r *http.Request, etag string) bool {
	if lines := r.Header["If-None-Match"]; len(lines) > 0 {
		for tag := range elements(lines) {
			if tag == "*" || strings.TrimPrefix(tag, "W/") == etag {
				return true
			}
		}
		return false
	}
	date, ok := dateIn(r, "If-Modified-Since")
	return ok && a.isDated() && date.Equal(a.modified)
}

func dateIn(r *http.Request, name string) (time.Time, bool) {
	value := r.Header.Get(name)
	if value == "" { // a failed parse allocates
		return time.Time{}, false
	}
	date, err := http.ParseTime(value)
	return date, err == nil
}

// elements yields the elements of a comma-separated header.
func elements(lines []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, line := range lines {
			for element := range strings.SplitSeq(line, ",") {
				if !yield(strings.TrimSpace(element)) {
					return
				}
			}
		}
	}
}

// accepts reports whether a header such as Accept-Encoding has name, or else
// "*", with a weight above zero.
func accepts(lines []string, name string) bool {
	accepted := false
	for element := range elements(lines) {
		element, weight, hasWeight := strings.Cut(element, ";")
		allowed := !hasWeight || strings.ContainsAny(weight, "123456789")
		switch element = strings.TrimSpace(element); {
		case strings.EqualFold(element, name):
			return allowed
		case element == "*":
			accepted = allowed
		}
	}
	return accepted
}
