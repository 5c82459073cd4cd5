package httpcache

import (
	"encoding/hex"
	"iter"
	"net/http"
	"slices"
	"strconv"
	"strings"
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

// respond sends a body, a delta, or a status if the request's conditions call for one.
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
	asksForDelta := c.asksForDelta(r, k)

	h.set("Vary", c.vary(h.Header["Vary"]))
	h.set("X-Content-Type-Options", "nosniff")
	h.set("Cache-Control", a.cacheControl(h.Get("Cache-Control"), !k.public || asksForDelta))
	// A client whose name has changed may hold a later date than this body's. Given
	// the earlier one, curl and the readers built on it would discard the body.
	if a.modified != 0 && a.modified >= k.since {
		h.set("Last-Modified", time.Unix(a.modified, 0).UTC().Format(http.TimeFormat))
	}
	if holdsGzip, ok := a.isUnmodified(r, gzip); ok {
		h.set("Etag", formatETag(a.etag, holdsGzip))
		w.WriteHeader(http.StatusNotModified)
		return
	}
	h.set("Etag", formatETag(a.etag, gzip))

	status, body := http.StatusOK, a.body
	if asksForDelta {
		if delta, base := c.delta(r, a.body); delta != nil {
			status, body = http.StatusIMUsed, delta
			h.set("Im", "feed")
			h.set("Delta-Base", base)
			h.set("Cache-Control", "private, no-store, im")
		}
	}
	for name, values := range body.header {
		if name == "Content-Type" { // middleware may have set a default
			h.set(name, values[0])
		} else {
			h.Header[name] = append(h.Header[name], values...)
		}
	}
	data := body.data
	if gzip && !middlewareCompresses {
		data = body.gzipped()
		h.set("Content-Encoding", "gzip")
	}
	if !middlewareCompresses {
		h.set("Content-Length", strconv.Itoa(len(data)))
	}
	w.WriteHeader(status)
	if r.Method != http.MethodHead {
		_, _ = w.Write(data) // it fails only if the client has gone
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
	case left <= 0, a.modified == 0: // nginx would keep the body without its date for good
		return "no-cache"
	}
	return "max-age=" + strconv.FormatInt(int64(left), 10)
}

// formatETag returns the ETag of a body. A strong ETag must differ by coding.
func formatETag(etag digest, gzip bool) string {
	b := hex.AppendEncode(append(make([]byte, 0, 64), '"'), etag[:])
	if gzip {
		b = append(b, "-gzip"...)
	}
	return string(append(b, '"'))
}

// parseETag undoes formatETag. For any other tag it returns the zero digest.
func parseETag(tag string) (etag digest, gzip bool) {
	name, gzip := strings.CutSuffix(strings.Trim(tag, `"`), "-gzip")
	b, err := hex.AppendDecode(make([]byte, 0, len(etag)), []byte(name))
	if err != nil || len(b) != len(etag) {
		return digest{}, false
	}
	return digest(b), gzip
}

// meetsPreconditions evaluates If-Match, or else If-Unmodified-Since.
func (a answer) meetsPreconditions(r *http.Request) bool {
	if lines := r.Header["If-Match"]; len(lines) > 0 {
		for tag := range elements(lines) {
			if etag, _ := parseETag(tag); tag == "*" || etag == a.etag {
				return true
			}
		}
		return false
	}
	date, ok := dateIn(r, "If-Unmodified-Since")
	return !ok || a.modified <= date
}

// isUnmodified evaluates If-None-Match, or else If-Modified-Since. It also
// reports whether the client's copy is in gzip; if the conditions do not tell,
// that is the given default.
//
// Only the body's own date matches: a later one may come from another replica,
// or from the client's clock.
func (a answer) isUnmodified(r *http.Request, gzip bool) (holdsGzip, unmodified bool) {
	lines := r.Header["If-None-Match"]
	if len(lines) == 0 {
		date, ok := dateIn(r, "If-Modified-Since")
		return gzip, ok && a.modified != 0 && date == a.modified
	}
	for tag := range elements(lines) {
		etag, isGzip := parseETag(strings.TrimPrefix(tag, "W/"))
		if tag == "*" || (etag == a.etag && isGzip == gzip) {
			return gzip, true
		}
		unmodified = unmodified || etag == a.etag
	}
	return !gzip, unmodified // the same document, in the other coding
}

// dateIn returns a header's date in Unix time, or zero and false if it has none.
func dateIn(r *http.Request, name string) (int64, bool) {
	if value := r.Header.Get(name); value != "" { // a failed parse allocates
		if date, err := http.ParseTime(value); err == nil {
			return date.Unix(), true
		}
	}
	return 0, false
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
