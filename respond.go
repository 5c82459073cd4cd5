package feed

import (
	"net/http"
	"strconv"
	"strings"
	"time"
)

// respond sends a page, or 304 if the client has it.
func (h *Handler) respond(w http.ResponseWriter, r *http.Request, v variant, a answer) {
	header := w.Header()
	header.Add("Vary", h.vary())
	header.Set("X-Content-Type-Options", "nosniff")
	contentType, modified := h.Format.MediaType(), ""
	switch {
	case v.preview:
		contentType = "text/html"
		setPreviewHeaders(header)
	case v.private:
		if strings.Contains(header.Get("Cache-Control"), "no-store") { // from middleware, and stricter
			header.Set("Cache-Control", "private, no-store")
		} else {
			header.Set("Cache-Control", "private, no-cache")
		}
	default:
		modified = a.lastModified()
		if header.Get("Cache-Control") == "" { // middleware may know that the feed is private
			header.Set("Cache-Control", h.cacheControl(a))
		}
	}
	for _, link := range a.links {
		header.Add("Link", link)
	}
	if modified != "" {
		header.Set("Last-Modified", modified)
	}

	// Middleware that compresses sets this first, and then changes the length.
	compressedLater := header.Get("Content-Encoding") != ""
	useGzip := !compressedLater && acceptsGzip(r.Header["Accept-Encoding"])
	etag, other := a.body.etags[0], a.body.etags[1]
	if useGzip || compressedLater {
		etag, other = other, etag
	}
	unchanged := false
	if tags := r.Header["If-None-Match"]; len(tags) == 0 {
		unchanged = modified != "" && isSecond(r.Header.Get("If-Modified-Since"), a.changed)
	} else if unchanged = hasTag(tags, etag); !unchanged && hasTag(tags, other) {
		etag, unchanged = other, true // the same feed, in the coding that the client holds
	}
	header.Set("Etag", etag)
	if unchanged {
		w.WriteHeader(http.StatusNotModified)
		return
	}

	data := a.body.plain
	if useGzip {
		data = a.body.gzipped()
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", contentType+"; charset=utf-8")
	if !compressedLater {
		header.Set("Content-Length", strconv.Itoa(len(data)))
	}
	if r.Method != http.MethodHead {
		_, _ = w.Write(data) // it fails only if the client has gone
	}
}

// vary returns the header as one line, since some caches read only one.
func (h *Handler) vary() string {
	names := "Accept-Encoding"
	if h.Preview {
		names += ", Sec-Fetch-Dest"
	}
	if h.CacheFor > 0 { // other caches must not give a subscriber the public feed
		names += ", Authorization, Cookie"
	}
	return names
}

// cacheControl lets other caches keep a page for as long as the handler will.
func (h *Handler) cacheControl(a answer) string {
	left := a.expires.Sub(a.now).Round(time.Second) / time.Second
	if left <= 0 || !a.isFresh(h.cache.generation.Load()) {
		return "no-cache"
	}
	return "max-age=" + strconv.FormatInt(int64(left), 10)
}

// isSecond reports whether an HTTP date is the second that t lies in. A later
// date will not do: it may come from another replica, or the client's own clock.
func isSecond(date string, t time.Time) bool {
	if date == "" {
		return false
	}
	since, err := http.ParseTime(date)
	return err == nil && since.Unix() == t.Unix()
}

// hasTag reports whether If-None-Match matches etag, comparing weakly.
func hasTag(lists []string, etag string) bool {
	for _, list := range lists {
		for tag := range strings.SplitSeq(list, ",") {
			if tag = strings.TrimSpace(tag); tag == "*" || strings.TrimPrefix(tag, "W/") == etag {
				return true
			}
		}
	}
	return false
}

// acceptsGzip reports whether Accept-Encoding allows gzip.
func acceptsGzip(lists []string) bool {
	accepts := false
	for _, list := range lists {
		for entry := range strings.SplitSeq(list, ",") {
			coding, weight, hasWeight := strings.Cut(entry, ";")
			allowed := !hasWeight || strings.ContainsAny(weight, "123456789")
			if coding = strings.TrimSpace(coding); strings.EqualFold(coding, "gzip") {
				return allowed
			} else if coding == "*" {
				accepts = allowed
			}
		}
	}
	return accepts
}
