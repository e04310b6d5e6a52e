// Package typeset turns strings into placed glyphs, and glyphs into coverage. It has no GPU in it.
//
// A paragraph is split into runs of one script and one bidirectional level (UAX #9). HarfBuzz shapes each with
// the first face, and what that lacks with the next. Lines break where UAX #14 allows, are shaped again
// by themselves, and have their runs put in visual order.
//
// Nothing is hinted, so a layout is measured in ems and serves every size. Any goroutine may call anything.
package typeset
