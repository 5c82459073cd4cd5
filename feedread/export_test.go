package feedread

import "github.com/feed/feed/internal/syntax/chars"

// ParseInPlace is like Parse for a document whose memory the caller reuses.
func ParseInPlace(doc []byte) (*Result, error) { return Parser{}.parse(input{data: chars.View(doc)}) }
