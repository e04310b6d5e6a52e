package shadowatlas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// Cascades is a sun's shadow for one view. The zero value is none. A slice of them is, byte for
// byte, the storage buffer of [Shader].
type Cascades struct {
	// Word is the tile, which the cascades share.
	Word    Word
	longest float32 // the way from a caster to its shadow
	columns uint32  // of cascades, in two rows
	_       uint32
	faces   [maxCascades]cascade
}

// cascade is one box of a sun's shadow. A point less Origin, dotted with Right and Up, runs from -1 to 1;
// dotted with Depth, it is the depth less a half. An unused cascade is zero.
type cascade struct {
	Origin mgl32.Vec3
	_      float32
	Right  mgl32.Vec3
	_      float32
	Up     mgl32.Vec3
	_      float32
	Depth  mgl32.Vec3
	_      float32
	// Centre, from -1 to 1, is the middle of the part that is used. The box moves in steps; this glides
	// with the camera, and so does the blend into the next cascade.
	Centre mgl32.Vec2
	_      [2]float32
}

// sun is a directional light's shadow in one view.
type sun struct {
	shadow
	forward   mgl32.Vec3 // in the last plan
	near, far float32    // the distances that a perspective view's cascades span
	length    float32    // and how long an orthographic one's are together
	centres   [maxCascades]mgl32.Vec2
	drawn     Cascades // as the tile holds them
}

const (
	// The outer tenth of a cascade blends into the next.
	cascadeBlend = 0.1
	// A cascade moves in steps of this share of its half width. That is a whole number of texels, so
	// edges do not shimmer, and between steps it stays cached.
	cascadeStep = 0.125
	// So this much to each side of its centre is always inside it, and this much is not blended.
	cascadeUsed = 1 - cascadeStep/2
	cascadeCore = cascadeUsed - cascadeBlend
)

// fit aims the cascades at what a view sees of the scene. One that is right but for a turn of the sun
// that it cannot show is left as it is. It reports whether any is.
func (s *sun) fit(forward mgl32.Vec3, view *View, scene, tight *aabb.Box, most float32) (lags bool) {
	eye, ahead := view.Camera.Position(), view.Camera.Forward()
	motion := turning{distance(forward, s.forward), chord(tight, forward)}
	// In steps, so that movers do not change it in every plan.
	s.drawn.longest = float32(math.Exp2(math.Ceil(math.Log2(float64(motion.throw)))))
	var ends [maxCascades + 1]float32
	before := s.faces
	splits, arranged := s.split(ends[:0], view, scene, most), sunLayout
	if len(splits)-1 > usualCascades {
		arranged = cubeLayout
	}
	if arranged != s.layout {
		before, s.base.blank, s.live.blank = nil, ^faceSet(0), ^faceSet(0)
	}
	s.layout, s.faces, s.forward, s.drawn.columns = arranged, s.faces[:0], forward, uint32(arranged.columns)
	for i, whole := 0, false; i+1 < len(splits) && !whole; i++ {
		away, radius := sliceSphere(view, splits[i], splits[i+1])
		centre := eye.Add(ahead.Mul(away))
		var f face
		kept := i < len(before) && motion.hides(distance(forward, before[i].forward), &before[i], s.texels(s.layout.rows))
		if kept {
			f, s.centres[i], whole = s.cascade(before[i].forward, centre, radius, scene)
			kept = f == before[i]
		}
		if !kept {
			f, s.centres[i], whole = s.cascade(forward, centre, radius, scene)
		}
		if i >= len(before) || f != before[i] {
			if s.turn(i); !motion.hides(motion.angle, &f, s.texels(s.layout.rows)) {
				s.fleeting |= 1 << i
			}
		}
		s.faces, lags = append(s.faces, f), lags || f.forward != forward
	}
	return lags
}

// texels is their number from a cascade's middle to its edge, along an axis on which the tile has so many cascades.
func (s *sun) texels(cascades int) float32 {
	return float32(max(s.live.tile.Size, leastCube)/cascades)/2 - border
}

// cascade returns the face around a sphere, where in it the sphere's middle lies, and whether it holds the whole scene.
func (s *sun) cascade(forward, centre mgl32.Vec3, radius float32, scene *aabb.Box) (f face, middle mgl32.Vec2, whole bool) {
	right := forward.Cross(mgl32.Vec3{0, 1, 0})
	if right.Len() < 1e-3 {
		right = forward.Cross(mgl32.Vec3{0, 0, 1})
	}
	right = right.Normalize()
	up := right.Cross(forward)
	// Upright posts that run along the texels are each drawn whole or not at all, so a fence's shadow would beat
	// against them. The golden slope repeats least. A cascade that is as wide as the scene stays level: it fits more tightly so.
	if !fits(right, radius, scene) && !fits(up, radius, scene) {
		right = right.Mul(math.Phi).Add(up).Normalize()
		up = right.Cross(forward)
	}
	low, high := along(scene, new(scene.Centre()), &forward)
	depth := max(high-low, 1e-3) * 1.125
	f = face{origin: scene.Centre(), forward: forward, depthScale: 1 / depth, reach: float32(math.Inf(1))}
	x, wholeX := span(&f.origin, &f.right, right, centre, radius, s.texels(s.layout.columns), scene)
	y, wholeY := span(&f.origin, &f.up, up, centre, radius, s.texels(s.layout.rows), scene)
	return f, mgl32.Vec2{x, y}, wholeX && wholeY
}

// fits reports whether the scene is no wider along an axis than a sphere.
func fits(axis mgl32.Vec3, radius float32, scene *aabb.Box) bool {
	_, high := along(scene, new(scene.Centre()), &axis)
	return high <= radius
}

// span fits one axis of a cascade around a sphere, or around the whole scene if that is narrower.
// It returns where in the cascade the middle of that lies.
func span(origin, scaled *mgl32.Vec3, axis, centre mgl32.Vec3, radius, inner float32, scene *aabb.Box) (middle float32, whole bool) {
	half := radius / cascadeCore
	if _, high := along(scene, new(scene.Centre()), &axis); high/cascadeCore <= half {
		*scaled = axis.Mul(cascadeCore / max(high, half/64))
		return 0, true
	}
	step := half / inner * float32(int(inner*cascadeStep))
	// Counted from the world's origin, so that the texels stay put when the scene's bounds change.
	snapped := math.Round(preciseDot(centre, axis)/float64(step)) * float64(step)
	*origin, *scaled = origin.Add(axis.Mul(float32(snapped-preciseDot(*origin, axis)))), axis.Mul(1/half)
	return float32(preciseDot(centre, axis)-snapped) / half, false
}

func preciseDot(a, b mgl32.Vec3) float64 {
	return float64(a[0])*float64(b[0]) + float64(a[1])*float64(b[1]) + float64(a[2])*float64(b[2])
}
