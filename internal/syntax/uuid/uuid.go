// Package uuid makes name-based UUIDs, version 5 of RFC 9562.
package uuid

import (
	"crypto/sha1"
	"encoding/hex"
)

// A UUID is a 128-bit identifier.
type UUID [16]byte

// URL is the standard namespace for names that are URLs.
var URL = UUID{0x6b, 0xa7, 0xb8, 0x11, 0x9d, 0xad, 0x11, 0xd1, 0x80, 0xb4, 0x00, 0xc0, 0x4f, 0xd4, 0x30, 0xc8}

// New returns the UUID of a name in a namespace. A name in several parts is
// joined by NUL bytes.
func New(space UUID, name ...string) UUID {
	b := append(make([]byte, 0, 256), space[:]...)
	for i, part := range name {
		if i > 0 {
			b = append(b, 0)
		}
		b = append(b, part...)
	}
	sum := sha1.Sum(b)
	u := UUID(sum[:16])
	u[6] = u[6]&0x0f | 0x50
	u[8] = u[8]&0x3f | 0x80
	return u
}

// Append appends u in its usual form, with hyphens.
func (u UUID) Append(b []byte) []byte {
	b = append(hex.AppendEncode(b, u[:4]), '-')
	b = append(hex.AppendEncode(b, u[4:6]), '-')
	b = append(hex.AppendEncode(b, u[6:8]), '-')
	b = append(hex.AppendEncode(b, u[8:10]), '-')
	return hex.AppendEncode(b, u[10:])
}

// String returns u in its usual form.
func (u UUID) String() string { return string(u.Append(make([]byte, 0, 36))) }

// URN returns u as an IRI.
func (u UUID) URN() string { return "urn:uuid:" + u.String() }
