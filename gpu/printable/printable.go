// Package printable keeps text that came from a file from steering a terminal, or from reordering
// the words around it.
package printable

import (
	"strings"
	"unicode"
)

// Name drops control characters, line breaks and the marks that override the direction of writing.
// Bytes that are not UTF-8 become U+FFFD.
func Name(name string) string { return strings.Map(visible, name) }

// Message is like [Name], but keeps line feeds and tabs, which lay a message out.
func Message(message string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return visible(r)
	}, message)
}

func visible(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
		return -1
	}
	return r
}
