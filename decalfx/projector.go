package decalfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// Layers is a set of layers: layer n is bit n.
type Layers uint16

// Shape is the volume that a projector fills.
type Shape uint8

const (
	// Box is the cube from -1 to 1.
	Box Shape = iota
	// Sphere is the ball of radius 1.
	Sphere
)

// Projector is a volume that writes data on the surfaces inside it. It looks down its -Z axis; U runs
// along +X and V along -Y, from 0 to 1. Projectors can be compared with ==.
type Projector struct {
	// WorldFromShape places the shape. If it is flat, or any number here is not finite, the projector is absent.
	WorldFromShape mgl32.Mat4
	Shape          Shape

	// Layers are the layers that it writes to, which selects the effects that it drives. A visible decal needs none.
	Layers Layers
	// Reaches picks the objects it lands on: those with one of these layers. Default: Layers, or
	// every object if that is empty too.
	Reaches Layers
	// Order puts it over projectors of a lower order. Of equals, the later in the list is on top.
	Order int32

	// Fade is 1 minus the opacity: 0 is full strength, and 1 is invisible.
	Fade float32
	// EdgeFade is the width of the soft edge, as a fraction from 0 to 1 of the distance from the shape's surface to its
	// centre. Default: a hard edge.
	EdgeFade float32
	// AngleFade fades it on surfaces that turn away from it. Default: no fade, even on back faces.
	AngleFade AngleFade

	// Source is what it writes. Default: solid white.
	Source Source
	// Paint makes it a visible decal. Default: it shows only through effects.
	Paint Paint
}

// AngleFade is a range of angles between a surface's normal and the direction to the projector.
// The projector has full strength up to StartRadians, and fades to nothing at EndRadians.
type AngleFade struct{ StartRadians, EndRadians float32 }

// Source is what a projector writes: the product of its parts, each channel from 0 to 1. Red, green
// and blue become the decal's value, and alpha multiplies its mask. The zero value is solid white.
type Source struct {
	// Color is linear. Default: opaque white.
	Color mgl32.Vec4
	// Image is stretched over the projector. With an Effect, it is instead that effect's image.
	Image *Image
	// UVs writes (u, v, 1), so that an effect can lay its own image or pattern over separate meshes.
	UVs bool
	// Region is the part of UV space that the projector covers: left, top, right and bottom.
	// Default: all, from 0 to 1.
	Region mgl32.Vec4
	// Effect, if not nil, computes the data in its source hook, with Params as its parameters.
	Effect *Effect
	Params Params
}

// Paint says how a visible decal changes the surface under its mask. The zero value changes nothing.
type Paint struct {
	// Color lays the source's value over the base colour, as a non-metal.
	Color bool
	// Normals bends the normal by a tangent-space map, with green towards its top. See [NewDataImage].
	Normals *Image
	// Roughness replaces the perceptual roughness, unless it is zero.
	Roughness float32
}

// Present reports whether the projector can write anything.
func (p *Projector) Present() bool {
	s := &p.Source
	return p.Fade < 1 && (p.Layers != 0 || p.Paint != Paint{}) && p.Shape <= Sphere &&
		bounded(p.WorldFromShape[:]...) && bounded(s.Color[:]...) && bounded(s.Region[:]...) &&
		bounded(p.Fade, p.EdgeFade, p.AngleFade.StartRadians, p.AngleFade.EndRadians, p.Paint.Roughness) &&
		solid(&p.WorldFromShape)
}

// solid reports whether mgl32 can invert a transform.
func solid(m *mgl32.Mat4) bool {
	return !mgl32.FloatEqual(m[0]*(m[5]*m[10]-m[6]*m[9])+m[1]*(m[6]*m[8]-m[4]*m[10])+m[2]*(m[4]*m[9]-m[5]*m[8]), 0)
}

// Receivers returns Reaches, or its default.
func (p *Projector) Receivers() Layers {
	switch {
	case p.Reaches != 0:
		return p.Reaches
	case p.Layers != 0:
		return p.Layers
	}
	return 1<<LayerCount - 1
}

// Bounds returns the projector's tightest axis-aligned bounding box.
func (p *Projector) Bounds() (box aabb.Box) {
	m := &p.WorldFromShape
	for axis := range 3 {
		x, y, z := m[axis], m[4+axis], m[8+axis]
		reach := abs(x) + abs(y) + abs(z)
		if p.Shape == Sphere {
			reach = float32(math.Sqrt(float64(x*x + y*y + z*z)))
		}
		box.Min[axis], box.Max[axis] = m[12+axis]-reach, m[12+axis]+reach
	}
	return box
}

// abs has no branch to mispredict, which mgl32's has.
func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

func bounded(values ...float32) bool {
	for _, v := range values {
		if !(abs(v) <= farthest) {
			return false
		}
	}
	return true
}
