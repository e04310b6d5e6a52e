package sh

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is an oriented box in world space.
type Box struct {
	Centre mgl32.Vec3
	// Size is the length of each side.
	Size mgl32.Vec3
	// Rotation orients the box. The zero value means no rotation.
	Rotation mgl32.Quat
}

// Axes returns the directions of the box's sides, as columns.
func (b Box) Axes() mgl32.Mat3 {
	return cmp.Or(b.Rotation, mgl32.QuatIdent()).Normalize().Mat4().Mat3()
}

// WorldFromCube returns the matrix that takes the cube from -1 to 1 to the box.
func (b Box) WorldFromCube() mgl32.Mat4 {
	return mgl32.Translate3D(b.Centre.Elem()).Mul4(b.Axes().Mat4()).Mul4(mgl32.Scale3D(b.Size.Mul(0.5).Elem()))
}

func (b Box) validate() error {
	if !(min(b.Size[0], b.Size[1], b.Size[2]) > 0) {
		return fmt.Errorf("its size is %v, and each side must be above 0", b.Size)
	}
	for _, v := range b.WorldFromCube() {
		if !(math.Abs(float64(v)) <= math.MaxFloat32) {
			return fmt.Errorf("its box, %v, is not finite", b)
		}
	}
	return nil
}

// Grid is a lattice of light probes that fills a box, with a probe on each corner.
type Grid struct {
	Box
	// Counts is the number of probes along each axis: at least 2.
	Counts [3]int
}

// GridOf returns a grid that fills box as evenly as possible, with at most the given number of probes but at least 8.
func GridOf(box Box, probes int) Grid {
	g := Grid{box, [3]int{2, 2, 2}}
	for {
		next, spacing, widest := g, g.Spacing(), 0
		for axis := range 3 {
			if spacing[axis] > spacing[widest] {
				widest = axis
			}
		}
		if next.Counts[widest]++; next.Probes() > min(probes, MaxProbes) {
			return g
		}
		g = next
	}
}

// Probes returns how many probes the grid has.
func (g Grid) Probes() int { return g.Counts[0] * g.Counts[1] * g.Counts[2] }

// Spacing returns the distance between neighbours along each side.
func (g Grid) Spacing() (spacing mgl32.Vec3) {
	for axis, count := range g.Counts {
		spacing[axis] = g.Size[axis] / float32(count-1)
	}
	return spacing
}

// Position returns where a probe stands, before it is moved out of geometry. X runs fastest, then Y.
func (g Grid) Position(probe int) mgl32.Vec3 {
	local := g.Size.Mul(-0.5)
	for axis, count := range g.Counts {
		local[axis], probe = local[axis]+float32(probe%count)*g.Spacing()[axis], probe/count
	}
	return g.Centre.Add(g.Axes().Mul3x1(local))
}

// Reach returns the volume that the grid lights: its box, plus one cell on each side over which the light fades out.
func (g Grid) Reach() Box { return Box{g.Centre, g.Size.Add(g.Spacing().Mul(2)), g.Rotation} }

// Validate reports why the grid cannot be used.
func (g Grid) Validate() error {
	if most := max(g.Counts[0], g.Counts[1], g.Counts[2]); min(g.Counts[0], g.Counts[1], g.Counts[2]) < 2 || most > MaxProbes || g.Probes() > MaxProbes {
		return fmt.Errorf("it has %v probes, and needs at least 2 a side and at most %d in all", g.Counts, MaxProbes)
	}
	return g.validate()
}

// ReflectionProbe is a cubemap captured at one point, and parallax-corrected to a box.
type ReflectionProbe struct {
	Box
	// Position is the capture point, in world space.
	Position mgl32.Vec3
	// Fade is how far beyond its box the probe fades out, in metres.
	Fade float32
}

// Reach returns the volume that the probe affects: its box, grown by Fade.
func (p ReflectionProbe) Reach() Box {
	return Box{p.Centre, p.Size.Add(mgl32.Vec3{2, 2, 2}.Mul(p.Fade)), p.Rotation}
}

// Validate reports why the probe cannot be used.
func (p ReflectionProbe) Validate() error {
	if !(p.Fade >= 0 && p.Fade <= math.MaxFloat32) {
		return fmt.Errorf("its fade is %v, and must be 0 or more", p.Fade)
	}
	if err := p.validate(); err != nil {
		return err
	}
	if local := p.Axes().Transpose().Mul3x1(p.Position.Sub(p.Centre)); !(max(
		mgl32.Abs(local[0])/p.Size[0], mgl32.Abs(local[1])/p.Size[1], mgl32.Abs(local[2])/p.Size[2]) <= 0.5) {
		return fmt.Errorf("its position, %v, is outside its box", p.Position)
	}
	return nil
}

// Layout is where a scene's probes are. Where several overlap, the finest grid and the smallest reflection probe take
// priority, whatever their order here.
type Layout struct {
	Grids       []Grid
	Reflections []ReflectionProbe
}
