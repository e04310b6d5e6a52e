package typeset

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/language"
)

// run is characters of one script and one bidirectional level. A tab is a run by itself.
type run struct {
	start, end int
	level      int8
	script     language.Script
}

func (r run) rightToLeft() bool { return r.level%2 == 1 }

// itemise splits a paragraph into runs. Its direction is that of its first letter.
func itemise(text []rune) (runs []run, rightToLeft bool) {
	// A tab takes the paragraph's level, and so one at the end tells it.
	var paragraph bidi.Paragraph
	resolved := paragraph.Segment(append(slices.Clip(text), '\t'), bidi.Neutral)
	// The library's own runs join neighbours of one direction, such as a number within Arabic and the English
	// after it, which then cannot be ordered. It has each character's level, but does not export that.
	levels := reflect.ValueOf(resolved).FieldByName("levels")

	// Spaces, digits and marks go with the script before them, or else the first.
	script := language.Common
	if first := slices.IndexFunc(text, func(char rune) bool { return language.LookupScript(char).Strong() }); first >= 0 {
		script = language.LookupScript(text[first])
	}
	for i, char := range text {
		if own := language.LookupScript(char); own.Strong() {
			script = own
		}
		level, last := int8(levels.Index(i).Int()), len(runs)-1
		if last >= 0 && runs[last].level == level && runs[last].script == script && char != '\t' && text[i-1] != '\t' {
			runs[last].end++
		} else {
			runs = append(runs, run{i, i + 1, level, script})
		}
	}
	return runs, levels.Index(len(text)).Int()%2 == 1
}

// reorder puts a line's pieces in visual order, by rule L2 of UAX #9.
func reorder(pieces []piece) {
	var highest int8
	for _, p := range pieces {
		highest = max(highest, p.level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(pieces); start++ {
			end := start
			for end < len(pieces) && pieces[end].level >= level {
				end++
			}
			slices.Reverse(pieces[start:end])
			start = end
		}
	}
}
