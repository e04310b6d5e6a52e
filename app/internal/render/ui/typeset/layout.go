package typeset

import (
	"iter"
	"math"
	"slices"
	"unicode"
)

// Align says where lines lie in their box.
type Align uint8

// The alignments. Start is the side on which the paragraph's script starts.
const (
	AlignStart Align = iota
	AlignLeft
	AlignCenter
	AlignRight
)

// Options are in ems. A length that is not finite and positive counts as 0.
type Options struct {
	// Width is that of the box, at which lines wrap. With 0 it is that of the widest line.
	Width float64
	// LineHeight defaults to the first face's, or more if the glyphs of other faces would touch.
	LineHeight float64
	Align      Align
}

func (o Options) cleaned() Options {
	for _, length := range [...]*float64{&o.Width, &o.LineHeight} {
		if !(*length > 0) || math.IsInf(*length, 0) {
			*length = 0
		}
	}
	return o
}

// Layout is text that has been laid out, in ems from its box's top left. It never changes.
type Layout struct {
	// Lines hold the glyphs that have ink, from left to right.
	Lines [][]Glyph
	// Width is that of the widest line.
	Width, Height float64
	// Baseline is that of the first line, and Pitch the step to the next.
	Baseline, Pitch float64
	// Reach holds every glyph's ink, from that glyph's origin.
	Reach Box
	// Missing are the characters that no face has, in order of their numbers.
	Missing []rune

	cost int
}

// Glyph is a shape, with its origin from the left end of its line's baseline.
type Glyph struct {
	Shape
	X, Y float32
}

// Box is left, top, right and bottom.
type Box [4]float64

func (b Box) empty() bool { return b[0] >= b[2] || b[1] >= b[3] }

func (b Box) union(c Box) Box {
	return Box{min(b[0], c[0]), min(b[1], c[1]), max(b[2], c[2]), max(b[3], c[3])}
}

func layOut(faces []*face, text string, options Options) *Layout {
	var lines []shapedLine
	for chars := range paragraphs(text) {
		p := paragraph{faces: faces, text: chars}
		p.runs, p.rightToLeft = itemise(chars)
		lines = p.wrap(lines, options.Width)
	}
	l := &Layout{Lines: make([][]Glyph, len(lines)), cost: layoutOverhead + len(lines)}
	for _, line := range lines {
		l.Width, l.Missing = max(l.Width, line.width), append(l.Missing, line.missing...)
	}
	slices.Sort(l.Missing)
	l.Missing = slices.Clone(slices.Compact(l.Missing))
	if options.Width == 0 {
		options.Width = l.Width
	}
	for i, line := range lines {
		l.Lines[i] = l.place(line.glyphs, (options.Width-line.width)*options.Align.share(line.rightToLeft))
	}
	l.stack(lines, faces[0], options.LineHeight)
	return l
}

// paragraphs splits text at line breaks, and drops all control characters but tabs.
func paragraphs(text string) iter.Seq[[]rune] {
	return func(yield func([]rune) bool) {
		var chars []rune
		for _, char := range text {
			if char == '\n' || char == '\u2028' || char == '\u2029' {
				if !yield(chars) {
					return
				}
				chars = nil
			} else if char == '\t' || !unicode.IsControl(char) {
				chars = append(chars, char)
			}
		}
		yield(chars)
	}
}

// share is how much of a line's spare room lies on its left.
func (a Align) share(rightToLeft bool) float64 {
	switch {
	case a == AlignCenter:
		return 0.5
	case a == AlignRight, a == AlignStart && rightToLeft:
		return 1
	}
	return 0
}

func (l *Layout) place(glyphs []shaped, x float64) []Glyph {
	placed := make([]Glyph, 0, len(glyphs))
	for _, g := range glyphs {
		if !g.ink.empty() {
			placed = append(placed, Glyph{g.Shape, float32(x + g.x), float32(g.y)})
			l.Reach = l.Reach.union(g.ink).union(Box{0, g.y + g.ink[1], 0, g.y + g.ink[3]})
		}
		x += g.advance
	}
	l.cost += len(glyphs)
	return placed
}

// stack spaces the lines evenly. The first baseline is the first face's alone, so that labels in a row line up.
func (l *Layout) stack(lines []shapedLine, first *face, lineHeight float64) {
	l.Pitch = lineHeight
	if lineHeight == 0 {
		lineHeight = first.lineHeight
		above, below := lineHeight/2+first.rise, lineHeight/2-first.rise
		l.Pitch = lineHeight
		hanging := math.Inf(-1) // below the last line's baseline
		for _, line := range lines {
			top, bottom := above, below
			for _, g := range line.glyphs {
				if g.face != first && !g.ink.empty() {
					top, bottom = max(top, -g.y-g.ink[1]), max(bottom, g.y+g.ink[3])
				}
			}
			l.Pitch, hanging = max(l.Pitch, hanging+top), bottom
		}
	}
	l.Baseline, l.Height = lineHeight/2+first.rise, lineHeight+float64(len(lines)-1)*l.Pitch
}
