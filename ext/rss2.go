package ext

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
)

// RSS2 holds the rarer elements of an RSS 2.0 channel. No other format has them.
type RSS2 struct {
	Docs      string         // URL of the format's documentation
	SkipHours []int          // when not to poll: 0 to 23, in UTC
	SkipDays  []time.Weekday // when not to poll
	Image     Image
	Cloud     Cloud
	TextInput TextInput
	Rating    string // a PICS label
}

// An Image is the channel's logo, with details that Channel.Logo lacks.
type Image struct {
	URL         string // if empty, the channel's Logo
	Title       string // if empty, the channel's, as RSS recommends
	Link        string // if empty, the channel's
	Width       int    // at most 144
	Height      int    // at most 400
	Description string
}

// A Cloud is an rssCloud server, which notifies subscribers of changes.
type Cloud struct {
	Domain    string
	Port      int
	Path      string
	Procedure string // may be empty
	Protocol  string // "xml-rpc", "soap" or "http-post"
}

// A TextInput is a search box, which few readers show. It needs every field.
type TextInput struct {
	Title       string // of its button
	Description string
	Name        string // of its parameter
	Link        string // URL to send it to
}

// Elements implements [feed.Extension].
func (r RSS2) Elements(s feed.Scope) []feed.Element { return bind.Write(s, r.bind) }

// Check reports the values that cannot be written.
func (r RSS2) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "RSS2", r.bind) }

func (r *RSS2) bind(n *bind.Node) {
	if !n.OnChannel() {
		return
	}
	bind.URL.Leaf(n, ns.None, "docs", "Docs", &r.Docs)
	bindSkip(n, "skipHours", "hour", "SkipHours", hour, &r.SkipHours)
	bindSkip(n, "skipDays", "day", "SkipDays", weekday, &r.SkipDays)
	n.Element(ns.None, "image", "Image", func() { r.Image.bind(n) })
	n.Element(ns.None, "cloud", "Cloud", func() { r.Cloud.bind(n) })
	n.Element(ns.None, "textInput", "TextInput", func() { r.TextInput.bind(n) })
	bind.String.Leaf(n, ns.None, "rating", "Rating", &r.Rating)
}

// bindSkip describes a list that may not have duplicates.
func bindSkip[T comparable](n *bind.Node, outer, inner, field string, t bind.Type[T], list *[]T) {
	seen := map[T]bool{}
	n.Element(ns.None, outer, "", func() {
		bind.List(n, ns.None, inner, field, list, func(v *T, n *bind.Node) {
			t.Required().Text(n, "", v)
			if seen[*v] && !n.Reading() {
				n.Warn(codes.Repeated, "", "it is already in the list, so it is ignored")
				n.Reject()
			}
			seen[*v] = true
		})
	})
}

func (m *Image) bind(n *bind.Node) {
	if c := n.Scope.Channel; c != nil && !n.Reading() && *m != (Image{}) {
		m = new(*m)
		m.URL = cmp.Or(m.URL, c.Logo)
		m.Title = cmp.Or(m.Title, c.Title)
		m.Link = cmp.Or(m.Link, c.Link, c.Self)
	}
	bind.URL.Leaf(n, ns.None, "url", "URL", &m.URL)
	bind.String.Leaf(n, ns.None, "title", "Title", &m.Title)
	bind.URL.Leaf(n, ns.None, "link", "Link", &m.Link)
	imageWidth.Leaf(n, ns.None, "width", "Width", &m.Width)
	imageHeight.Leaf(n, ns.None, "height", "Height", &m.Height)
	bind.String.Leaf(n, ns.None, "description", "Description", &m.Description)
	n.Needs(ns.None, "url", "URL")
	n.Needs(ns.None, "title", "Title")
	n.Needs(ns.None, "link", "Link")
}

func (c *Cloud) bind(n *bind.Node) {
	bind.String.Required().Attr(n, "domain", "Domain", &c.Domain)
	port.Required().Attr(n, "port", "Port", &c.Port)
	bind.String.Required().Attr(n, "path", "Path", &c.Path)
	bind.String.Attr(n, "registerProcedure", "Procedure", &c.Procedure)
	if !n.Reading() && strings.TrimSpace(c.Procedure) == "" {
		n.Fixed("registerProcedure", "") // required, though http-post has no use for it
	}
	protocol.Required().Attr(n, "protocol", "Protocol", &c.Protocol)
}

func (t *TextInput) bind(n *bind.Node) {
	bind.String.Leaf(n, ns.None, "title", "Title", &t.Title)
	bind.String.Leaf(n, ns.None, "description", "Description", &t.Description)
	bind.String.Leaf(n, ns.None, "name", "Name", &t.Name)
	bind.URL.Leaf(n, ns.None, "link", "Link", &t.Link)
	n.Needs(ns.None, "title", "Title")
	n.Needs(ns.None, "description", "Description")
	n.Needs(ns.None, "name", "Name")
	n.Needs(ns.None, "link", "Link")
}

var (
	imageWidth  = bind.Whole(1, 144)
	imageHeight = bind.Whole(1, 400)
	port        = bind.Whole(1, 65535)
	protocol    = bind.OneOf("xml-rpc", "soap", "http-post")

	hour = bind.Type[int]{
		Want: "an hour from 0 to 23",
		Format: func(_ feed.Scope, h int) (string, bool) {
			return strconv.Itoa(h), 0 <= h && h <= 23
		},
		Parse: func(s string) (int, bool) {
			h, ok := bind.Int.Parse(s)
			return h % 24, ok && h <= 24 // in RSS 0.91, midnight is 24
		},
	}

	weekday = bind.Type[time.Weekday]{
		Want: "a day of the week",
		Format: func(_ feed.Scope, d time.Weekday) (string, bool) {
			if d < time.Sunday || d > time.Saturday {
				return strconv.Itoa(int(d)), false
			}
			return d.String(), true
		},
		Parse: func(s string) (time.Weekday, bool) {
			for d := time.Sunday; d <= time.Saturday; d++ {
				if strings.EqualFold(s, d.String()) {
					return d, true
				}
			}
			return 0, false
		},
	}
)
