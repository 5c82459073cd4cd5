package podcast

import (
	"time"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
)

// This file has the tags that describe an episode's audio or video.

// A Transcript is a file with the text of an episode.
type Transcript struct {
	URL      string // required
	Type     string // media type; if empty, it follows from the URL's extension
	Language string // if it differs from the channel's
	Captions bool   // it has time codes, and can be shown as captions
}

var captions = bind.Type[bool]{
	Want:   `"captions"`,
	Format: bind.Bool("captions", "").Format,
	Parse:  func(s string) (bool, bool) { return true, s == "captions" },
}

func (t *Transcript) bind(n *bind.Node) {
	mediaType := &t.Type
	if t.Type == "" && !n.Reading() {
		if known := mediatype.OfURL(t.URL); known != mediatype.Unknown {
			mediaType = bind.Temp(n, known)
		}
	}
	bind.URL.Required().Attr(n, "url", "URL", &t.URL)
	bind.MediaType.Required().Attr(n, "type", "Type", mediaType)
	bind.Language.Attr(n, "language", "Language", &t.Language)
	captions.Attr(n, "rel", "Captions", &t.Captions)
}

// A Soundbite is a part of an episode that apps can play as a sample.
type Soundbite struct {
	Start    time.Duration
	Duration time.Duration // required
	Title    string
}

func (s *Soundbite) bind(n *bind.Node) {
	bind.Offset.Required().Attr(n, "startTime", "Start", &s.Start)
	bind.Span.Required().Attr(n, "duration", "Duration", &s.Duration)
	label.Text(n, "Title", &s.Title)
}

// A ContentLink is a page where an episode or a live stream can also be played.
type ContentLink struct {
	URL   string // required
	Label string
}

func (l *ContentLink) bind(n *bind.Node) {
	bind.URL.Required().Attr(n, "href", "URL", &l.URL)
	bind.String.Text(n, "Label", &l.Label)
}

// An Alternate is another version of an episode's file, such as a smaller one or a video.
type Alternate struct {
	Type      string   // media type; required
	Sources   []Source // at least one
	Size      int64    // in bytes
	Bitrate   float64  // in bits per second
	Height    int      // of a video
	Language  string
	Title     string
	Rel       string // alternates with the same Rel have the same content
	Codecs    string
	Default   bool // it is the same file as the enclosure
	Integrity Integrity
}

// A Source is one address of an [Alternate].
type Source struct {
	URL  string // required
	Type string // media type, if it differs from the Alternate's, as a torrent's does
}

// Integrity lets apps verify the file of an [Alternate].
type Integrity struct {
	Type  string // "sri" or "pgp-signature"
	Value string
}

func (a *Alternate) bind(n *bind.Node) {
	bind.MediaType.Required().Attr(n, "type", "Type", &a.Type)
	bind.Int64.Attr(n, "length", "Size", &a.Size)
	bind.Decimal.Attr(n, "bitrate", "Bitrate", &a.Bitrate)
	bind.Int.Attr(n, "height", "Height", &a.Height)
	bind.Language.Attr(n, "lang", "Language", &a.Language)
	label.Attr(n, "title", "Title", &a.Title)
	label.Attr(n, "rel", "Rel", &a.Rel)
	bind.String.Attr(n, "codecs", "Codecs", &a.Codecs)
	bind.True.Attr(n, "default", "Default", &a.Default)
	bind.List(n, ns.Podcast, "source", "Sources", &a.Sources, func(s *Source, n *bind.Node) {
		bind.URL.Required().Attr(n, "uri", "URL", &s.URL)
		bind.MediaType.Attr(n, "contentType", "Type", &s.Type)
	})
	n.Element(ns.Podcast, "integrity", "Integrity", func() {
		integrityType.Required().Attr(n, "type", "Type", &a.Integrity.Type)
		bind.String.Required().Attr(n, "value", "Value", &a.Integrity.Value)
	})
	n.Needs(ns.Podcast, "source", "Sources")
}
