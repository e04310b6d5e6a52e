package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/segmenter"
)

// shaper shapes the runs of one line, each part with the first face that can.
type shaper struct {
	faces   []*face
	text    []rune
	missing []rune
	starts  []int // of each character's grapheme cluster; nil until a face lacks something
}

// shape appends a run's glyphs from left to right, using the faces from one on. Shaping is the test of a face, and
// not its table of characters, as HarfBuzz can make "ế" from its parts, or the parts from it.
func (s *shaper) shape(to []shaped, r run, from int) []shaped {
	if from == len(s.faces) {
		return s.boxes(to, r)
	}
	all := s.faces[from].shape(to, s.text, r)
	glyphs := all[len(to):]
	if len(glyphs) > 0 && !slices.ContainsFunc(glyphs, func(g shaped) bool { return g.missing }) {
		return all
	}
	if len(glyphs) == 0 && !slices.ContainsFunc(s.text[r.start:r.end], func(char rune) bool { return !harfbuzz.IsDefaultIgnorable(char) }) {
		return to
	}
	lacks := s.lacking(glyphs, r)
	for _, part := range split(r, func(i int) bool { return lacks[i-r.start] != lacks[i-1-r.start] }) {
		if lacks[part.start-r.start] {
			to = s.shape(to, part, from+1)
		} else {
			to = s.faces[from].shape(to, s.text, part)
		}
	}
	return to
}

// lacking says of each character of a run whether its grapheme has a missing glyph: a letter and its marks share a face.
func (s *shaper) lacking(glyphs []shaped, r run) []bool {
	type verdict struct{ starts, missing bool }
	clusters := make([]verdict, r.end-r.start)
	for _, g := range glyphs {
		c := &clusters[g.cluster-r.start]
		c.starts, c.missing = true, c.missing || g.missing
	}
	lacks, missing := make([]bool, len(clusters)), len(glyphs) == 0
	first := func(i int) int { return max(s.graphemeStart(r.start+i)-r.start, 0) }
	for i, c := range clusters {
		if c.starts {
			missing = c.missing
		}
		lacks[first(i)] = lacks[first(i)] || missing
	}
	for i := range lacks {
		lacks[i] = lacks[first(i)]
	}
	return lacks
}

// boxes shapes what no face can. A letter still shows if only its mark is missing.
func (s *shaper) boxes(to []shaped, r run) []shaped {
	for _, part := range split(r, func(i int) bool { return s.graphemeStart(i) == i }) {
		chars, builtIn := s.text[part.start:part.end], s.faces[len(s.faces)-1]
		before := len(to)
		if i := slices.IndexFunc(s.faces, func(f *face) bool { return f.has(chars[0]) }); i >= 0 && len(chars) > 1 {
			to = s.faces[i].shape(to, s.text, part)
		}
		if !slices.ContainsFunc(to[before:], func(g shaped) bool { return !g.ink.empty() }) {
			to = builtIn.shape(to[:before], s.text, part)
		}
		s.blame(chars)
	}
	return to
}

// blame notes the characters of a grapheme that no face has, or all if no face has them together.
func (s *shaper) blame(chars []rune) {
	visible := slices.DeleteFunc(slices.Clone(chars), func(char rune) bool { return harfbuzz.IsDefaultIgnorable(char) || unicode.IsSpace(char) })
	absent := slices.DeleteFunc(slices.Clone(visible), func(char rune) bool {
		return slices.ContainsFunc(s.faces, func(f *face) bool { return f.has(char) })
	})
	if len(absent) == 0 {
		absent = visible
	}
	s.missing = append(s.missing, absent...)
}

func (s *shaper) graphemeStart(i int) int {
	if s.starts == nil {
		var seg segmenter.Segmenter
		seg.Init(s.text)
		for graphemes := seg.GraphemeIterator(); graphemes.Next(); {
			g := graphemes.Grapheme()
			for range g.Text {
				s.starts = append(s.starts, g.Offset)
			}
		}
	}
	return s.starts[i]
}

// split cuts a run before some of its characters, and returns the parts from left to right.
func split(r run, before func(i int) bool) (parts []run) {
	part := r
	for i := r.start + 1; i < r.end; i++ {
		if before(i) {
			part.end = i
			parts = append(parts, part)
			part.start, part.end = i, r.end
		}
	}
	if parts = append(parts, part); r.rightToLeft() {
		slices.Reverse(parts)
	}
	return parts
}
