package main

import (
	"fmt"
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

const userAndPassword = `[^\s/?#"<>\\:]*:[^\s/?#"<>\\]*@`

var (
	anyPassword = regexp.MustCompile(`://` + userAndPassword)

	// An address that starts a value or an HTML attribute is one to follow.
	// One in running text is an author's words.
	valuePassword = regexp.MustCompile(`(?i)((?:["'>]|&quot;|&#34;|&#x22;)https?://)` + userAndPassword)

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

// hideValuePasswords is hidePasswords for a feed or a list that is being
// written. It leaves prose alone.
func hideValuePasswords(document string) string {
	if !anyPassword.MatchString(document) { // far the quicker of the two
		return document
	}
	return valuePassword.ReplaceAllString(document, "$1")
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
