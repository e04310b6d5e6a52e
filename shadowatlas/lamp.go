package shadowatlas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
)

// Lamp is a point light or a spot light. One that is not finite casts no shadow.
type Lamp struct {
	Position mgl32.Vec3
	// Direction is where a spot shines, and zero for a point light. It may have any length.
	Direction mgl32.Vec3
	// OuterCone is the angle from a spot's axis to its edge, in radians.
	OuterCone float32
	// Range is the distance at which the light ends, in metres. 0 is unlimited.
	Range float32
	// Intensity only ranks lamps when atlas space is divided. Changing it redraws nothing, unless the lamp then needs a
	// much larger tile.
	Intensity float32
	// Moving is a hint that the lamp will move, so its shadow is never cached in the static half. Otherwise it is
	// cached until it first moves.
	Moving bool
}

// optics is all of a lamp that its shadow depends on.
type optics struct {
	position, direction mgl32.Vec3 // a cube has no direction
	lens                uint8
	reach               float32
}

// The filter looks a little past the end of the light.
const reachMargin = 1.0625

func (l *Lamp) optics() (o optics, ok bool) {
	o = optics{position: l.Position, reach: float32(math.Inf(1))}
	if l.Range > 0 {
		o.reach = l.Range * reachMargin
	}
	if l.Direction != (mgl32.Vec3{}) && l.OuterCone < float32(math.Atan(widestTangent)) {
		steps := lensesAnOctave * math.Log2(widestTangent/math.Tan(float64(max(l.OuterCone, 1e-6))))
		o.direction, o.lens = l.Direction.Normalize(), 1+uint8(min(max(steps, 0), lenses-1))
	}
	finite := o.position.Add(o.direction).Add(l.Direction).Dot(mgl32.Vec3{})+0*l.OuterCone+0*l.Intensity == 0
	return o, finite && l.Range >= 0
}

func (o *optics) tangent() float32 {
	return widestTangent * float32(math.Exp2(-float64(o.lens-1)/lensesAnOctave))
}

// appendFaces appends the pictures that shadowatlas_lamp reads.
func (o *optics) appendFaces(into []face) ([]face, layout) {
	if o.lens == 0 {
		for i := range 6 {
			f := face{origin: o.position, reach: o.reach}
			f.right, f.up, f.forward = cubeFace(i)
			into = append(into, f)
		}
		return into, cubeLayout
	}
	up := spotUp(o.direction).Mul(1 / o.tangent())
	return append(into, face{origin: o.position, right: o.direction.Cross(up), up: up, forward: o.direction, reach: o.reach}), spotLayout
}

// cubeFace slants a face's texels across upright posts. On the four sides those run along its right, since the
// face has texels to spare the other way. The shader finds the same vectors.
func cubeFace(i int) (right, up, forward mgl32.Vec3) {
	if right, up, forward = camera.CubeFace(i); forward[0] != 0 {
		right, up = up.Mul(forward[0]), right.Mul(-forward[0])
	}
	return right, up.Mul(1 - cubeShear).Add(right.Mul(cubeShear)), forward
}

// spotUp turns a spot's texels against upright posts, as a cascade's are. The shader finds the same vector.
func spotUp(forward mgl32.Vec3) mgl32.Vec3 {
	level := mgl32.Vec3{spotPole*forward[1] - forward[2], 0, forward[0]}
	upright := level.Cross(forward)
	return upright.Mul(math.Phi).Add(upright.Cross(forward)).Normalize()
}

// lamp is a Lamp and its shadow.
type lamp struct {
	shadow
	optics
	index     int
	intensity float32
	sizedFor  float32 // the intensity when its static tile was sized
	secant    float32 // of a spot's angle
	moving    bool
	word      Word
	// sharpened says that a camera is near, and enlarged that its static tile was last sized for that.
	sharpened, enlarged bool
}

// extent returns how far the light matters in a scene.
func (l *lamp) extent(scene *aabb.Box) float32 {
	across := distance(scene.Min, scene.Max)
	if l.reach <= across {
		return l.reach
	}
	return min(l.reach, across+float32(math.Sqrt(float64(distance2(scene, l.position)))))
}

// sphere returns a sphere around what the lamp lights.
func (l *lamp) sphere(scene *aabb.Box) (centre mgl32.Vec3, radius float32) {
	extent := l.extent(scene)
	if l.lens == 0 {
		return l.position, extent
	}
	radius = extent / 2 * l.secant
	return l.position.Add(l.direction.Mul(radius)), radius
}

// contribution weighs the area that the lamp lights and the light that it gives.
func (l *lamp) contribution(scene *aabb.Box) float64 {
	solidAngle := 4 * math.Pi
	if l.lens != 0 {
		tangent := float64(l.tangent())
		solidAngle = 2 * math.Pi * (1 - 1/math.Sqrt(1+tangent*tangent))
	}
	return solidAngle * float64(min(l.reach, distance(scene.Min, scene.Max))) * math.Sqrt(float64(l.intensity))
}
