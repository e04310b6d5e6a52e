package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// placed is an instance as a [Snapshot] has it.
type placed struct {
	mesh                             *mesh
	material                         *material
	transform                        affine
	pose                             *Pose  // nil if it is rigid
	generation                       uint32 // of its handle
	moving, detail, transient, shown bool
}

// Bounds returns a box around the part, in the world.
func (p placed) Bounds() aabb.Box { return aabb.Box(p.box(mgl32.Vec3{})) }

// Triangles returns the number of the part's triangles.
func (p placed) Triangles() int { return p.mesh.triangles() }

// Triangle returns the corners of a triangle in the world, anticlockwise from its front even if the
// part is mirrored. One that is left out has no area.
func (p placed) Triangle(index int) [3]mgl32.Vec3 {
	corners, ok := p.corners(index, mgl32.Vec3{})
	if !ok {
		centre := p.centre(mgl32.Vec3{})
		return [3]mgl32.Vec3{centre, centre, centre}
	}
	if p.transform.det() < 0 {
		corners[1], corners[2] = corners[2], corners[1]
	}
	return corners
}

func (p *placed) traits() uint32 { return traitDetail*bit(p.detail) | traitPosed*bit(p.pose != nil) }

// corners returns a triangle as seen from an origin, and whether it counts.
func (p *placed) corners(index int, origin mgl32.Vec3) ([3]mgl32.Vec3, bool) {
	corners, ok := p.mesh.triangle(index)
	for i := range corners {
		corners[i] = p.transform.apply(corners[i], origin)
	}
	return corners, ok
}

// centre returns the middle of the mesh's box, from which its own tree is measured.
func (p *placed) centre(origin mgl32.Vec3) mgl32.Vec3 {
	return p.transform.apply(p.mesh.centre, origin)
}

func (p *placed) box(origin mgl32.Vec3) (box bvh.Box) {
	const rounding = 4e-7
	centre, half, m := p.centre(origin), p.mesh.half, &p.transform
	if p.pose != nil {
		centre, half = m.apply(p.pose.Bounds.Min.Add(p.pose.Bounds.Max).Mul(0.5), origin), p.pose.Bounds.Size().Mul(0.5)
	}
	for i := range 3 {
		reach := abs(m[0][i])*half[0] + abs(m[1][i])*half[1] + abs(m[2][i])*half[2]
		reach += (reach + abs(centre[i])) * rounding
		box.Min[i], box.Max[i] = centre[i]-reach, centre[i]+reach
	}
	return box
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
