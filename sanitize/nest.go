package sanitize

import "slices"

// Elements are nested only in ways that an HTML parser leaves as they are. That
// rules out markup that changes its meaning when it is parsed again (mutation XSS).

// maxDepth is the depth of nesting past which tags are left out. It bounds the
// work for each tag, and stays well below the depth at which browsers give up.
const maxDepth = 100

type openElement struct {
	element
	start int // where its start tag is in the output
}

// open writes a start tag, and before it the tags that put it in a valid place.
// It returns false if the element would be too deep.
func (w *writer) open(e element, attrs []byte) bool {
	if e.is(block) {
		isForeign := func(open openElement) bool { return open.is(foreign) }
		w.closeFrom(slices.IndexFunc(w.stack, isForeign))
	}
	if w.top().is(leaf) {
		w.closeFrom(len(w.stack) - 1)
	}
	if e.parent != "" {
		if !w.enter(e.parent) {
			return false
		}
	} else {
		w.makeRoom(e)
		if len(w.stack) >= maxDepth && !e.is(void) {
			return false
		}
	}
	if e.is(heading) {
		w.label = ""
	}
	if !e.is(void) {
		w.stack = append(w.stack, openElement{e, len(w.out)})
	}
	w.out = append(append(w.out, '<'), e.tag()...)
	w.out = append(append(w.out, attrs...), '>')
	return true
}

// enter makes the current element one that has the given role, by closing the
// elements inside the nearest one or else by opening one.
func (w *writer) enter(role string) bool {
	i := w.find(func(open element) bool { return open.role() == role })
	if i < 0 {
		return w.open(lookup(role), nil)
	}
	if role == "dl" && i+1 < len(w.stack) && w.stack[i+1].name == "div" { // it may group its terms
		i++
	}
	w.closeFrom(i + 1)
	return true
}

// makeRoom leaves the elements that cannot hold e.
func (w *writer) makeRoom(e element) {
	if w.top().is(grid) {
		w.open(lookup("td"), nil)
	}
	if e.is(block) {
		w.closeFrom(w.findName("p"))
	}
	if e.name == "a" {
		w.closeFrom(w.findName("a"))
	}
	if e.is(heading) && w.top().is(heading) {
		w.closeFrom(len(w.stack) - 1)
	}
}

// closeFrom closes the open element at index i and those inside it. It does
// nothing if i is negative.
func (w *writer) closeFrom(i int) {
	for i >= 0 && len(w.stack) > i {
		e := w.stack[len(w.stack)-1]
		w.stack = w.stack[:len(w.stack)-1]
		if e.is(removable) {
			if !w.isKept(e) {
				w.out, w.afterMath, w.placeholder = w.out[:e.start], false, span{}
				continue
			}
			for j := range w.stack { // so that its content is not read again for each of them
				w.stack[j].kind &^= e.kind & removable
			}
		}
		if e.is(heading) {
			w.endHeading(e)
		}
		w.out = append(append(append(w.out, "</"...), e.tag()...), '>')
		w.afterMath = (w.afterMath || e.name == "math") && !e.is(block)
	}
}

// find returns the index of the innermost open element that matches, or -1. It
// does not look beyond a barrier.
func (w *writer) find(match func(element) bool) int {
	for i := len(w.stack) - 1; i >= 0; i-- {
		if match(w.stack[i].element) {
			return i
		}
		if w.stack[i].is(barrier) {
			break
		}
	}
	return -1
}

func (w *writer) findName(name string) int {
	return w.find(func(open element) bool { return open.name == name })
}

func (w *writer) findKind(k kind) int {
	return w.find(func(open element) bool { return open.is(k) })
}

// top returns the kind of the current element, or 0 outside all elements.
func (w *writer) top() kind {
	if len(w.stack) == 0 {
		return 0
	}
	return w.stack[len(w.stack)-1].kind
}
