package feed

import (
	"path"
	"strings"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
)

// resolve returns ref as a valid absolute URL that is safe to follow, or "".
func resolve(base, ref string) string {
	if ref == "" || uri.IsPlain(ref) {
		return ref
	}
	if url := uri.Resolve(base, chars.Clean(ref)); !uri.IsScript(url) {
		return url
	}
	return ""
}

// maxBase is about the longest URL that web servers accept. A base is copied
// into each relative URL, so without a bound the output would be quadratic.
const maxBase = 8 << 10

// baseOf returns link if it can be a base for relative URLs, or else outer.
func baseOf(link, outer string) string {
	if len(link) <= maxBase && uri.HasHost(link) {
		return link
	}
	return outer
}

// mediaTypes is fixed because package mime reads the host's tables, which
// would make one channel give different bytes on different machines.
var mediaTypes = map[string]string{
	".aac": "audio/aac", ".flac": "audio/flac", ".m4a": "audio/x-m4a", ".m4b": "audio/x-m4a",
	".mp3": "audio/mpeg", ".oga": "audio/ogg", ".ogg": "audio/ogg", ".opus": "audio/ogg", ".wav": "audio/wav",

	".avi": "video/x-msvideo", ".m4v": "video/x-m4v", ".mkv": "video/x-matroska", ".mov": "video/quicktime",
	".mp4": "video/mp4", ".mpeg": "video/mpeg", ".mpg": "video/mpeg", ".ogv": "video/ogg", ".webm": "video/webm",

	".avif": "image/avif", ".gif": "image/gif", ".jpeg": "image/jpeg", ".jpg": "image/jpeg",
	".png": "image/png", ".svg": "image/svg+xml", ".webp": "image/webp",

	".csv": "text/csv", ".htm": "text/html", ".html": "text/html", ".txt": "text/plain", ".vtt": "text/vtt",

	".epub": "application/epub+zip", ".gz": "application/gzip", ".json": "application/json",
	".m3u8": "application/vnd.apple.mpegurl", ".pdf": "application/pdf",
	".torrent": "application/x-bittorrent", ".zip": "application/zip",
}

// mediaTypeOf returns the media type that a URL's extension suggests.
func mediaTypeOf(url string) string {
	if i := strings.IndexAny(url, "?#"); i >= 0 {
		url = url[:i]
	}
	if t, ok := mediaTypes[strings.ToLower(path.Ext(url))]; ok {
		return t
	}
	return "application/octet-stream"
}
