package htmlscan

// Edits are changes to a piece of HTML, in the order of their places.
type Edits []edit

// An edit replaces the bytes from start to end with text.
type edit struct {
	start, end int
	text       string
}

// Append appends s, edited.
func (list Edits) Append(b []byte, s string) []byte {
	done := 0
	for _, e := range list {
		b, done = append(append(b, s[done:e.start]...), e.text...), e.end
	}
	return append(b, s[done:]...)
}

// Apply returns s, edited.
func (list Edits) Apply(s string) string {
	if len(list) == 0 {
		return s
	}
	return string(list.Append(make([]byte, 0, 8<<10), s)) // most posts fit on the stack
}
