package feed

import (
	"fmt"
	"strconv"
)

// A Problem is something about a feed that its publisher should know.
type Problem struct {
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`           // the kind, for programs: "relative-url"
	Path     string   `json:"path,omitempty"` // the field: "Items[3].Title"
	Message  string   `json:"message"`        // the cause, its effect and the mend, for people
	Line     int      `json:"line,omitempty"` // in a document that was read; otherwise zero
}

// String returns the problem on one line.
func (p Problem) String() string {
	s := p.Severity.String() + ": "
	if p.Line > 0 {
		s += "line " + strconv.Itoa(p.Line) + ": "
	}
	if p.Path != "" {
		s += p.Path + ": "
	}
	return s + p.Message
}

// Severity says how much a [Problem] matters.
type Severity int

// The severities, from least to most.
const (
	Info    Severity = iota // the format cannot carry it
	Warning                 // it was repaired, or is doubtful
	Error                   // readers will refuse it
)

// String returns "info", "warning" or "error".
func (s Severity) String() string {
	switch s {
	case Info:
		return "info"
	case Warning:
		return "warning"
	case Error:
		return "error"
	}
	return "Severity(" + strconv.Itoa(int(s)) + ")"
}

// MarshalText implements [encoding.TextMarshaler].
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Severity) UnmarshalText(text []byte) error {
	for v := Info; v <= Error; v++ {
		if v.String() == string(text) {
			*s = v
			return nil
		}
	}
	return fmt.Errorf("feed: unknown severity %q: want info, warning or error", text)
}
