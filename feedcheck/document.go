package feedcheck

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/causes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/ns"
	"github.com/feed/feed/internal/schema"
	"github.com/feed/feed/internal/xmltree"
	"github.com/feed/feed/podcast"
)

// maxAlike is how many problems of one code are listed. It is enough for a
// fault in every item of a large archive, and bounds the memory of a report.
const maxAlike = 5000

// A document is what the checks see of an XML document's markup, while it is being read.
type document struct {
	problems []feed.Problem
	isEntry  bool // it is a lone Atom entry
	hasDTD   bool // it refers to a DTD, which may declare entities
}

// checkDocument reads a document with p and checks it. It also returns the
// feed, with typed podcast extensions, or nil if the document is not a feed.
func checkDocument(r io.Reader, p feedread.Parser, now time.Time) (*Report, *feedread.Result) {
	p.MaxAlike = maxAlike
	var d document
	tap := &xmltree.Tap{Reader: r, Visit: d.visit}
	res, err := p.Parse(tap)
	if kind, ok := errors.AsType[*feedread.KindError](err); ok && kind.Got == feedread.KindOPML {
		tap.Reader = strings.NewReader(tap.Data)
		list, err := p.ParseOPML(tap)
		if err != nil {
			return unreadable(err), nil
		}
		return d.checkOPML(list), nil
	}
	if err != nil {
		return unreadable(err), nil
	}
	return d.checkFeed(res, now), res
}

var (
	xmlVersion = regexp.MustCompile(`^<\?xml\s+version\s*=\s*["']([^"']*)`)
	doctype    = regexp.MustCompile(`^<!DOCTYPE\s+\S+\s+(?:PUBLIC|SYSTEM)\s[^>\[]*`)
)

func (d *document) visit(src string, root *xmltree.Node) {
	d.problems, d.isEntry = schema.Check(root, maxAlike), strings.EqualFold(root.Local, "entry")
	warn := func(code string, line int, message string) {
		d.problems = append(d.problems, feed.Problem{Severity: feed.Warning, Code: code, Line: line, Message: message})
	}
	head := src[:min(len(src), 4<<10)]
	if m := xmlVersion.FindStringSubmatch(head); m != nil && m[1] != "1.0" {
		warn("xml-version", 1, `the XML version is not 1.0, so many readers refuse the document; write version="1.0"`)
	}
	at := strings.Index(head, "<!DOCTYPE")
	line := 1 + strings.Count(head[:max(at, 0)], "\n")
	if at < 0 || line > root.Line {
		return
	}
	dtd := doctype.FindString(head[at:])
	d.hasDTD = dtd != ""
	if strings.Contains(dtd, "my.netscape.com") || strings.Contains(dtd, "RSS 0.91") && root.Attr("version") != "0.91" {
		warn("bad-doctype", line, "the DOCTYPE names a DTD that is gone or is for another version, "+
			"so readers that load it fail; remove the DOCTYPE")
	}
}

// ownProblems returns the problems of the reader that a publisher needs.
func (d *document) ownProblems(read []feed.Problem) []feed.Problem {
	for i, p := range read {
		if p.Code == "html-entity" && d.hasDTD { // well-formed, and only readers that skip the DTD mind
			read[i].Severity = feed.Warning
		}
	}
	return slices.DeleteFunc(read, func(p feed.Problem) bool {
		switch p.Code {
		case "not-kept", "more-source", "other-content": // about a copy, and not the document
			return true
		case "undefined-element", "bad-element", "bad-image", "bad-period", "stray-text", "letter-case":
			return p.Severity == feed.Warning // the tables say more exactly what and where
		}
		return false
	})
}

func (d *document) checkOPML(list *feedread.OPMLResult) *Report {
	read := d.ownProblems(list.Problems)
	problems := append(read, causes.Unexplained(d.problems, read)...)
	slices.SortStableFunc(problems, func(a, b feed.Problem) int { return a.Line - b.Line })
	return &Report{Version: list.Version, Items: countFeeds(list.OPML.Outlines), Problems: problems}
}

func countFeeds(outlines []feed.Outline) (n int) {
	for _, o := range outlines {
		if o.XMLURL != "" {
			n++
		}
		n += countFeeds(o.Children)
	}
	return n
}

func (d *document) checkFeed(res *feedread.Result, now time.Time) *Report {
	c := res.Channel
	report := &Report{Version: res.Version, Items: len(c.Items), Podcast: isPodcast(c)}
	decode(c, report.Podcast)
	found := advise(c, c.Check(res.Format), res.Format)
	found = append(found, checkDates(c, res.Format, now)...)
	if len(c.Items) == 0 && !slices.ContainsFunc(found, func(p feed.Problem) bool { return p.Path == "Items" }) {
		found = append(found, feed.Problem{
			Severity: feed.Warning, Code: "no-items", Path: "Items",
			Message: "the feed has no items, so subscribers have nothing to read; check the query that fills it",
		})
	}
	res.Problems = d.ownProblems(res.Problems)
	if d.isEntry { // there is no feed to lack a title
		ofChannel := func(p feed.Problem) bool {
			item, field := fieldpath.Split(p.Path)
			return item < 0 && field != ""
		}
		res.Problems, found = slices.DeleteFunc(res.Problems, ofChannel), slices.DeleteFunc(found, ofChannel)
	}
	res.Problems = append(res.Problems, causes.Unexplained(d.problems, res.Problems, found)...)
	report.Problems = causes.Combine(res, found)
	return report
}

// isPodcast reports whether a feed is meant for podcast directories. Blog
// platforms add iTunes tags to every feed, and blogs enclose a recording now
// and then, so it takes both the tags and mostly episodes.
func isPodcast(c *feed.Channel) bool {
	tags, category, episodes := 0, false, 0
	for _, x := range c.Extensions {
		if el, ok := x.(feed.Element); ok && el.Space.URI == ns.ITunes.URI {
			tags++
			category = category || el.Name == "category"
		}
	}
	for _, it := range c.Items {
		if slices.ContainsFunc(it.Enclosures, isRecording) {
			episodes++
		}
	}
	// A directory's category shows the intent even before there is an episode.
	return tags > 0 && episodes > 0 && 2*episodes >= len(c.Items) || category && tags > 1
}

func isRecording(e feed.Enclosure) bool { return !strings.HasPrefix(strings.ToLower(e.Type), "image/") }

// decode prepares c's extensions for Check. A podcast's become typed, so that
// the rules of directories apply. Those that the tables have dealt with are
// removed, unless they stand in for a field.
func decode(c *feed.Channel, isPodcast bool) {
	isChecked := func(x feed.Extension) bool {
		el, ok := x.(feed.Element)
		switch el.Space.URI {
		case ns.Atom.URI, ns.Atom03.URI:
			return false
		case ns.ITunes.URI, ns.Podcast.URI:
			return !isPodcast
		}
		return ok
	}
	c.Extensions = slices.DeleteFunc(c.Extensions, isChecked)
	if isPodcast {
		c.Extensions = podcast.DecodeShow(c.Extensions)
	}
	for i := range c.Items {
		it := &c.Items[i]
		it.Extensions = slices.DeleteFunc(it.Extensions, isChecked)
		if isPodcast {
			it.Extensions = podcast.DecodeEpisode(it.Extensions)
		}
	}
}
