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
	if isAll(ref, inPath) && base != "" && !strings.Contains(ref, ":") && !strings.HasPrefix(ref, "//") {
		var p parts // a path and a query, which need no repair
		p.path, p.query = cutAt(ref, '?')
		return p.against(split(base)).String()
	}
	s := Trim(ref)
	if s == "" {
		return ""
	}
	if name := Scheme(s); IsWeb(s) && !HasHost(s) {
		// Browsers take any number of slashes for two.
		s = name + "://" + strings.TrimLeft(s[len(name)+1:], `/\`)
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
		return s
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
	if !strings.Contains(path, "/.") {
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
