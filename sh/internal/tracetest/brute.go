package tracetest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/sh/trace"
)

// Answer is all that a tracer can say of a ray. The zero value is a miss.
type Answer struct {
	Distance                 float32
	Normal, Albedo, Emission mgl32.Vec3
	Back, Blocked            bool
}

// Ask traces a ray on the CPU.
func Ask(s *trace.Snapshot, origin, direction mgl32.Vec3, most float32) (a Answer) {
	if hit, ok := s.Cast(origin, direction, most); ok {
		surface := s.Surface(hit)
		a = Answer{Distance: hit.Distance, Normal: hit.Normal, Back: hit.Back, Albedo: surface.Albedo, Emission: surface.Emission}
	}
	a.Blocked = s.Blocked(origin, direction, most)
	return a
}

// Like reports whether two answers differ by no more than rounding, and the 8 bits of stored colours.
func (a Answer) Like(b Answer) bool {
	return mgl32.Abs(a.Distance-b.Distance) < 1e-3 && a.Normal.Sub(b.Normal).Len() < 1e-3 && a.Back == b.Back && a.Blocked == b.Blocked &&
		a.Albedo.Sub(b.Albedo).Len() < 0.01 && a.Emission.Sub(b.Emission).Len() < 0.01+0.02*a.Emission.Len()
}

// Brute tests a ray against every triangle, in double precision (Möller and Trumbore, 1997).
func Brute(things []Thing, origin, direction mgl32.Vec3, most float32) (a Answer) {
	nearest, d := float64(most), wide(direction)
	for _, thing := range things {
		for indices := thing.Geometry.Indices; len(indices) > 0; indices = indices[3:] {
			p := [3]mgl64.Vec3{thing.placed[indices[0]], thing.placed[indices[1]], thing.placed[indices[2]]}
			ab, ac, s := p[1].Sub(p[0]), p[2].Sub(p[0]), wide(origin).Sub(p[0])
			det, u := ab.Dot(d.Cross(ac)), s.Dot(d.Cross(ac))
			if u /= det; u < 0 || u > 1 {
				continue
			}
			v, t := d.Dot(s.Cross(ab))/det, ac.Dot(s.Cross(ab))/det
			if !(v >= 0 && u+v <= 1 && t > 0 && t < float64(most)) {
				continue
			}
			hit, solid := thing.paint(indices, mgl32.Vec3{float32(1 - u - v), float32(u), float32(v)})
			if !solid {
				continue
			}
			look, front := &thing.Look, det*float64(thing.Transform.Mat3().Det()) > 0
			glows := look.Unlit || look.Emission != mgl32.Vec3{}
			a.Blocked = a.Blocked || !look.NoShadow && !(glows && front)
			if t < nearest {
				n := ab.Cross(ac).Normalize().Mul(math.Copysign(1, det))
				hit.Distance, hit.Normal, hit.Blocked = float32(t), mgl32.Vec3{float32(n[0]), float32(n[1]), float32(n[2])}, a.Blocked
				if hit.Back = !front && !look.DoubleSided; hit.Back {
					hit.Emission = mgl32.Vec3{}
				}
				a, nearest = hit, t
			}
		}
	}
	return a
}

func (t *Thing) place(transform mgl32.Mat4) {
	var m mgl64.Mat4
	for i, value := range transform {
		m[i] = float64(value)
	}
	t.Transform, t.placed = transform, nil
	for _, p := range t.Geometry.Positions {
		t.placed = append(t.placed, m.Mul4x1(wide(p).Vec4(1)).Vec3())
	}
}

func (t *Thing) paint(indices []uint32, weights mgl32.Vec3) (a Answer, solid bool) {
	var uvs [2]mgl32.Vec2
	var color mgl32.Vec4
	for i, weight := range weights {
		if mesh := &t.Geometry; mesh.Colors == nil {
			color = mgl32.Vec4{1, 1, 1, 1}
		} else {
			color = color.Add(mesh.Colors[indices[i]].Mul(weight))
			uvs[0], uvs[1] = uvs[0].Add(mesh.UVs[0][indices[i]].Mul(weight)), uvs[1].Add(mesh.UVs[1][indices[i]].Mul(weight))
		}
	}
	m := &t.Look
	tint, glow := texel(m.ColorMap, uvs), texel(m.EmissionMap, uvs)
	for i := range 3 {
		if c := color[i] * tint[i] * m.Color[i]; m.Unlit {
			a.Emission[i] = c
		} else {
			a.Albedo[i], a.Emission[i] = c+(1-c)*m.Coat, m.Emission[i]*glow[i]
		}
	}
	return a, color[3]*tint[3]*m.Color[3] >= m.AlphaCutoff
}

func texel(m trace.Map, uvs [2]mgl32.Vec2) mgl32.Vec4 {
	if m.Image == nil {
		return mgl32.Vec4{1, 1, 1, 1}
	}
	wrap := func(coordinate float32, mode trace.Wrap, size int) int {
		i := int(math.Floor(float64(coordinate) * float64(size)))
		twice := (i%(2*size) + 2*size) % (2 * size)
		return [...]int{trace.Repeat: twice % size, trace.Clamp: min(max(i, 0), size-1), trace.Mirror: min(twice, 2*size-1-twice)}[mode]
	}
	uv := m.Transform.Mul3x1(uvs[m.UVSet].Vec3(1))
	c := m.Image.NRGBAAt(wrap(uv[0], m.WrapU, m.Image.Rect.Dx()), wrap(uv[1], m.WrapV, m.Image.Rect.Dy()))
	linear := func(v uint8) float32 {
		return float32(max(math.Pow((float64(v)/255+0.055)/1.055, 2.4), float64(v)/255/12.92))
	}
	return mgl32.Vec4{linear(c.R), linear(c.G), linear(c.B), float32(c.A) / 255}
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
