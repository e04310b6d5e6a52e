package typeset

import (
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// slack is a share that rounding may add to a width. Text must fit in the width that was measured for it.
const slack = 1e-6

// opportunity says whether a line may start at a character.
type opportunity uint8

const (
	never    opportunity = iota
	ifForced             // between graphemes, in a word that is wider than the line
	freely
)

// wrap appends a paragraph's lines, each as full as a width allows. With 0 there is one.
func (p *paragraph) wrap(lines []shapedLine, width float64) []shapedLine {
	whole := p.line(0, len(p.text))
	if width *= 1 + slack; width == 0 || whole.width <= width {
		return append(lines, whole)
	}
	advances := make([]float64, len(p.text))
	for _, g := range whole.glyphs {
		advances[g.cluster] += g.advance
	}
	breaks := p.opportunities()
	for start := 0; start < len(p.text); {
		end := lastBreak(breaks, start, p.overflow(advances, start, width))
		line := p.line(start, p.trimmed(start, end))
		// By itself a line may be wider: it gains a hyphen, or loses kerning or a joined form.
		for line.width > width {
			earlier := lastBreak(breaks, start, end-1)
			if earlier >= end {
				break
			}
			end, line = earlier, p.line(start, p.trimmed(start, earlier))
		}
		lines, start = append(lines, line), end
	}
	return lines
}

// opportunities has one for each character, and one for the end.
func (p *paragraph) opportunities() []opportunity {
	breaks := make([]opportunity, len(p.text)+1)
	var seg segmenter.Segmenter
	seg.Init(p.text)
	for graphemes := seg.GraphemeIterator(); graphemes.Next(); {
		if at := graphemes.Grapheme().Offset; !hangs(p.text[at]) {
			breaks[at] = ifForced
		}
	}
	for words := seg.LineIterator(); words.Next(); {
		breaks[words.Line().Offset] = freely
	}
	breaks[len(p.text)] = freely
	return breaks
}

// overflow returns the first character that does not fit in a line.
func (p *paragraph) overflow(advances []float64, start int, width float64) int {
	x := 0.0
	for i := start; i < len(p.text); i++ {
		if p.text[i] == '\t' {
			x = p.tabStop(x)
		} else if x += advances[i]; x > width && !hangs(p.text[i]) {
			return i
		}
	}
	return len(p.text)
}

// lastBreak returns the best place up to a limit to end a line, or else the first place after it.
func lastBreak(breaks []opportunity, start, limit int) int {
	for _, least := range []opportunity{freely, ifForced} {
		for i := limit; i > start; i-- {
			if breaks[i] >= least {
				return i
			}
		}
	}
	end := max(limit, start) + 1
	for breaks[end] == never {
		end++
	}
	return end
}

// hangs reports whether a character takes no room at the end of a wrapped line.
func hangs(char rune) bool { return unicode.IsSpace(char) && char != '\u00a0' && char != '\u202f' }

func (p *paragraph) trimmed(start, end int) int {
	for end > start && hangs(p.text[end-1]) {
		end--
	}
	return end
}
