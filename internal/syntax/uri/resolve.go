package uri

import (
	"bytes"
	"cmp"
	"strings"
)

// Resolve returns ref as a valid absolute URL, which is ref itself if it is
// one. A relative ref is resolved against base, which must be valid and have
// a host. Resolve returns "" if ref is blank or beyond repair, or is relative
// and base is empty.
func Resolve(base, ref string) string {
	if ref == "" || IsPlain(ref) {
		return ref
	}
	if url := AppendResolved(make([]byte, 0, 1024), base, ref); string(url) != ref {
		return string(url)
	}
	return ref
}

// AppendResolved appends what Resolve returns.
func AppendResolved(b []byte, base, ref string) []byte {
	head, tail, ok := join(base, ref)
	if !ok {
		return append(b, resolveAny(base, ref)...)
	}
	path, fragment, hasFragment := strings.Cut(tail, "#")
	b = appendEscaped(append(b, head...), path, inPath)
	if hasFragment {
		b = appendEscaped(append(b, '#'), fragment, inPath)
	}
	return b
}

// join is the short cut for the commonest references. It returns the resolved
// URL in two pieces, of which only the second may need escapes. It saves a tenth
// to a fifth of the work on headlines whose links are relative or not in ASCII.
func join(base, ref string) (head, tail string, ok bool) {
	if ref == "" || Trim(ref) != ref {
		return "", "", false
	}
	if n := originLen(ref); n > 0 {
		return ref[:n], ref[n:], true
	}
	return PrefixesOf(base).join(ref)
}

// Prefixes are the starts of a base URL that relative references keep.
// They are empty if the base is of a kind that has no short cut.
type Prefixes struct {
	origin string // the scheme and host
	dir    string // and the path, up to its last slash
}

// PrefixesOf takes a valid base URL apart, for resolving many references.
func PrefixesOf(base string) Prefixes {
	n := originLen(base)
	dir, _ := cutAt(base, '#')
	dir, _ = cutAt(dir, '?')
	dir = dir[:strings.LastIndexByte(dir, '/')+1]
	switch {
	case n == 0 || !isAll(base[:n], inHTML):
		return Prefixes{}
	case len(dir) <= n || hasDots(dir) || !isAll(dir[n:], inHTML):
		return Prefixes{origin: base[:n]}
	}
	return Prefixes{base[:n], dir}
}

// Join resolves the commonest kinds of relative reference, and reports whether
// ref is one. Both ref and the result are spelt as in an HTML attribute.
// The result is head followed by tail, which is the end of ref.
func (p Prefixes) Join(ref string) (head, tail string, ok bool) {
	head, tail, ok = p.join(ref)
	return head, tail, ok && (isAll(tail, inHTML) || isEscapedHTML(tail))
}

// isEscapedHTML reports whether s is fit for an HTML attribute, given that "&amp;" is.
func isEscapedHTML(s string) bool {
	for {
		before, rest := cutAt(s, '&')
		after, isEscape := strings.CutPrefix(rest, "&amp;")
		if ok := isAll(before, inHTML); !ok || !isEscape {
			return ok && rest == ""
		}
		s = after
	}
}

// join is like Join, but leaves it to the caller to escape the tail.
func (p Prefixes) join(ref string) (head, tail string, ok bool) {
	if ref == "" || ref[0] == '?' || ref[0] == '#' || strings.HasPrefix(ref, "//") {
		return "", "", false
	}
	if ref[0] == '/' {
		return p.origin, ref, p.origin != "" && !hasDots(ref)
	}
	if p.dir == "" || strings.IndexByte(ref, ':') >= 0 {
		return "", "", false
	}
	dir := p.dir
	for ref = strings.TrimPrefix(ref, "./"); strings.HasPrefix(ref, "../"); ref = ref[len("../"):] {
		dir = dir[:max(len(p.origin), strings.LastIndexByte(dir[:len(dir)-1], '/'))+1]
	}
	return dir, ref, !strings.HasPrefix(ref, ".") && !hasDots(ref)
}

// hasDots reports whether path may have a segment "." or ".." after a slash.
func hasDots(path string) bool { return strings.Contains(path, "/.") }

// withTwoSlashes returns a web URL with two slashes before its host.
// Browsers take any number for two.
func withTwoSlashes(s string) string {
	if !IsWeb(s) || HasHost(s) {
		return s
	}
	name := Scheme(s)
	return name + "://" + strings.TrimLeft(s[len(name)+1:], `/\`)
}

// resolveAny is Resolve with no short cuts.
func resolveAny(base, ref string) string {
	s := withTwoSlashes(Trim(ref))
	if s == "" {
		return ""
	}
	given := split(s)
	p, ok := given.repair()
	switch {
	case !ok, p.scheme == "" && (base == "" || p.authority == "//"):
		return ""
	case p.scheme == "":
		p = p.against(split(base))
	case len(s) == len(p.scheme), p.authority == "//" && IsWeb(s):
		return ""
	case p == given:
		return s // without a copy
	}
	return p.String()
}

func (p parts) String() string { return p.scheme + p.authority + p.path + p.query + p.fragment }

// against resolves the relative reference p by RFC 3986, section 5.2.
func (p parts) against(base parts) parts {
	p.scheme = base.scheme
	if p.authority == "" {
		p.authority = base.authority
		switch {
		case p.path == "":
			p.path = base.path
			p.query = cmp.Or(p.query, base.query)
		case p.path[0] != '/':
			dir := base.path[:strings.LastIndexByte(base.path, '/')+1]
			p.path = cmp.Or(dir, "/") + p.path
		}
	}
	p.path = removeDots(p.path)
	return p
}

// removeDots applies the segments "." and ".." of an absolute path.
// Unlike path.Clean it keeps empty segments and a final slash.
func removeDots(path string) string {
	if !hasDots(path) {
		return path
	}
	b := make([]byte, 0, 128)
	last := ""
	for last = range strings.SplitSeq(path[1:], "/") {
		switch last {
		case ".":
		case "..":
			b = b[:max(0, bytes.LastIndexByte(b, '/'))]
		default:
			b = append(append(b, '/'), last...)
		}
	}
	if last == "." || last == ".." {
		b = append(b, '/')
	}
	return string(b)
}
