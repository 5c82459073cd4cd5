package ext

import (
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/ns"
)

// Media is Media RSS, which describes the video, audio or images of an item.
// On a channel, its details apply to every item.
type Media struct {
	Contents []MediaContent // different works
	Groups   []Media        // each holds versions of one work; groups do not nest

	// These details apply to all the Contents and Groups.
	Title        string
	Description  feed.Text
	Thumbnails   []Thumbnail // the most important first; they replace Item.Image
	Player       Player
	Keywords     []string
	Credits      []Credit
	Copyright    string
	Categories   []feed.Category
	Ratings      []Rating
	Restrictions []Restriction
	Subtitles    []Subtitle
	Stars        Stars
	Views        *int // nil if unknown
	Favorites    *int // nil if unknown
}

// A MediaContent is one file. It needs a URL, or a Player among its Details.
type MediaContent struct {
	URL        string
	Type       string // media type
	Medium     string // "image", "audio", "video", "document" or "executable"
	Size       int64  // in bytes
	Duration   time.Duration
	Width      int
	Height     int
	Bitrate    float64 // in kilobits per second
	FrameRate  float64 // in frames per second
	SampleRate float64 // in kilohertz
	Channels   int     // audio channels
	Language   string
	Expression string // "full", "sample" or "nonstop"
	Default    bool   // the version to prefer in its group
	Details    Media  // of this file alone; it has no Contents or Groups
}

// A Thumbnail is a still picture of a work.
type Thumbnail struct {
	URL           string // required
	Width, Height int
}

// A Player is a web page that plays a work.
type Player struct {
	URL           string // required
	Width, Height int
}

// A Credit names someone who contributed to a work.
type Credit struct {
	Name   string // required
	Role   string // in lower case, such as "photographer"
	Scheme string // the URI of the list that Role is from
}

// A Rating says which audience a work is suitable for.
type Rating struct {
	Value  string // required; with no Scheme, "adult" or "nonadult"
	Scheme string // such as "urn:mpaa" or "urn:v-chip"
}

// A Restriction says where a work may be shown, or by whom.
type Restriction struct {
	Relationship string // required: "allow" or "deny"
	Type         string // "country", "uri" or "sharing"
	Value        string // country codes or URIs separated by spaces, or "all" or "none"
}

// A Subtitle is a file of subtitles or captions.
type Subtitle struct {
	URL      string // required
	Type     string // media type
	Language string
}

// Stars summarizes the scores that viewers gave a work.
type Stars struct {
	Count    int
	Average  float64
	Min, Max int
}

// Elements implements [feed.Extension].
func (m Media) Elements(s feed.Scope) []feed.Element { return bind.Write(s, m.bind) }

// Check reports the values that cannot be written.
func (m Media) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "Media", m.bind) }

func (m *Media) bind(n *bind.Node) {
	bind.List(n, ns.Media, "group", "Groups", &m.Groups, (*Media).bindGroup)
	bind.List(n, ns.Media, "content", "Contents", &m.Contents, (*MediaContent).bind)
	m.bindDetails(n)
}

func (m *Media) bindGroup(n *bind.Node) {
	if len(m.Groups) > 0 {
		n.Warn(codes.Misplaced, "Groups", "a group cannot hold groups, so they are ignored")
	}
	hasDefault := false
	bind.List(n, ns.Media, "content", "Contents", &m.Contents, func(c *MediaContent, n *bind.Node) {
		if c.Default && hasDefault {
			n.Warn(codes.Repeated, "Default",
				"the group already has a default, so this one is ignored")
			c = new(*c)
			c.Default = false
		}
		hasDefault = hasDefault || c.Default
		c.bind(n)
	})
	m.bindDetails(n)
	n.Needs(ns.Media, "content", "Contents")
}

func (c *MediaContent) bind(n *bind.Node) {
	bind.URL.Attr(n, "url", "URL", &c.URL)
	bind.MediaType.Attr(n, "type", "Type", &c.Type)
	medium.Attr(n, "medium", "Medium", &c.Medium)
	bind.Int64.Attr(n, "fileSize", "Size", &c.Size)
	bind.Seconds.Attr(n, "duration", "Duration", &c.Duration)
	bind.Int.Attr(n, "width", "Width", &c.Width)
	bind.Int.Attr(n, "height", "Height", &c.Height)
	bind.Decimal.Attr(n, "bitrate", "Bitrate", &c.Bitrate)
	bind.Decimal.Attr(n, "framerate", "FrameRate", &c.FrameRate)
	bind.Decimal.Attr(n, "samplingrate", "SampleRate", &c.SampleRate)
	bind.Int.Attr(n, "channels", "Channels", &c.Channels)
	bind.Language.Attr(n, "lang", "Language", &c.Language)
	expression.Attr(n, "expression", "Expression", &c.Expression)
	bind.True.Attr(n, "isDefault", "Default", &c.Default)
	n.Within("Details", func() { c.Details.bindDetails(n) })
	if len(c.Details.Contents)+len(c.Details.Groups) > 0 {
		n.Warn(codes.Misplaced, "Details",
			"a file cannot hold Contents or Groups, so they are ignored")
	}
	if url, ok := bind.URL.Format(n.Scope, c.URL); url == "" || !ok {
		n.Needs(ns.Media, "player", "URL")
	}
}

func (m *Media) bindDetails(n *bind.Node) {
	n.Element(ns.Media, "title", "Title", func() {
		title := bind.Temp(n, feed.Plain(m.Title))
		bindText(n, title)
		if n.Reading() {
			bind.Set(n, &m.Title, title.Plain())
		}
	})
	n.Element(ns.Media, "description", "Description", func() { bindText(n, &m.Description) })
	bind.List(n, ns.Media, "thumbnail", "Thumbnails", &m.Thumbnails, (*Thumbnail).bind)
	n.Element(ns.Media, "player", "Player", func() { (*Thumbnail)(&m.Player).bind(n) })
	bind.Words.Leaf(n, ns.Media, "keywords", "Keywords", &m.Keywords)
	bind.List(n, ns.Media, "credit", "Credits", &m.Credits, (*Credit).bind)
	bind.String.Leaf(n, ns.Media, "copyright", "Copyright", &m.Copyright)
	bind.List(n, ns.Media, "category", "Categories", &m.Categories, bindCategory)
	bind.List(n, ns.Media, "rating", "Ratings", &m.Ratings, (*Rating).bind)
	bind.List(n, ns.Media, "restriction", "Restrictions", &m.Restrictions, (*Restriction).bind)
	bind.List(n, ns.Media, "subTitle", "Subtitles", &m.Subtitles, (*Subtitle).bind)
	n.Element(ns.Media, "community", "", func() {
		n.Element(ns.Media, "starRating", "Stars", func() { m.Stars.bind(n) })
		n.Element(ns.Media, "statistics", "", func() {
			count.Attr(n, "views", "Views", &m.Views)
			count.Attr(n, "favorites", "Favorites", &m.Favorites)
		})
	})
}

func (t *Thumbnail) bind(n *bind.Node) {
	bind.URL.Required().Attr(n, "url", "URL", &t.URL)
	bind.Int.Attr(n, "width", "Width", &t.Width)
	bind.Int.Attr(n, "height", "Height", &t.Height)
}

func (c *Credit) bind(n *bind.Node) {
	bind.String.Attr(n, "role", "Role", &c.Role)
	bind.IRI.Attr(n, "scheme", "Scheme", &c.Scheme)
	bind.String.Required().Text(n, "Name", &c.Name)
}

func bindCategory(c *feed.Category, n *bind.Node) {
	bind.IRI.Attr(n, "scheme", "Scheme", &c.Scheme)
	bind.String.Attr(n, "label", "Label", &c.Label)
	bind.String.Required().Text(n, "Term", &c.Term)
}

func (r *Rating) bind(n *bind.Node) {
	value := bind.String
	bind.IRI.Attr(n, "scheme", "Scheme", &r.Scheme)
	if r.Scheme == "" || r.Scheme == "urn:simple" {
		value = simpleRating
	}
	value.Required().Text(n, "Value", &r.Value)
}

func (r *Restriction) bind(n *bind.Node) {
	relationship.Required().Attr(n, "relationship", "Relationship", &r.Relationship)
	restrictionType.Attr(n, "type", "Type", &r.Type)
	bind.String.Text(n, "Value", &r.Value)
}

func (s *Subtitle) bind(n *bind.Node) {
	bind.MediaType.Attr(n, "type", "Type", &s.Type)
	bind.Language.Attr(n, "lang", "Language", &s.Language)
	bind.URL.Required().Attr(n, "href", "URL", &s.URL)
}

func (s *Stars) bind(n *bind.Node) {
	bind.Int.Attr(n, "count", "Count", &s.Count)
	bind.Decimal.Attr(n, "average", "Average", &s.Average)
	bind.Int.Attr(n, "min", "Min", &s.Min)
	bind.Int.Attr(n, "max", "Max", &s.Max)
}

// bindText describes text whose attribute says whether it is HTML.
func bindText(n *bind.Node, t *feed.Text) {
	kind, text := bind.Temp(n, ""), bind.Temp(n, "")
	if t.IsHTML() && !chars.IsBlank(t.HTML()) {
		*kind, *text = "html", htmlscan.ResolveURLs(t.HTML(), n.Scope.Base())
	} else {
		*text = t.Plain()
	}
	textType.Attr(n, "type", "", kind)
	bind.String.Text(n, "", text)
	switch {
	case !n.Reading():
	case *kind != "html":
		bind.Set(n, t, feed.Plain(*text))
	case n.Salvaging():
		bind.Set(n, t, feed.Plain(feed.HTML(*text).Plain()))
	default:
		bind.Set(n, t, feed.HTML(*text))
	}
}

var (
	medium     = bind.OneOf("image", "audio", "video", "document", "executable")
	expression = bind.OneOf("full", "sample", "nonstop")
	textType   = bind.OneOf("plain", "html")

	simpleRating    = bind.OneOf("adult", "nonadult")
	relationship    = bind.OneOf("allow", "deny")
	restrictionType = bind.OneOf("country", "uri", "sharing")
)
