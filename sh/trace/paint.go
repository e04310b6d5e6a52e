package trace

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/srgb"
	"github.com/sconce3d/sconce/gpu/yield"
)

// paint is what the heap has of a material.
type paint struct {
	cells    span
	look     uint32
	pictures []*picture
	glows    map[*mesh]bool // the shapes that have a glow for it
}

// picture is the small copy of an image.
type picture struct {
	pictureKey
	cells span
	size  image.Point
	users int
}

type pictureKey struct {
	image        *image.NRGBA
	side         int
	mask, linear bool
}

func (b *builder) paintOf(m *material) *paint {
	p := b.paints[m]
	if p != nil {
		return p
	}
	p = &paint{}
	b.paints[m] = p
	r := materialRecord{
		Color: m.Color, Emission: m.Emission, Cutoff: m.AlphaCutoff, Coat: min(m.Coat, 1), Unlit: bit(m.Unlit), Hook: m.Hook,
		Traits: materialDoubleSided*bit(m.DoubleSided) | materialClear*bit(m.clear()),
	}
	color := pictureKey{side: mapSide, mask: m.AlphaCutoff > 0}
	if color.mask {
		color.side = maskSide
	}
	r.ColorMap, r.EmissionMap = b.storeMap(p, &m.ColorMap, color), b.storeMap(p, &m.EmissionMap, pictureKey{side: mapSide})
	g := &m.Gloss
	if g.Sharp {
		color.side = max(color.side, sharpSide>>(b.pictured/sharpCells))
	}
	type records struct {
		materialRecord
		glossRecord
	}
	cells := asCells([]records{{r, glossRecord{
		Roughness: g.Roughness, Metallic: g.Metallic, Reflectance: g.Reflectance, Specular: g.Specular,
		ColorMap: b.storeMap(p, &m.ColorMap, color), Map: b.storeMap(p, &g.Map, pictureKey{side: mapSide, linear: true}),
	}}})
	if glass := &m.Glass; m.clear() {
		b.clear = true
		cells = slices.Concat(cells, asCells([]clearRecord{{
			Absorption: glass.Absorption.Mul(float32(bit(glass.Solid))), Transmission: min(glass.Transmission, 1) * float32(bit(m.glazed())),
			Translucency: m.Translucency, IOR: max(glass.IOR, 1), Solid: bit(glass.Solid), Map: b.storeMap(p, &glass.Map, pictureKey{side: maskSide, linear: true}),
		}}))
	}
	store(&b.heap, &p.cells, cells...)
	p.look = p.cells.at<<lookShift | lookNoShadow*bit(m.NoShadow) | lookMasked*bit(m.AlphaCutoff > 0 || m.Hook != 0) | lookGlass*bit(m.glazed()) | lookGlowing*bit(m.Unlit || m.emits())
	return p
}

func (b *builder) dropPaint(m *material) {
	p := b.paints[m]
	if p == nil {
		return
	}
	for mesh := range p.glows {
		b.dropGlow(mesh, m)
	}
	for _, picture := range p.pictures {
		if picture.users--; picture.users == 0 {
			b.pictured -= int(picture.cells.length)
			b.heap.free(&picture.cells)
			delete(b.pictures, picture.pictureKey)
		}
	}
	b.heap.free(&p.cells)
	delete(b.paints, m)
}

// storeMap returns a map's record. It stores the map's image if need be, and counts the material as a user of it.
func (b *builder) storeMap(user *paint, m *Map, key pictureKey) mapRecord {
	if m.Image == nil {
		return mapRecord{Texels: whiteTexel}
	}
	key.image, key.side = m.Image, min(key.side, max(m.Image.Rect.Dx(), m.Image.Rect.Dy()))
	p := b.pictures[key]
	if p == nil {
		p = &picture{pictureKey: key}
		b.pictures[key] = p
		var texels []cell
		texels, p.size = key.shrink()
		store(&b.heap, &p.cells, texels...)
		b.pictured += len(texels)
	}
	p.users, user.pictures = p.users+1, append(user.pictures, p)
	return mapRecord{
		U: m.Transform.Row(0), V: m.Transform.Row(1), Texels: p.cells.at,
		Shape: uint32(p.size.X-1) | uint32(p.size.Y-1)<<12 | uint32(m.WrapU)<<24 | uint32(m.WrapV)<<26 | uint32(m.UVSet)<<28,
	}
}

// shrink averages an image's light over each texel of a smaller one. Under a mask, what is cut away has no say.
func (k pictureKey) shrink() ([]cell, image.Point) {
	var linear [256]float32
	for i := range linear {
		v := float64(i) / 255
		if !k.linear {
			v = srgb.Decode(v)
		}
		linear[i] = float32(v)
	}
	from, mask, full := k.image, k.mask, k.image.Rect.Size()
	size := image.Pt(min(full.X, k.side), min(full.Y, k.side))
	cells := make([]cell, (size.X*size.Y+3)/4)
	for i := range size.X * size.Y {
		yield.Every(i)
		x, y := i%size.X, i/size.X
		area := image.Rect(x*full.X/size.X, y*full.Y/size.Y, (x+1)*full.X/size.X, (y+1)*full.Y/size.Y)
		var red, green, blue, alpha, weights float32
		for row := area.Min.Y; row < area.Max.Y; row++ {
			for p := from.Pix[row*from.Stride:][4*area.Min.X : 4*area.Max.X]; len(p) >= 4; p = p[4:] {
				weight := float32(1)
				if mask {
					weight = float32(p[3]) + 1e-3
				}
				red, green, blue = red+linear[p[0]]*weight, green+linear[p[1]]*weight, blue+linear[p[2]]*weight
				alpha, weights = alpha+float32(p[3]), weights+weight
			}
		}
		cells[i/4][i%4] = packColor(mgl32.Vec4{red / weights, green / weights, blue / weights, alpha / float32(255*area.Dx()*area.Dy())})
	}
	return cells, size
}
