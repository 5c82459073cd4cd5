package feedread

import (
	"cmp"
	"maps"

	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
)

// readStylesheet reads a processing instruction, if it names a stylesheet.
// A channel keeps the first that can be written again, and the rest are reported.
func (r *reader) readStylesheet(target, text string, line int) {
	if target != "xml-stylesheet" {
		return
	}
	url := stylesheetURL(text)
	r.Channel.Stylesheet = cmp.Or(r.Channel.Stylesheet, url)
	if url == "" || url != r.Channel.Stylesheet {
		r.notKept(line, "", "instruction", target)
	}
}

// stylesheetURL returns the URL in the text of an instruction, or "" if
// Channel.Stylesheet would mean something else by it.
func stylesheetURL(text string) string {
	attrs := map[string]string{}
	// The text is read as HTML's attributes are, since a bare "&" is common here.
	for tag := range htmlscan.Tokens("<s " + text[:min(len(text), maxProlog)] + ">") {
		maps.Insert(attrs, tag.Attrs())
	}
	url, kind := uri.Trim(attrs["href"]), attrs["type"]
	isCSS := kind == "" || mediatype.Same(kind, "text/css") // XSLT has several types
	keepsType := isCSS == (mediatype.OfStylesheet(url) == "text/css")
	if !keepsType || attrs["alternate"] == "yes" || uri.IsScript(url) {
		return ""
	}
	return url
}
