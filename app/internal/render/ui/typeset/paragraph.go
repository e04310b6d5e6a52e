package typeset

import (
	"math"
	"slices"
	"sort"
)

const (
	tabSpaces  = 4
	softHyphen = '\u00ad'
)

// paragraph is text with no line breaks of its own.
type paragraph struct {
	faces       []*face
	text        []rune
	runs        []run
	rightToLeft bool
}

// shapedLine has its glyphs from left to right. Their clusters count from the line's start.
type shapedLine struct {
	glyphs      []shaped
	width       float64
	rightToLeft bool
	missing     []rune
}

// piece is the glyphs of a run.
type piece struct {
	glyphs []shaped
	level  int8
}

// line shapes some of the characters as if there were no others.
func (p *paragraph) line(start, end int) shapedLine {
	s := shaper{faces: p.faces, text: p.text[start:end]}
	if last := end - start - 1; last >= 0 && end < len(p.text) && s.text[last] == softHyphen {
		s.text = append(slices.Clone(s.text[:last]), '-')
	}
	line := shapedLine{glyphs: make([]shaped, 0, len(s.text)), rightToLeft: p.rightToLeft}
	var pieces []piece
	for _, r := range p.runs[sort.Search(len(p.runs), func(i int) bool { return p.runs[i].end > start }):] {
		if r.start, r.end = max(r.start, start)-start, min(r.end, end)-start; r.start >= r.end {
			break
		}
		first := len(line.glyphs)
		if s.text[r.start] == '\t' {
			line.glyphs = append(line.glyphs, shaped{cluster: r.start, advance: p.tabStop(line.width) - line.width})
		} else {
			line.glyphs = s.shape(line.glyphs, r, 0)
		}
		for _, g := range line.glyphs[first:] {
			line.width += g.advance
		}
		pieces = append(pieces, piece{line.glyphs[first:], r.level})
	}
	if len(pieces) > 1 {
		reorder(pieces)
		line.glyphs = make([]shaped, 0, len(line.glyphs))
		for _, piece := range pieces {
			line.glyphs = append(line.glyphs, piece.glyphs...)
		}
	}
	line.missing = s.missing
	return line
}

func (p *paragraph) tabStop(after float64) float64 {
	stop := tabSpaces * p.faces[0].space
	return (math.Floor(after/stop+slack) + 1) * stop
}
