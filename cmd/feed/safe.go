package main

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// This file keeps two things out of the output: characters that a terminal
// would obey, and passwords.

func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// printable returns s as one line, with no control characters or passwords.
func printable(s string) string {
	s = strings.Map(func(r rune) rune {
		if isControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, s)
	return hidePasswords(strings.Join(strings.Fields(s), " "))
}

// How each syntax spells a character by its number.
const (
	jsonEscape = `\u%04x`
	xmlEscape  = `&#x%X;`
)

// escapeControls spells the control characters of a document by number, but
// for the line breaks and tabs that lay it out.
func escapeControls(document, escape string) string {
	var b strings.Builder
	b.Grow(len(document))
	for _, r := range document {
		if isControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&b, escape, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

var (
	anyPassword = regexp.MustCompile(`://[^\s/?#"<>\\:]*:[^\s/?#"<>\\]*@`)

	// What was typed need not be a valid address, so its password may hold anything.
	typedPassword = regexp.MustCompile(`(?s)^(.*?://)?[^/:]*:.*@`)
)

// hidePasswords removes the user and password from each address in s.
func hidePasswords(s string) string {
	if !strings.Contains(s, "@") {
		return s
	}
	return anyPassword.ReplaceAllLiteralString(s, "://")
}

// hidePasswordOf removes from a document the user and password that an
// address has. Any other is the author's own text, or a part of an item's ID.
func hidePasswordOf(address, document string) string {
	typed := anyPassword.FindString(address)
	if typed == "" {
		return document
	}
	decoded := func(s string) string {
		plain, err := url.PathUnescape(html.UnescapeString(s))
		if err != nil {
			return html.UnescapeString(s)
		}
		return plain
	}
	return anyPassword.ReplaceAllStringFunc(document, func(found string) string {
		if decoded(found) == decoded(typed) {
			return "://"
		}
		return found
	})
}

// typedName returns an argument as a message may quote it.
func typedName(arg string) string { return typedPassword.ReplaceAllString(arg, "$1") }

// addressName returns an address without its password, and without its
// query, which often holds a token.
func addressName(address string) string {
	if u, err := url.Parse(address); err != nil || u.Host == "" {
		address = typedName(address)
	}
	address, _, _ = strings.Cut(hidePasswords(address), "?")
	return address
}
