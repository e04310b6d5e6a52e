package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"
)

// Surface is the colour of a point.
type Surface struct {
	Albedo mgl32.Vec3
	// Emission is radiance, and zero on the back of a one-sided surface.
	Emission mgl32.Vec3
}

// Surface returns the colour at a hit that this snapshot gave.
func (s *Snapshot) Surface(hit Hit) Surface {
	surface, _ := hit.spot.surface(&s.memory)
	if hit.Back {
		surface.Emission = mgl32.Vec3{}
	}
	return surface
}

// spot is a point of a triangle.
type spot struct {
	look, corners, index uint32
	weights              mgl32.Vec3
}

// surface returns the spot's colour, and whether rays stop there.
func (s *spot) surface(m *memory) (surface Surface, solid bool) {
	var color mgl32.Vec4
	var uvs [2]mgl32.Vec2
	for i, corner := range read[[3]cornerRecord](m, s.corners+3*s.index*bit(s.corners != 0)) {
		other := mgl32.Vec2{float16.Frombits(uint16(corner.OtherUV)).Float32(), float16.Frombits(uint16(corner.OtherUV >> 16)).Float32()}
		uvs[0], uvs[1] = uvs[0].Add(corner.UV.Mul(s.weights[i])), uvs[1].Add(other.Mul(s.weights[i]))
		color = color.Add(unpackColor(corner.Color).Mul(s.weights[i]))
	}
	material := read[materialRecord](m, s.look>>lookShift)
	tint, glow := material.ColorMap.texel(m, uvs), material.EmissionMap.texel(m, uvs)
	for i := range 3 {
		if c := color[i] * tint[i] * material.Color[i]; material.Unlit != 0 {
			surface.Emission[i] = c
		} else {
			surface.Albedo[i], surface.Emission[i] = min(c, 1)*(1-material.Coat)+material.Coat, material.Emission[i]*glow[i]
		}
	}
	solid = color[3]*tint[3]*material.Color[3]*alphaSlack >= material.Cutoff
	return surface, solid && (material.Traits&materialClear == 0 || s.glassShare(m, uvs) < leastClear)
}

// alphaSlack keeps an alpha that equals its cutoff solid, however its corners' weights were rounded.
const alphaSlack = 1.0001

func (r *mapRecord) texel(m *memory, uvs [2]mgl32.Vec2) mgl32.Vec4 {
	uv := uvs[r.Shape>>28].Vec3(1)
	x, y := wrap(r.U.Dot(uv), Wrap(r.Shape>>24&3), r.Shape&4095), wrap(r.V.Dot(uv), Wrap(r.Shape>>26&3), r.Shape>>12&4095)
	index := y*(r.Shape&4095+1) + x
	return unpackColor(m.At(int(r.Texels + index/4))[index%4])
}

// wrap returns the texel of a coordinate, from 0 to last.
func wrap(coordinate float32, mode Wrap, last uint32) uint32 {
	c := float64(coordinate)
	switch mode {
	case Repeat:
		c -= math.Floor(c)
	case Mirror:
		c = math.Abs(c - 2*math.Round(c/2))
	}
	if !(c > 0) {
		return 0
	}
	return uint32(min(c*float64(last+1), float64(last)))
}
