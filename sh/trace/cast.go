package trace

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// Hit is where a ray meets a surface.
type Hit struct {
	// Distance is in lengths of the ray's direction.
	Distance float32
	// Normal is the triangle's own, of unit length, and faces the ray.
	Normal mgl32.Vec3
	// Back is true if the ray hit the back of a one-sided surface, as it does from inside a solid.
	Back bool

	spot spot
	// The centre of the hit's instance tells it from other instances that moved.
	moved  bool
	centre mgl32.Vec3
}

// Cast returns a ray's nearest hit within the distance most, which may be infinite. The ray passes through glass.
func (s *Snapshot) Cast(origin, direction mgl32.Vec3, most float32) (hit Hit, ok bool) {
	return s.cast(origin, direction, most, traitPosed)
}

func (s *Snapshot) cast(origin, direction mgl32.Vec3, most float32, skipped uint32) (hit Hit, ok bool) {
	w := s.walk(origin, direction, most, false, skipped)
	if !w.found {
		return Hit{}, false
	}
	w.hit.Normal = w.hit.Normal.Mul(1 / max(abs(w.hit.Normal[0]), abs(w.hit.Normal[1]), abs(w.hit.Normal[2]))).Normalize()
	w.hit.Back = w.hit.Back && read[materialRecord](w.memory, w.hit.spot.look>>lookShift).Traits&materialDoubleSided == 0
	return w.hit, true
}

// Blocked casts a shadow ray, and reports whether a shadow caster lies within the distance most.
func (s *Snapshot) Blocked(origin, direction mgl32.Vec3, most float32) bool {
	return s.walk(origin, direction, most, true, traitPosed).found
}

// walk is the twin of walk.wgsl, with recursion for its stack.
type walk struct {
	memory        *memory
	shadow, found bool
	skipped       uint32 // traits
	hit           Hit
}

func (s *Snapshot) walk(origin, direction mgl32.Vec3, most float32, shadow bool, skipped uint32) walk {
	w := walk{memory: &s.memory, shadow: shadow, skipped: skipped, hit: Hit{Distance: most}}
	if near(origin) && near(direction) && direction.Len() > 0 {
		r := rayOf(origin.Sub(s.origin), direction)
		for i := range s.header.RootCount {
			w.visit(&r, s.header.Roots+i*cellsOf[bvh.Node](), nil)
		}
	}
	return w
}

type ray struct {
	origin, direction, inverse mgl32.Vec3
	across, up                 mgl32.Vec3 // at right angles to the direction
	octant                     uint32
}

func rayOf(origin, direction mgl32.Vec3) ray {
	r := ray{origin: origin, direction: direction}
	for i, d := range direction {
		r.inverse[i] = 1 / float32(math.Copysign(max(math.Abs(float64(d)), 1e-20), float64(d)))
		r.octant |= bit(r.inverse[i] < 0) << i
	}
	unit := direction.Normalize()
	if r.across = (mgl32.Vec3{-unit[1], unit[0], 0}); abs(unit[2]) > abs(unit[0]) {
		r.across = mgl32.Vec3{0, -unit[2], unit[1]}
	}
	r.up = unit.Cross(r.across)
	return r
}

// farSlack outweighs the rounding of a box's distances.
const farSlack = 1 + 1e-6

func (w *walk) visit(r *ray, at uint32, in *instanceRecord) {
	node := read[bvh.Node](w.memory, at)
	var scale, offset mgl32.Vec3
	for axis := range 3 {
		scale[axis], offset[axis] = node.Step(axis)*r.inverse[axis], (node.Corner[axis]-r.origin[axis])*r.inverse[axis]
	}
	for turn := range uint32(8) {
		slot := turn ^ r.octant
		if node.Filled&(1<<(2*slot)|1<<(16+slot)) == 0 || w.shadow && w.found {
			continue
		}
		enter, leave := float32(0), w.hit.Distance
		for axis := range 3 {
			side := r.octant >> axis & 1
			enter = max(enter, float32(node.Planes[axis][side][slot])*scale[axis]+offset[axis])
			leave = min(leave, float32(node.Planes[axis][1-side][slot])*scale[axis]+offset[axis])
		}
		switch {
		case !(enter <= leave*farSlack):
		case node.Filled&(1<<(16+slot)) != 0:
			w.visit(r, node.Children+rank(node.Filled>>16, slot)*cellsOf[bvh.Node](), in)
		default:
			for item := rank(node.Filled, 2*slot); item < rank(node.Filled, 2*slot+2); item++ {
				if node.Items&ofInstances != 0 {
					w.enter(r, node.Items&^ofInstances+item*cellsOf[instanceRecord]())
				} else {
					w.test(r, node.Items+item*cellsOf[facet](), in)
				}
			}
		}
	}
}

// rank counts the bits below one.
func rank(mask, bit uint32) uint32 { return uint32(bits.OnesCount32(mask & (1<<bit - 1))) }

func (w *walk) enter(r *ray, at uint32) {
	in := read[instanceRecord](w.memory, at)
	if in.Root == 0 || in.Traits&w.skipped != 0 {
		return
	}
	var origin, direction mgl32.Vec3
	offset := r.origin.Sub(mgl32.Vec3{in.Rows[0][3], in.Rows[1][3], in.Rows[2][3]})
	for i, row := range in.Rows {
		origin[i], direction[i] = row.Vec3().Dot(offset), row.Vec3().Dot(r.direction)
	}
	inner := rayOf(origin, direction)
	w.visit(&inner, in.Root, &in)
}

// test is watertight (Woop, Benthin and Wald, 2013): triangles that share an edge compare the same two products.
func (w *walk) test(r *ray, at uint32, in *instanceRecord) {
	t := read[triangleRecord](w.memory, at)
	var x, y, weights mgl32.Vec3
	for i, corner := range [...]mgl32.Vec3{t.A, t.B, t.C} {
		offset := corner.Sub(r.origin)
		x[i], y[i] = offset.Dot(r.across), offset.Dot(r.up)
	}
	for i := range weights {
		weights[i] = float32(x[(i+1)%3]*y[(i+2)%3]) - float32(y[(i+1)%3]*x[(i+2)%3])
	}
	sum := weights[0] + weights[1] + weights[2]
	if sum == 0 || min(weights[0], weights[1], weights[2]) < 0 && max(weights[0], weights[1], weights[2]) > 0 {
		return
	}
	normal := t.B.Sub(t.A).Cross(t.C.Sub(t.A))
	along := normal.Dot(r.direction)
	hit := Hit{Distance: normal.Dot(t.A.Sub(r.origin)) / along, spot: spot{t.Look, t.Corners, t.Index, weights.Mul(1 / sum)}}
	if !(hit.Distance > 0 && hit.Distance < w.hit.Distance) {
		return
	}
	hit.Normal, hit.Back = normal, along > 0
	if along > 0 {
		hit.Normal = normal.Mul(-1)
	}
	if in == nil {
		hit.Back = hit.Back != (t.Look&lookMirrored != 0)
	} else {
		// In its mesh's space a mirrored triangle has its front where it always had.
		n := hit.Normal
		hit.Normal = in.Rows[0].Mul(n[0]).Add(in.Rows[1].Mul(n[1])).Add(in.Rows[2].Mul(n[2])).Vec3()
		hit.spot.look, hit.spot.corners = in.Look, in.Corners
		hit.moved, hit.centre = in.Traits&traitMoving != 0, mgl32.Vec3{in.Rows[0][3], in.Rows[1][3], in.Rows[2][3]}
	}
	look := hit.spot.look
	if w.shadow && (look&lookNoShadow != 0 || look&lookGlowing != 0 && !hit.Back) {
		return
	}
	if look&(lookMasked|lookGlass) != 0 {
		if _, solid := hit.spot.surface(w.memory); !solid {
			return
		}
	}
	w.hit, w.found = hit, true
}
