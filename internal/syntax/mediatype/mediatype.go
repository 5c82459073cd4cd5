// Package mediatype knows the media types of the files that feeds link to.
package mediatype

import (
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/uri"
)

// Unknown is the type of a file about which nothing is known.
const Unknown = "application/octet-stream"

// byExtension is fixed because package mime reads the host's tables, which
// would make one channel give different bytes on different machines.
var byExtension = map[string]string{
	".aac": "audio/aac", ".flac": "audio/flac", ".m4a": "audio/x-m4a", ".m4b": "audio/x-m4a",
	".mp3": "audio/mpeg", ".oga": "audio/ogg", ".ogg": "audio/ogg", ".opus": "audio/ogg",
	".wav": "audio/wav",

	".avi": "video/x-msvideo", ".m4v": "video/x-m4v", ".mkv": "video/x-matroska",
	".mov": "video/quicktime", ".mp4": "video/mp4", ".mpeg": "video/mpeg", ".mpg": "video/mpeg",
	".ogv": "video/ogg", ".webm": "video/webm",

	".avif": "image/avif", ".gif": "image/gif", ".jpeg": "image/jpeg", ".jpg": "image/jpeg",
	".png": "image/png", ".svg": "image/svg+xml", ".webp": "image/webp",

	".csv": "text/csv", ".htm": "text/html", ".html": "text/html", ".txt": "text/plain",
	".srt": "application/x-subrip", ".vtt": "text/vtt",

	".epub": "application/epub+zip", ".gz": "application/gzip", ".json": "application/json",
	".m3u8": "application/vnd.apple.mpegurl", ".pdf": "application/pdf",
	".torrent": "application/x-bittorrent", ".zip": "application/zip",
}

// OfURL returns the type that a URL's extension suggests, or [Unknown].
func OfURL(url string) string {
	if t, ok := byExtension[uri.Ext(url)]; ok {
		return t
	}
	return Unknown
}

// Essence returns a type in lower case, without its parameters.
func Essence(t string) string {
	t, _, _ = strings.Cut(t, ";")
	return strings.ToLower(strings.TrimSpace(t))
}

// registered has the registered names of types that are often spelt otherwise.
var registered = map[string]string{
	"audio/mp3": "audio/mpeg", "audio/m4a": "audio/mp4", "video/m4v": "video/mp4",
	"image/jpg": "image/jpeg",
}

// Same reports whether two types name one kind of file, as audio/x-m4a and audio/mp4 do.
func Same(a, b string) bool { return canonical(a) == canonical(b) }

func canonical(t string) string {
	t = strings.Replace(Essence(t), "/x-", "/", 1)
	if name, ok := registered[t]; ok {
		return name
	}
	return t
}

// OfStylesheet returns the type under which a feed names the stylesheet at a URL.
func OfStylesheet(url string) string {
	if ext := uri.Ext(url); ext == ".xsl" || ext == ".xslt" {
		return "text/xsl"
	}
	return "text/css"
}

// IsPlayable reports whether a file is audio or video, by its type or else its URL.
func IsPlayable(t, url string) bool {
	if t == "" {
		t = OfURL(url)
	}
	kind, _, _ := strings.Cut(t, "/")
	return strings.EqualFold(kind, "audio") || strings.EqualFold(kind, "video")
}

// IsImage reports whether t is the type of a picture.
func IsImage(t string) bool { return strings.HasPrefix(Essence(t), "image/") }

// IsTooSmall reports whether a recording of type t cannot last for d in size bytes,
// as when its size is given in seconds or kilobytes. Zero stands for unknown.
func IsTooSmall(t string, size int64, d time.Duration) bool {
	const leastRate = 250 // bytes a second; Speex needs 270 for speech, and Opus 750
	if size <= 0 || float64(size) >= leastRate*d.Seconds() {
		return false
	}
	// A playlist or a score only describes the sound.
	t = Essence(t)
	isList := strings.HasSuffix(t, "mpegurl") || strings.HasSuffix(t, "pls") ||
		strings.HasSuffix(t, "midi")
	return IsPlayable(t, "") && !isList
}
