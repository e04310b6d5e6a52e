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
		rows := packProjector(p, indices)
		if s := p.Source; s.Effect != nil {
			rows[projectorRows-1][0] = t.addSettings(decalfx.Listener{Effect: s.Effect, Params: s.Params, Image: s.Image}, indices)
		}
		copy(t.Rows[first+i*projectorRows:], rows[:])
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

func packProjector(p *decalfx.Projector, indices Indices) [projectorRows]Row {
	s, m := &p.Source, &p.WorldFromShape
	inverse := mgl32.Mat3{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]}.Inv()
	depth := length(m[8:])
	radius := min(length(m[0:]), length(m[4:]), depth)

	centre := floats(mgl32.Vec4(m[12:]))
	centre[3] = uint32(p.Receivers()) |
		flag(p.Shape == decalfx.Sphere, flagSphere) | flag(s.UVs, flagUVs) | flag(p.Paint.Color, flagPaintsColor)

	color, region := s.Color, s.Region
	if color == (mgl32.Vec4{}) {
		color = mgl32.Vec4{1, 1, 1, 1}
	}
	if region == (mgl32.Vec4{}) {
		region = mgl32.Vec4{0, 0, 1, 1}
	}

	extras := floats(cosines(p.AngleFade))
	extras[2] = indices.image(s.Image) | indices.image(p.Paint.Normals)<<16
	extras[3] = None
	if i := slices.Index(indices.Sources, s.Effect); i >= 0 {
		extras[3] = uint32(i)
	}
	return [projectorRows]Row{
		centre,
		rowOf(inverse[0], inverse[3], inverse[6], 1-max(p.Fade, 0)),
		rowOf(inverse[1], inverse[4], inverse[7], mgl32.Clamp(p.EdgeFade, 0, 1)),
		rowOf(inverse[2], inverse[5], inverse[8], radius),
		rowOf(m[8]/depth, m[9]/depth, m[10]/depth, min(p.Paint.Roughness, 1)),
		floats(color),
		floats(region),
		extras,
	}
}

// cosines returns those of a fade's start and end.
func cosines(fade decalfx.AngleFade) mgl32.Vec4 {
	if fade == (decalfx.AngleFade{}) {
		return mgl32.Vec4{-2, -3} // beyond any angle
	}
	cos := func(radians float32) float32 { return float32(math.Cos(float64(mgl32.Clamp(radians, 0, math.Pi)))) }
	return mgl32.Vec4{cos(fade.StartRadians), cos(max(fade.StartRadians, fade.EndRadians))}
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

func floats(v mgl32.Vec4) Row { return rowOf(v[0], v[1], v[2], v[3]) }

func rowOf(x, y, z, w float32) Row {
	return Row{math.Float32bits(x), math.Float32bits(y), math.Float32bits(z), math.Float32bits(w)}
}

func flag(set bool, bit uint32) uint32 {
	if set {
		return bit
	}
	return 0
}
