package feedread

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/xmltree"
)

// This file tells of what neither a field nor an extension keeps.

func (r *reader) notKept(line int, field, what, name string) {
	r.note(feed.Info, "not-kept", line, field, "the "+what+" %q has no place in the model, so a copy of the feed lacks it", name)
}

// lostAttrs reports the attributes that no field takes, of an element that is not kept.
func (s *scope) lostAttrs(n *xmltree.Node) {
	for _, a := range n.Attrs {
		switch a.Local {
		case "about", "base", "domain", "duration", "fileSize", "href", "isPermaLink", "label", "length", "mode", "parseType",
			"rel", "resource", "scheme", "space", "src", "term", "title", "type", "uri", "url", "version":
		default:
			if a.Value != "" && (a.Local != "lang" || !strings.EqualFold(a.Value, s.language)) {
				s.notKept(n.Line, "", "attribute", a.String())
			}
		}
	}
}

// lostMembers reports the members that were not taken, of an object that is not kept.
func (o *object) lostMembers(field string) {
	for _, m := range o.members {
		if m.Kind != 0 && m.Kind != 'n' {
			o.notKept(m.Line, field, "member", m.Name)
		}
	}
}

// strayText reports the text between the children of an element that should have none.
func (r *reader) strayText(n *xmltree.Node) {
	if !n.HasText {
		return
	}
	report := func(line int, run string) {
		if words := strings.TrimSpace(run); words != "" {
			line += strings.Count(run[:strings.Index(run, words)], "\n")
			r.note(feed.Warning, "stray-text", line, "", "%q stands between elements, so validators refuse it; it is skipped; keep the server's messages out of the response", words)
		}
	}
	// What ends a document that is cut off is half a tag.
	if !n.Cut || len(n.Children) > 0 {
		report(n.Line, n.Text)
	}
	for i, c := range n.Children {
		if strings.TrimSpace(c.Tail) != "" && (!n.Cut || i < len(n.Children)-1) {
			report(c.Line+strings.Count(c.Source, "\n"), c.Tail)
		}
	}
}

// lostStylesheet reports an xml-stylesheet instruction before the root, which starts on the given line.
func (r *reader) lostStylesheet(src string, rootLine int) {
	before, _, found := strings.Cut(src[:min(len(src), 4<<10)], "<?xml-stylesheet")
	if line := 1 + strings.Count(before, "\n"); found && line <= rootLine {
		r.notKept(line, "", "instruction", "xml-stylesheet")
	}
}
