package kit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Frond returns a palm's leaf, about a metre long, that rises from the origin and arches towards -Z.
// It has no normals, and needs a double-sided material.
func Frond() *asset.Mesh {
	const pairs = 18
	mesh := &asset.Mesh{}
	rib := func(t float32) mgl32.Vec3 { return mgl32.Vec3{0, t * (1.3 - 0.6*t), -0.6 * t * t} }
	blade := func(corners ...mgl32.Vec3) {
		first := uint32(len(mesh.Positions))
		mesh.Positions, mesh.Indices = append(mesh.Positions, corners...), append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	for i := range pairs + 6 {
		t := float32(i) / (pairs + 6)
		from, to, width := rib(t), rib(t+1.0/(pairs+6)), mgl32.Vec3{0.006, 0, 0}
		blade(from.Sub(width), from.Add(width), to.Add(width), to.Sub(width))
		ahead, length := to.Sub(from), 0.1+0.9*t*(1-t)
		for side := float32(-1); side <= 1 && i >= 6; side += 2 {
			out := unit(ahead).Mul(0.3 + t).Add(mgl32.Vec3{side, -0.25, 0}).Normalize().Mul(length)
			middle := to.Add(out.Mul(0.4))
			blade(to, middle.Sub(ahead.Mul(0.35)), to.Add(out), middle.Add(ahead.Mul(0.35)))
		}
	}
	return mesh
}
