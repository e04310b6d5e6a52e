package viewer

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

const (
	glideSeconds = 0.35
	// zoomRange bounds the zoom either way, as a factor from where the user took over.
	zoomRange = 1e4
)

// freeCamera orbits a pivot that lies straight ahead of it, and carries that along when it flies or
// looks around. So there are no modes, and every speed suits the scale that the user has zoomed to.
type freeCamera struct {
	stage.Shot
	yaw, pitch float32
	distance   float32 // to the pivot
	scale      float32 // the zoom since the start
	owed       moves

	// A glide leads from another shot to this one, and has this share still to go.
	from      stage.Shot
	remaining float32
}

func newFreeCamera(shot stage.Shot, scene asset.Box) *freeCamera {
	c := &freeCamera{Shot: shot, distance: depthOfInterest(shot.Transform, scene), scale: 1}
	c.yaw, c.pitch = angles(shot.Transform)
	// The scene's far plane was chosen for one place.
	if lens := &c.Camera; lens.FovY != 0 {
		lens.Far = 0
	} else if scene.Finite() {
		lens.Far = max(lens.Far, 2*c.distance+scene.Size().Len())
	}
	return c
}

// angles returns the yaw and pitch that look the same way as a transform.
func angles(t asset.Transform) (yaw, pitch float32) {
	ahead := t.Forward()
	level := math.Hypot(float64(ahead[0]), float64(ahead[2]))
	pitch = float32(math.Atan2(float64(ahead[1]), level))
	if level < 1e-3 {
		ahead = t.Rotation.Rotate(mgl32.Vec3{0, -ahead[1], 0})
	}
	return float32(math.Atan2(float64(-ahead[0]), float64(-ahead[2]))), pitch
}

// depthOfInterest is halfway along the part of the line of sight that is inside the scene.
func depthOfInterest(eye asset.Transform, scene asset.Box) float32 {
	if !scene.Finite() {
		return 1
	}
	enter, leave := float32(0), float32(math.MaxFloat32)
	for axis, step := range eye.Forward() {
		low, high := (scene.Min[axis]-eye.Position[axis])/step, (scene.Max[axis]-eye.Position[axis])/step
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	if enter <= leave && leave > 0 {
		return (enter + leave) / 2
	}
	if away := scene.Centre().Sub(eye.Position).Len(); away > 0 {
		return away
	}
	return 1
}

func (c *freeCamera) glideFrom(from stage.Shot) {
	if from.Camera.FovY != 0 {
		c.from, c.remaining = from, 1
	}
}

// advance moves the camera on by some seconds, and returns what to show.
func (c *freeCamera) advance(asked moves, seconds float32) *stage.Shot {
	if due := c.owed.ease(asked, seconds); due != (moves{}) {
		c.move(due)
	}
	shot := c.Shot
	if shot.Camera.FovY != 0 {
		shot.Camera.Near = min(shot.Camera.Near, c.distance/100)
	}
	if c.remaining = max(c.remaining-seconds/glideSeconds, 0); c.remaining > 0 {
		share, to := c.remaining*c.remaining*(3-2*c.remaining), &shot.Transform
		to.Position = to.Position.Add(c.from.Transform.Position.Sub(to.Position).Mul(share))
		if to.Rotation.Dot(c.from.Transform.Rotation) < 0 {
			to.Rotation = to.Rotation.Scale(-1)
		}
		to.Rotation = mgl32.QuatNlerp(to.Rotation, c.from.Transform.Rotation, share)
		shot.Camera.FovY += (c.from.Camera.FovY - shot.Camera.FovY) * share
	}
	return &shot
}

func (c *freeCamera) move(m moves) {
	at := &c.Transform
	c.turn(m.look)
	toPivot := at.Forward().Mul(c.distance)
	c.turn(m.orbit)
	halfHeight := c.distance * float32(math.Tan(float64(c.Camera.FovY/2)))
	if c.Camera.FovY == 0 {
		// Coming nearer would show no change.
		c.Camera.HalfHeight *= c.rescale(m.fly[2] - m.zoom)
		halfHeight, m.fly = c.Camera.HalfHeight, mgl32.Vec3{m.fly[0], m.fly[1], 0}.Mul(2*c.Camera.HalfHeight)
	} else {
		c.distance *= c.rescale(-m.zoom)
		m.fly = m.fly.Mul(c.distance)
	}
	step := toPivot.Sub(at.Forward().Mul(c.distance))
	step = step.Add(at.Rotation.Rotate(m.pan.Mul(2 * halfHeight).Vec3(0).Add(mgl32.Vec3{m.fly[0], 0, m.fly[2]})))
	step[1] += m.fly[1]
	if at.Position = at.Position.Add(step); c.Camera.FovY != 0 {
		c.distance *= c.rescale(m.reach)
	}
}

func (c *freeCamera) turn(by mgl32.Vec2) {
	c.yaw = float32(math.Remainder(float64(c.yaw+by[0]), 2*math.Pi))
	c.pitch = mgl32.Clamp(c.pitch+by[1], -math.Pi/2, math.Pi/2)
	c.Transform = c.Transform.Turned(c.yaw, c.pitch)
}

// rescale returns e to a power, or as near that as the zoom's range allows.
func (c *freeCamera) rescale(power float32) (factor float32) {
	before := c.scale
	c.scale = mgl32.Clamp(c.scale*exp(power), 1/zoomRange, zoomRange)
	return c.scale / before
}

func exp(power float32) float32 { return float32(math.Exp(float64(power))) }
