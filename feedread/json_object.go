package feedread

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/jsontree"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
)

// An object hands out the members of a JSON object, and knows which are left.
// A member that has been taken has no Kind.
type object struct {
	*reader
	line    int
	members []jsontree.Value
}

func (r *reader) object(v jsontree.Value) *object { return &object{r, v.Line, v.Children} }

func (o *object) has(name string) bool {
	return slices.ContainsFunc(o.members, func(m jsontree.Value) bool { return m.Name == name })
}

func isLeft(m jsontree.Value) bool { return m.Kind != 0 && m.Kind != jsontree.Null }

// take returns a member, which has no Kind if it is absent or null.
func (o *object) take(name string) (v jsontree.Value) {
	for i := range o.members {
		m := &o.members[i]
		if m.Kind == 0 || len(m.Name) != len(name) || !strings.EqualFold(m.Name, name) {
			continue
		}
		if m.Name != name {
			o.warn(codes.LetterCase, m.Line, "", wrongCase, m.Name, name)
		}
		if v.Kind != 0 {
			o.warn(codes.RepeatedElement, m.Line, "", repeated, name)
		} else if m.Kind != jsontree.Null {
			v = *m
		}
		m.Kind = 0
	}
	return v
}

// putBack returns a member that was taken, so that it is kept under the given name.
func (o *object) putBack(name string, v jsontree.Value) {
	i := slices.IndexFunc(o.members, func(m jsontree.Value) bool { return m.Name == v.Name })
	v.Name = name
	o.members[i] = v
}

func (o *object) wrongType(v jsontree.Value, field, want, outcome string) {
	o.warn(codes.WrongType, v.Line, field,
		"%q is not "+want+", and some readers refuse the feed for that; "+
			"it is "+outcome+"; make it one",
		cmp.Or(v.Name, v.Source))
}

// scalar returns the text of what should be a string.
func (o *object) scalar(v jsontree.Value, field string) string {
	switch v.Kind {
	case 0, jsontree.String:
	case jsontree.Number:
		o.wrongType(v, field, "a string", "read as one")
	default:
		o.wrongType(v, field, "a string", "left out")
		return ""
	}
	return v.Text
}

func (o *object) string(name, field string) string { return o.scalar(o.take(name), field) }

func (o *object) url(name, field string) string {
	v := o.take(name)
	return o.address(v.Line, field, o.scalar(v, field), "")
}

// makeAbsolute resolves a member that is kept, if it is a relative URL.
func (o *object) makeAbsolute(v *jsontree.Value, field string) {
	if v.Kind == jsontree.String && v.Text != "" && uri.Scheme(v.Text) == "" {
		v.Text, v.Source = o.address(v.Line, field, v.Text, ""), ""
	}
}

// list returns the elements of what should be an array.
func (o *object) list(v jsontree.Value, field string) []jsontree.Value {
	if v.Kind == jsontree.Array || v.Kind == 0 {
		return v.Children
	}
	o.wrongType(v, field, "an array", "read as an array of one")
	return []jsontree.Value{v}
}

// objects returns the elements of what should be an array of objects.
func (o *object) objects(v jsontree.Value, field string) []jsontree.Value {
	return slices.DeleteFunc(o.list(v, field), func(e jsontree.Value) bool {
		if e.Kind != jsontree.Object {
			o.wrongType(e, field, "an object", "left out")
		}
		return e.Kind != jsontree.Object
	})
}

// lostMembers reports the members that are left, in an object that is not kept.
func (o *object) lostMembers(field string) {
	for _, m := range o.members {
		if isLeft(m) {
			o.notKept(m.Line, field, "member", m.Name)
		}
	}
}

// rest returns the members that are left as extensions. Each one that is not
// among the given standard names gets a name that is valid for an extension.
func (o *object) rest(standard ...string) (list []feed.Extension) {
	var seen stringSet
	for _, m := range o.members {
		if m.Kind == 0 || m.Cut || !o.expand(keptCost) {
			continue
		}
		name := m.Name
		if !slices.Contains(standard, name) {
			name = extensionName(name)
		}
		if name != m.Name {
			o.warn(codes.UndefinedMember, m.Line, "",
				"JSON Feed defines no %q here, so readers ignore it; "+
					"it is kept as %q, which is how an extension is named", m.Name, name)
		}
		if !seen.add(name) {
			o.warn(codes.RepeatedElement, m.Line, "", repeated, name)
			continue
		}
		list = append(list, feed.Member{Name: name, Value: m.AppendJSON(nil)})
	}
	return list
}

// extensionName returns name with an underscore and a letter at its start, and no punctuation.
func extensionName(name string) string {
	name = strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '-' {
			return c
		}
		return '_'
	}, strings.TrimPrefix(name, "_"))
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		name = "x" + name
	}
	return "_" + name
}
