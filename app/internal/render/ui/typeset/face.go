package typeset

import (
	"errors"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
)

// leastLineHeight is in ems.
const leastLineHeight = 1.25

// face is one font of a file, and its measures in ems.
type face struct {
	unitsPerEm float64
	lineHeight float64
	rise       float64 // from the middle of a line down to its baseline
	space      float64

	// The library's faces keep caches, so that shaping needs the mutex. Reading an outline touches none,
	// and the renderer never waits for a game's shaping.
	font   *font.Face
	mutex  sync.Mutex
	shaper *harfbuzz.Font
	buffer *harfbuzz.Buffer
}

func newFace(parsed *font.Font) (*face, error) {
	f := &face{font: font.NewFace(parsed), unitsPerEm: float64(parsed.Upem()), buffer: harfbuzz.NewBuffer()}
	// Many variable fonts default to their thinnest weight.
	f.font.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(font.WeightNormal)}})
	extents, measured := f.font.FontHExtents()
	if _, drawn := f.font.GlyphDataOutline(0); !drawn || !measured {
		return nil, errors.New("the font is damaged: its outlines or its metrics cannot be read")
	}
	f.shaper = harfbuzz.NewFont(f.font)
	f.lineHeight = max(float64(extents.Ascender-extents.Descender+extents.LineGap)/f.unitsPerEm, leastLineHeight)
	f.rise = float64(extents.Ascender+extents.Descender) / 2 / f.unitsPerEm
	f.space = 0.25
	if id, ok := f.font.NominalGlyph(' '); ok && f.font.HorizontalAdvance(id) > 0 {
		f.space = float64(f.font.HorizontalAdvance(id)) / f.unitsPerEm
	}
	return f, nil
}

// shaped is a glyph of a run. Lengths are in ems, with +Y down.
type shaped struct {
	Shape
	cluster       int // the first of its characters
	advance, x, y float64
	ink           Box
	missing       bool
}

// shape appends the glyphs of a run of a line, from left to right. It appends none if the face turns out to be damaged.
func (f *face) shape(to []shaped, line []rune, r run) []shaped {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	all := to
	if !survives(func() { all = f.appendShaped(all, line, r) }) {
		f.buffer = harfbuzz.NewBuffer()
		return to
	}
	return all
}

func (f *face) appendShaped(to []shaped, line []rune, r run) []shaped {
	b := f.buffer
	b.Clear()
	b.AddRunes(line, r.start, r.end-r.start)
	b.Props.Script, b.Props.Direction = r.script, harfbuzz.LeftToRight
	if r.rightToLeft() {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	b.Shape(f.shaper, nil)
	ems := func(units harfbuzz.Position) float64 { return float64(units) / f.unitsPerEm }
	for i, info := range b.Info {
		at := &b.Pos[i]
		g := shaped{Shape: Shape{f, info.Glyph}, cluster: info.Cluster, advance: ems(at.XAdvance), x: ems(at.XOffset), y: -ems(at.YOffset)}
		e, readable := f.shaper.GlyphExtents(info.Glyph)
		g.ink = Box{ems(e.XBearing), -ems(e.YBearing), ems(e.XBearing + e.Width), -ems(e.YBearing + e.Height)}
		g.missing = info.Glyph == 0 || !readable || g.ink.empty() && f.onlyInColor(info.Glyph)
		to = append(to, g)
	}
	return to
}

// onlyInColor reports whether a glyph with no outline is a picture, which would otherwise vanish without a word.
func (f *face) onlyInColor(id font.GID) bool {
	_, outline := f.font.GlyphData(id).(font.GlyphOutline)
	return !outline
}

func (f *face) has(char rune) (has bool) {
	survives(func() { _, has = f.font.Font.NominalGlyph(char) })
	return has
}
