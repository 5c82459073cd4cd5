package feed

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// extensionState holds what the extensions of the current channel or item add.
type extensionState struct {
	elements []Element
	members  []Member
	explicit map[elementKey]bool // what elements and members replace

	channel  *Channel // the copy that extensions see
	everyone []itemExtender
}

// An elementKey is equal for two elements if one replaces the other.
type elementKey struct{ space, name, which string }

func (r *repairer) extendChannel() {
	for _, x := range r.channel.Extensions {
		if x, ok := x.(itemExtender); ok && r.format != JSON {
			r.ext.everyone = append(r.ext.everyone, x)
		}
	}
	if len(r.channel.Extensions) > 0 {
		r.extend(r.scope(), r.channel.Extensions)
	}
}

func (r *repairer) extendItem() {
	x := &r.ext
	x.elements, x.members, x.explicit = x.elements[:0], x.members[:0], nil
	if len(r.item.Extensions)+len(x.everyone) == 0 {
		return
	}
	s := r.scope()
	s.Item = new(r.item)
	r.extend(s, r.item.Extensions)
	for _, e := range x.everyone {
		r.addElements(slices.DeleteFunc(slices.Clone(e.ItemElements(s)), func(el Element) bool {
			return x.explicit[keyOf(el)]
		}))
	}
}

func (r *repairer) scope() Scope {
	if r.ext.channel == nil {
		r.ext.channel = new(r.channel)
	}
	return Scope{Format: r.format, Channel: r.ext.channel}
}

func (r *repairer) extend(s Scope, extensions []Extension) {
	r.ext.explicit = map[elementKey]bool{}
	types := map[string]bool{}
	for i, x := range extensions {
		if x == nil {
			continue
		}
		r.list, r.listIndex = "Extensions", i
		j, hasMembers := x.(jsonExtender)
		_, isMember := x.(Member)
		switch {
		case r.format == JSON && hasMembers:
			r.addMembers(j.Members(s))
		case r.format == JSON, isMember:
			r.notCarried("", "this extension")
		default:
			elements := x.Elements(s)
			if r.checking {
				r.noteRepeat(types, x, elements)
			}
			r.addElements(elements)
		}
		if c, ok := x.(checker); ok && r.checking {
			for _, p := range c.Check(s) {
				if r.list = ""; p.Path == "" {
					r.list = "Extensions"
				}
				p.Path = r.path(p.Path)
				r.found = append(r.found, p)
			}
		}
	}
	r.list = ""
}

// noteRepeat notes a second extension of one type that writes what the first
// did. Both are written, since only their module knows what may repeat.
func (r *repairer) noteRepeat(types map[string]bool, x Extension, elements []Element) {
	name := strings.TrimPrefix(fmt.Sprintf("%T", x), "*")
	i := slices.IndexFunc(elements, func(el Element) bool { return r.ext.explicit[keyOf(el)] })
	if i >= 0 && types[name] && name != "feed.Element" {
		r.note(Warning, "repeated", "", "it writes %s, as an earlier "+name+" does, and readers may take either; merge the two", elements[i].Name)
	}
	types[name] = true
}

func (r *repairer) addElements(elements []Element) {
	if r.ext.explicit == nil {
		r.ext.explicit = map[elementKey]bool{}
	}
	for _, el := range elements {
		switch {
		case !r.validElement(el, 0):
		case el.Space.URI == "" && r.format != RSS2:
			r.notCarried("", "an element of RSS 2.0, "+el.Name)
		default:
			r.ext.elements = append(r.ext.elements, el)
			r.markExplicit(el)
		}
	}
}

func (r *repairer) markExplicit(el Element) {
	r.ext.explicit[keyOf(el)] = true
	if el.Space.URI == nsMedia.URI { // a group stands for what it holds
		for _, child := range el.Children {
			r.markExplicit(child)
		}
	}
}

func keyOf(el Element) elementKey {
	key := elementKey{el.Space.URI, el.Name, ""}
	switch {
	case el.Name == "link" && (key.space == nsAtom.URI || key.space == nsAtom03.URI):
		key.which = linkKey(Link{Rel: el.attr("rel"), URL: el.attr("href"), Type: el.attr("type")})
		if strings.HasPrefix(key.which, "alternate ") { // there may be one in each language
			key.which += el.attr("hreflang")
		}
	case el.Name == "content" && key.space == nsMedia.URI:
		key.which = el.attr("url")
	}
	return key
}

// linkKey is equal for two links if a feed or an item should not have both.
func linkKey(l Link) string {
	switch l.Rel {
	case "", "alternate":
		return "alternate " + cmp.Or(l.Type, "text/html")
	case "self", "first", "last", "next", "previous", "current", "prev-archive", "next-archive":
		return l.Rel
	}
	return l.Rel + " " + l.URL
}

func (r *repairer) addMembers(members []Member) {
	for _, m := range members {
		key := elementKey{name: m.Name}
		switch {
		case !isMemberName(m.Name):
			r.fail("bad-extension", "", "%s cannot name a JSON member: it takes an underscore, a letter, then letters, digits, _ or -", m.Name)
		case !json.Valid(m.Value) || !utf8.Valid(m.Value):
			r.fail("bad-extension", "", "the value of the member %s is not JSON", m.Name)
		case r.ext.explicit[key]:
			r.note(Warning, "duplicate-member", "", "there is already a member %s, so this one is left out", m.Name)
		default:
			r.ext.explicit[key] = true
			r.ext.members = append(r.ext.members, m)
			if r.checking {
				r.doubtMember(m)
			}
		}
	}
}
