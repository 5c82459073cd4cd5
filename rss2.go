package feed

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// An rss2Encoder writes RSS 2.0.
type rss2Encoder struct{ *xmlEncoder }

var (
	tagComments       = own("comments")
	tagEnclosure      = own("enclosure")
	tagGUID           = own("guid")
	tagLanguage       = own("language")
	tagLastBuildDate  = own("lastBuildDate")
	tagManagingEditor = own("managingEditor")
	tagPubDate        = own("pubDate")
	tagRSS            = own("rss")
	tagTTL            = own("ttl")
	tagWebMaster      = own("webMaster")

	attrDomain   = own("domain")
	attrDuration = own("duration")
	attrFileSize = own("fileSize")
	attrMedium   = own("medium")

	atomUpdated  = xmlw.NewTag(ns.Atom, "updated")
	mediaContent = xmlw.NewTag(ns.Media, "content")
	mediaTitle   = xmlw.NewTag(ns.Media, "title")

	isPermaLink    = chars.NewLiteral(` isPermaLink="true"`)
	isNotPermaLink = chars.NewLiteral(` isPermaLink="false"`)
)

func (e rss2Encoder) begin(h *head, x *extras) {
	e.root(RSS2, tagRSS, ns.None, h, x)
	e.isPodcast = slices.ContainsFunc(x.XML, func(n xmlw.Node) bool { return n.Space.URI == ns.ITunes.URI })
	e.Attr(attrVersion, "2.0")
	e.Start(tagChannel)
	e.prose(tagTitle, h.Title)
	e.url(tagLink, h.Link)
	e.prose(tagDescription, h.Description.s)
	e.leaf(tagLanguage, h.Language)
	e.prose(tagCopyright, h.Rights)
	e.authors(tagManagingEditor, h.Authors)
	if h.Webmaster.Email != "" {
		e.mailbox(tagWebMaster, &h.Webmaster)
	} else {
		e.prose(dcPublisher, h.Webmaster.Name)
	}
	e.rfc822(tagPubDate, h.Published)
	e.rfc822(tagLastBuildDate, h.Updated)
	e.categories(h.Categories)
	e.prose(tagGenerator, h.Generator)
	if h.TTL > 0 {
		e.number(tagTTL, int64((h.TTL-1)/time.Minute+1))
	}
	if h.Logo != "" && e.start(tagImage) {
		e.rssImage(h)
	}
	e.identifier(h)
	e.prose(atomIcon, h.Icon)
	e.channelLinks(h)
	e.extensions()
}

func (e rss2Encoder) item(it *Item, urls htmlscan.Edits, x *extras) {
	e.extras = x
	e.Start(tagItem)
	e.prose(tagTitle, it.Title)
	e.url(tagLink, it.Link)
	if e.start(tagGUID) {
		if it.ID == it.Link && uri.IsWeb(it.ID) {
			e.RawAttrs(&isPermaLink)
		} else {
			e.RawAttrs(&isNotPermaLink)
		}
		e.EndText(tagGUID, it.ID, xmlw.Named)
	}
	e.rfc822(tagPubDate, it.date())
	e.iso8601(atomUpdated, it.edited())
	e.prose(dcLanguage, it.Language)
	e.authors(tagAuthor, it.Authors)
	e.categories(it.Categories)
	if it.Summary.IsZero() {
		e.html(tagDescription, it.Content, urls)
	} else {
		e.html(tagDescription, it.Summary, nil)
		e.html(contentEncoded, it.Content, urls)
	}
	e.url(tagComments, it.Comments)
	e.prose(wfwCommentRSS, it.CommentsFeed)
	e.enclosures(it.Enclosures)
	if it.Image != "" {
		e.image(it)
	}
	if !it.Source.isZero() {
		e.source(&it.Source)
	}
	e.links(it.Links)
	e.extensions()
	e.End(tagItem)
}

func (e rss2Encoder) end() {
	e.End(tagChannel)
	e.End(tagRSS)
}

// isMailbox reports whether RSS 2.0's own element can name these people.
// It holds one person, who must have an address.
func isMailbox(people []Person) bool {
	return len(people) == 1 && people[0].Email != "" && people[0].Name != people[0].Email
}

func (e rss2Encoder) authors(t *xmlw.Tag, people []Person) {
	switch {
	case len(people) == 0:
	case e.replaced(dcCreator), e.replaced(t): // the two must not stand together
	case isMailbox(people):
		e.mailbox(t, &people[0])
	default:
		e.creators(people)
	}
}

// mailbox writes a person as "ann@example.com (Ann)".
func (e rss2Encoder) mailbox(t *xmlw.Tag, p *Person) {
	if e.start(t) {
		b := append(xmlw.Numeric.Append(e.Content(), p.Email), " ("...)
		e.EndWith(t, append(xmlw.Numeric.Append(b, p.Name), ')'))
	}
}

func (e rss2Encoder) categories(categories []Category) {
	for i := range categories {
		if e.start(tagCategory) {
			e.Attr(attrDomain, categories[i].Scheme)
			e.EndText(tagCategory, categories[i].Term, xmlw.Numeric)
		}
	}
}

// enclosures writes the first as the enclosure, of which an item may have
// one, and the rest as Media RSS.
func (e rss2Encoder) enclosures(files []Enclosure) {
	for i, file := range files {
		switch {
		case i == 0 && e.start(tagEnclosure):
			e.URLAttr(tagURL, file.URL)
			e.numberAttr(attrLength, file.Size)
			e.Attr(attrType, file.Type)
			e.End(tagEnclosure)
		case i > 0 && !e.hasKey(mediaContent, file.URL):
			e.Start(mediaContent)
			e.URLAttr(tagURL, file.URL)
			e.Attr(attrType, file.Type)
			e.positiveAttr(attrFileSize, file.Size)
			e.positiveAttr(attrDuration, seconds(file.Duration))
			if file.Title != "" {
				e.Leaf(mediaTitle, file.Title, xmlw.Numeric)
			}
			e.End(mediaContent)
		}
	}
}

// image writes an item's picture twice, since readers look for a thumbnail
// and newsletter tools for media:content.
func (e rss2Encoder) image(it *Item) {
	isWritten := e.hasKey(mediaContent, it.Image) ||
		slices.IndexFunc(it.Enclosures, func(file Enclosure) bool { return file.URL == it.Image }) > 0
	// Some podcast apps would list it as a second file of the episode.
	if !isWritten && !e.isPodcast && !e.replaced(mediaThumbnail) {
		e.Start(mediaContent)
		e.URLAttr(tagURL, it.Image)
		if t := mediaTypeOf(it.Image); strings.HasPrefix(t, "image/") {
			e.Attr(attrType, t)
		}
		e.Attr(attrMedium, "image")
		e.End(mediaContent)
	}
	e.thumbnail(it.Image)
}

func (e rss2Encoder) source(s *Source) {
	url := cmp.Or(s.Self, s.Link)
	if url == "" {
		e.dcSource(s)
	} else if e.start(tagSource) {
		e.URLAttr(tagURL, url)
		e.EndText(tagSource, cmp.Or(s.Title, url), xmlw.Numeric)
	}
}
