// Package table packs a frame into the one storage buffer that decalfx's WGSL reads, and works out
// what views and shadow caches need to know of it. The layout is described in table.wgsl.
package table

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/decalfx"
)

// Row is one vec4u of the table.
type Row [4]uint32

// None is the index of no image, or no source hook.
const None = 0xffff

const (
	projectorRows = 9

	flagSphere      = 1 << 16
	flagUVs         = 1 << 17
	flagPaintsColor = 1 << 18

	flagVolume      = 1
	flagShowThrough = 2
	flagEverywhere  = 4

	noTexture, packedTexture = 0x7ff, 0x800

	// silentLayer is a bit that no entry of the tree has.
	silentLayer = decalfx.LayerCount + 1
)

// Table is the packed frame. It keeps its memory from one Pack to the next.
type Table struct {
	Rows []Row
	// end is where the frame's rows end, and the previous frame's begin.
	end                int
	tree, previousTree tree
}

// HeaderRows is the rows that change with the time: the frame's header, and the previous frame's.
const HeaderRows = 2

// Indices gives the places of what the table only refers to.
type Indices struct {
	// Images has each image's layer. Any other is white.
	Images map[*decalfx.Image]uint32
	// Sources is the list given to [decalfx.Shader].
	Sources []*decalfx.Effect
}

// Pack replaces the rows. The projectors are present, and in the order in which they blend.
func (t *Table) Pack(projectors []decalfx.Projector, listeners []decalfx.Listener, indices Indices) {
	t.Rows = append(t.Rows[:0], Row{}, Row{})
	t.add(0, &t.tree, projectors, listeners, indices)
	t.end = len(t.Rows)
}

// PackPrevious gives the previous frame rows of its own. A listener with no effect was not there.
func (t *Table) PackPrevious(frame *decalfx.Frame, indices Indices) {
	t.DropPrevious()
	t.add(1, &t.previousTree, frame.Projectors, frame.Listeners, indices)
	t.Rows[1][0] = timeBits(frame.Seconds)
	for i, l := range frame.Listeners {
		if l.Effect == nil {
			t.Rows[int(t.Rows[1][1])+i/4][i%4] = 0
		}
	}
}

// RewindTime makes the previous frame this one at another time.
func (t *Table) RewindTime(seconds float32) {
	t.DropPrevious()
	t.Rows[1] = t.Rows[0]
	t.Rows[1][0] = timeBits(seconds)
}

// DropPrevious makes the previous frame the same as this one.
func (t *Table) DropPrevious() { t.Rows, t.Rows[1] = t.Rows[:t.end], Row{} }

// add appends a frame, and points a header at it.
func (t *Table) add(header int, tree *tree, projectors []decalfx.Projector, listeners []decalfx.Listener, indices Indices) {
	index := t.reserve((len(listeners) + 3) / 4)
	for i, l := range listeners {
		row := t.addSettings(l, indices)
		t.Rows[index+i/4][i%4] = row
	}

	first := t.reserve(len(projectors) * projectorRows)
	for i := range projectors {
		p := &projectors[i]
		var settings uint32
		if s := &p.Source; s.Effect != nil {
			settings = t.addSettings(decalfx.Listener{Effect: s.Effect, Params: s.Params, Image: s.Image}, indices)
		}
		packProjector((*[projectorRows]Row)(t.Rows[first+i*projectorRows:]), p, settings, &indices)
	}

	t.Rows[header] = Row{0, uint32(index), uint32(len(t.Rows)), uint32(first)}
	t.Rows = tree.appendTo(t.Rows, projectors)
}

// SetTime changes the first row alone.
func (t *Table) SetTime(seconds float32) { t.Rows[0][0] = timeBits(seconds) }

// timeBits takes a time that is not finite as zero.
func timeBits(seconds float32) uint32 {
	if seconds-seconds != 0 {
		return 0
	}
	return math.Float32bits(seconds)
}

func (t *Table) reserve(rows int) (first int) {
	first = len(t.Rows)
	t.Rows = append(t.Rows, make([]Row, rows)...)
	return first
}

// Hears reports whether a listener has an effect and a layer.
func Hears(l decalfx.Listener) bool {
	return l.Effect != nil && l.Layer >= 0 && l.Layer < decalfx.LayerCount
}

func (t *Table) addSettings(l decalfx.Listener, indices Indices) (row uint32) {
	if !Hears(l) {
		l.Layer, l.Volume = silentLayer, true
	}
	row = uint32(len(t.Rows))
	flags := flag(l.Volume || l.Everywhere, flagVolume) | flag(l.ShowThrough, flagShowThrough) | flag(l.Everywhere, flagEverywhere)
	t.Rows = append(t.Rows, Row{uint32(l.Layer), indices.image(l.Image), math.Float32bits(l.Margin()), flags})
	if l.Effect != nil {
		for _, param := range l.Effect.Params() {
			t.Rows = append(t.Rows, floats(l.Params.Value(param)))
		}
		t.Rows = append(t.Rows, indices.textures(l.Textures))
	}
	return row
}

// packProjector fills rows that are zero. It writes each word in place, as copying arrays would take longer than the sums.
func packProjector(rows *[projectorRows]Row, p *decalfx.Projector, settings uint32, indices *Indices) {
	s, m := &p.Source, &p.WorldFromShape
	rows[0].set(m[12], m[13], m[14], 0)
	rows[0][3] = uint32(p.Receivers()) |
		flag(p.Shape == decalfx.Sphere, flagSphere) | flag(s.UVs, flagUVs) | flag(p.Paint.Color, flagPaintsColor)

	// The inverse's rows are the cross products of the columns, over the determinant.
	x, y, z := m[5]*m[10]-m[6]*m[9], m[6]*m[8]-m[4]*m[10], m[4]*m[9]-m[5]*m[8]
	scale, depth := 1/(m[0]*x+m[1]*y+m[2]*z), length(m[8:])
	rows[1].set(x*scale, y*scale, z*scale, 1-max(p.Fade, 0))
	rows[2].set((m[9]*m[2]-m[10]*m[1])*scale, (m[10]*m[0]-m[8]*m[2])*scale, (m[8]*m[1]-m[9]*m[0])*scale, mgl32.Clamp(p.EdgeFade, 0, 1))
	rows[3].set((m[1]*m[6]-m[2]*m[5])*scale, (m[2]*m[4]-m[0]*m[6])*scale, (m[0]*m[5]-m[1]*m[4])*scale, min(length(m[0:]), length(m[4:]), depth))
	rows[4].set(m[8]/depth, m[9]/depth, m[10]/depth, min(p.Paint.Roughness, 1))

	if rows[5].set(s.Color[0], s.Color[1], s.Color[2], s.Color[3]); s.Color == (mgl32.Vec4{}) {
		rows[5].set(1, 1, 1, 1)
	}
	if rows[6].set(s.Region[0], s.Region[1], s.Region[2], s.Region[3]); s.Region == (mgl32.Vec4{}) {
		rows[6].set(0, 0, 1, 1)
	}

	start, end := cosines(p.AngleFade)
	rows[7].set(start, end, 0, 0)
	rows[7][2], rows[7][3] = indices.image(s.Image)|indices.image(p.Paint.Normals)<<16, None
	if i := slices.Index(indices.Sources, s.Effect); i >= 0 {
		rows[7][3] = uint32(i)
	}
	rows[8][0] = settings
}

// cosines returns those of a fade's start and end.
func cosines(fade decalfx.AngleFade) (start, end float32) {
	if fade == (decalfx.AngleFade{}) {
		return -2, -3 // beyond any angle
	}
	cos := func(radians float32) float32 { return float32(math.Cos(float64(mgl32.Clamp(radians, 0, math.Pi)))) }
	return cos(fade.StartRadians), cos(max(fade.StartRadians, fade.EndRadians))
}

func (i Indices) image(image *decalfx.Image) uint32 {
	if layer, ok := i.Images[image]; ok {
		return layer
	}
	return None
}

// textures gives the words that texture.wgsl describes.
func (i Indices) textures(images [decalfx.MaxTextures]*decalfx.Image) (row Row) {
	side := func(texels int) uint32 { return uint32(min(max(texels, 1), decalfx.ImageSize) - 1) }
	for k, image := range images {
		row[k] = noTexture
		image, packed := image.Texture()
		if layer, ok := i.Images[image]; ok {
			row[k] = layer | flag(packed, packedTexture) | side(image.Size().X)<<12 | side(image.Size().Y)<<22
		}
	}
	return row
}

func length(v []float32) float32 {
	return float32(math.Sqrt(float64(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])))
}

func floats(v mgl32.Vec4) (r Row) {
	r.set(v[0], v[1], v[2], v[3])
	return r
}

func (r *Row) set(x, y, z, w float32) {
	r[0], r[1], r[2], r[3] = math.Float32bits(x), math.Float32bits(y), math.Float32bits(z), math.Float32bits(w)
}

func flag(set bool, bit uint32) uint32 {
	if set {
		return bit
	}
	return 0
}
