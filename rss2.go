package feed

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/mediatype"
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
	isITunes := func(n xmlw.Node) bool { return n.Space.URI == ns.ITunes.URI }
	e.isPodcast = slices.ContainsFunc(x.XML, isITunes)
	e.Attr(attrVersion, "2.0")
	e.Start(tagChannel)
	e.prose(tagTitle, h.Title)
	e.url(tagLink, h.Link)
	e.description(h.Description.s)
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
	hasText := !it.Summary.IsZero() || !it.Content.IsZero() // a list of headlines has none
	if hasText {
		e.base(it.Link, it.Summary, it.Content)
	}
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
	if hasText {
		e.texts(it, urls)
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

// texts writes an item's summary and content. Whichever comes first is the description.
func (e rss2Encoder) texts(it *Item, urls htmlscan.Edits) {
	if it.Summary.IsZero() {
		e.html(tagDescription, it.Content, urls)
		if looksPlain(it.Content) {
			e.html(contentEncoded, it.Content, nil)
		}
		return
	}
	e.html(tagDescription, it.Summary, nil)
	if e.isPodcast && it.Content.IsZero() && looksPlain(it.Summary) {
		e.html(contentEncoded, it.Summary, nil)
	} else {
		e.html(contentEncoded, it.Content, urls)
	}
}

// looksPlain reports whether t, as HTML, has references but no tag. gPodder takes
// such a description for plain text and shows "Q&amp;A", unless there is content too.
func looksPlain(t Text) bool {
	if t.html {
		return !t.hasTags() && strings.Contains(t.s, "&")
	}
	// Three searches are much quicker than one ContainsAny.
	isEscaped := chars.Has(t.s, '&') || chars.Has(t.s, '<') || chars.Has(t.s, '>')
	return isEscaped && !chars.Has(t.s, '\n')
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

// enclosures writes the main file as the enclosure, of which an item may have
// one, and the others as Media RSS.
func (e rss2Encoder) enclosures(files []Enclosure) {
	if len(files) == 0 {
		return
	}
	if file := &files[mainEnclosure(files)]; e.start(tagEnclosure) {
		e.URLAttr(tagURL, file.URL)
		e.numberAttr(attrLength, file.Size)
		e.Attr(attrType, file.Type)
		e.End(tagEnclosure)
	}
	for _, file := range mediaFiles(files) {
		if e.hasKey(mediaContent, file.URL) {
			continue
		}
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

// mediaFiles returns the files that RSS 2.0 has as Media RSS. They include the
// main one if it is not the first, or else its place in the list would be lost.
func mediaFiles(files []Enclosure) []Enclosure {
	if len(files) > 0 && mainEnclosure(files) == 0 {
		return files[1:]
	}
	return files
}

// image writes an item's picture twice, since readers look for a thumbnail
// and newsletter tools for media:content.
func (e rss2Encoder) image(it *Item) {
	isImage := func(file Enclosure) bool { return file.URL == it.Image }
	isWritten := e.hasKey(mediaContent, it.Image) ||
		slices.ContainsFunc(mediaFiles(it.Enclosures), isImage)
	// Some podcast apps would list it as a second file of the episode.
	if !isWritten && !e.isPodcast && !e.replaced(mediaThumbnail) {
		e.Start(mediaContent)
		e.URLAttr(tagURL, it.Image)
		if t := mediatype.OfURL(it.Image); mediatype.IsImage(t) {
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
