package decalfx

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/gpu/srgb"
)

// Decal is what the projectors of one layer write at a point.
type Decal struct {
	// Value is the source's red, green and blue, or (u, v, 1). Fades do not scale it.
	Value mgl32.Vec3
	// Mask, from 0 to 1, is all the fades times the source's alpha.
	Mask float32
}

// Point is a point of an object.
type Point struct {
	Position mgl32.Vec3
	// Normal has unit length, or is zero for no angle fade.
	Normal mgl32.Vec3
	// Layers are the object's.
	Layers Layers
}

// Query is the WGSL's decal_query on the CPU, by brute force: for tests, and for a game that asks whether
// a point is in a hole. It reads an image's nearest texel, and takes a source hook as white.
func Query(projectors []Projector, layer int, point Point) Decal {
	type hit struct {
		order int32
		data  mgl64.Vec4
	}
	var hits []hit
	for i := range projectors {
		p := &projectors[i]
		if layer >= 0 && p.Layers>>layer&1 != 0 && p.Receivers()&point.Layers != 0 && p.Present() {
			if data := p.write(point); data[3] > 0 {
				hits = append(hits, hit{p.Order, data})
			}
		}
	}
	if hits == nil {
		return Decal{}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.order, b.order) })
	var sum mgl64.Vec4
	for _, h := range hits {
		sum = sum.Mul(1 - h.data[3]).Add(h.data.Vec3().Vec4(1).Mul(h.data[3]))
	}
	return Decal{mgl32.Vec3{float32(sum[0] / sum[3]), float32(sum[1] / sum[3]), float32(sum[2] / sum[3])}, float32(sum[3])}
}

// write returns the projector's value and mask at a point.
func (p *Projector) write(point Point) mgl64.Vec4 {
	x, y, z, centre := p.WorldFromShape.Cols()
	axes := mgl64.Mat3FromCols(wide(x.Vec3()), wide(y.Vec3()), wide(z.Vec3()))
	local := axes.Inv().Mul3x1(wide(point.Position).Sub(wide(centre.Vec3())))

	mask, edge := 1-float64(max(p.Fade, 0)), float64(min(p.EdgeFade, 1))
	if p.Shape == Sphere {
		mask *= ramp(1-local.Len(), edge)
	} else {
		for _, v := range local {
			mask *= ramp(1-math.Abs(v), edge)
		}
	}
	if fade := p.AngleFade; fade != (AngleFade{}) && point.Normal != (mgl32.Vec3{}) {
		cos := func(radians float32) float64 { return math.Cos(mgl64.Clamp(float64(radians), 0, math.Pi)) }
		start, end := cos(fade.StartRadians), cos(max(fade.StartRadians, fade.EndRadians))
		mask *= ramp(wide(point.Normal).Dot(axes.Col(2).Normalize())-end, start-end)
	}
	if mask == 0 {
		return mgl64.Vec4{}
	}
	data := p.Source.at(0.5+0.5*local[0], 0.5-0.5*local[1])
	data[3] *= mask
	return data
}

// at returns the source's data at a fraction of its width and height.
func (s *Source) at(across, down float64) (data mgl64.Vec4) {
	color, region := cmp.Or(s.Color, mgl32.Vec4{1, 1, 1, 1}), cmp.Or(s.Region, mgl32.Vec4{0, 0, 1, 1})
	u := float64(region[0]) + across*float64(region[2]-region[0])
	v := float64(region[1]) + down*float64(region[3]-region[1])
	uvs, texel := mgl64.Vec4{1, 1, 1, 1}, mgl64.Vec4{1, 1, 1, 1}
	if s.UVs {
		uvs = mgl64.Vec4{u, v, 1, 1}
	}
	if s.Image != nil && s.Effect == nil {
		texel = s.Image.nearest(u, v)
	}
	for i := range data {
		data[i] = mgl64.Clamp(float64(color[i])*uvs[i]*texel[i], 0, 1)
	}
	return data
}

func (m *Image) nearest(u, v float64) (texel mgl64.Vec4) {
	index := func(at float64) int { return int(mgl64.Clamp(at*ImageSize, 0, ImageSize-1)) }
	if len(m.levels) == 0 {
		return texel
	}
	stored := m.levels[0][4*(index(v)*ImageSize+index(u)):]
	texel[3] = float64(stored[3]) / 255
	for i := range 3 {
		texel[i] = min(srgb.Decode(float64(stored[i])/255)/max(texel[3], 1e-4), 1)
	}
	return texel
}

// ramp rises smoothly from 0 to 1 over a width, which may be zero.
func ramp(x, width float64) float64 {
	switch {
	case !(x > 0):
		return 0
	case x >= width:
		return 1
	}
	t := x / width
	return t * t * (3 - 2*t)
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
