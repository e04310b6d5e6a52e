package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// kind says how a quad is filled.
type kind uint32

const (
	kindSolid kind = iota
	kindLine
	kindGlyph
	kindImage
	kindTarget
)

// quad mirrors Quad in ui.wgsl.
type quad struct {
	Corners mgl32.Vec4
	UV      mgl32.Vec4
	Edges   mgl32.Vec4
	Color   mgl32.Vec4
	Radius  float32
	Kind    kind
	Slice   [2]uint32
}

// box is left, top, right and bottom. Products of float32 values cannot overflow it.
type box [4]float64

// batch is a run of quads that show one sheet, or none.
type batch struct {
	sheet *sheet
	count uint32
}

// quadList is what one call of Draw shows.
type quadList struct {
	size    [2]float64 // of the picture, in pixels
	clip    box        // whole pixels, within the picture
	quads   []quad
	batches []batch
}

func (l *quadList) reset(width, height uint32) {
	clear(l.batches)
	*l = quadList{size: [2]float64{float64(width), float64(height)}, quads: l.quads[:0], batches: l.batches[:0]}
}

// clipTo sets the clip of the quads to come. Scale is pixels a point.
func (l *quadList) clipTo(c Clip, scale float64) {
	l.clip = box{2: l.size[0], 3: l.size[1]}
	if c.on {
		for axis, side := range l.size {
			l.clip[axis] = max(math.Round(float64(c.from[axis])*scale), 0)
			l.clip[axis+2] = min(math.Round(float64(c.to[axis])*scale), side)
		}
	}
}

func (l *quadList) shows(b box) bool {
	return max(b[0], l.clip[0]) < min(b[2], l.clip[2]) && max(b[1], l.clip[1]) < min(b[3], l.clip[3])
}

// add appends a quad that stretches uv over the pixels of b, which the list shows.
func (l *quadList) add(q quad, b, uv box, from *sheet) { l.addPart(q, b, b, uv, from) }

// addPart is like add, for a part b of a shape that has an outline. The quad is cut to the clip here,
// so that clips end no draw call, and the rasteriser never meets a huge value.
func (l *quadList) addPart(q quad, outline, b, uv box, from *sheet) {
	reach := float64(q.Radius) + 1
	for i, edge := range b {
		axis, outward := i%2, math.Floor
		if i >= 2 {
			outward = math.Ceil
		}
		corner := min(max(outward(edge), l.clip[axis]), l.clip[axis+2])
		along := (corner - b[axis]) / (b[axis+2] - b[axis])
		q.Corners[i] = float32(corner / l.size[axis])
		q.UV[i] = float32(uv[axis] + along*(uv[axis+2]-uv[axis]))
		q.Edges[i] = float32(min(max(outline[i], -reach), l.size[axis]+reach))
	}
	l.quads = append(l.quads, q)

	last := len(l.batches) - 1
	if last < 0 || from != nil && l.batches[last].sheet != nil && l.batches[last].sheet != from {
		l.batches, last = append(l.batches, batch{}), last+1
	}
	l.batches[last].count++
	if from != nil {
		l.batches[last].sheet = from
	}
}
