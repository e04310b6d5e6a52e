// Package printable sanitises untrusted text for display. It removes the control characters that could drive a
// terminal, and the bidirectional overrides that could reorder the text around it.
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
