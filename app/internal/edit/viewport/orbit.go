package viewport

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/widget"
	"github.com/sconce3d/sconce/gpu/aabb"
)

const fovY = 0.8

// orbit is a camera that looks at a pivot.
type orbit struct {
	pivot                mgl32.Vec3
	yaw, pitch, distance float32
}

func (o *orbit) eye() asset.Transform {
	eye := asset.At(0, 0, 0).Turned(o.yaw, o.pitch)
	eye.Position = o.pivot.Sub(eye.Forward().Mul(o.distance))
	return eye
}

// from puts it at an eye, and keeps its distance.
func (o *orbit) from(eye asset.Transform) {
	x, y, z := eye.Forward().Elem()
	o.yaw, o.pitch = float32(math.Atan2(float64(-x), float64(-z))), float32(math.Asin(float64(mgl32.Clamp(y, -1, 1))))
	o.pivot = eye.Position.Add(eye.Forward().Mul(o.distance))
}

func (o *orbit) turn(by mgl32.Vec2) {
	o.yaw, o.pitch = o.yaw-by[0], mgl32.Clamp(o.pitch-by[1], -math.Pi/2, math.Pi/2)
}

// place gives the camera its first place: the scene's own, or else one that frames it.
func (p *Panel) place() {
	s := p.Session
	if p.orbit.distance == 0 {
		p.orbit = orbit{pivot: mgl32.Vec3{0, 0.8, 0}, yaw: 0.5, pitch: -0.3, distance: 7}
	}
	if _, fault := s.Fault(); p.placed || !s.Loaded() || fault != nil {
		return
	}
	p.placed = true
	p.frame(slices.DeleteFunc(slices.Clone(s.Entries()), func(e *session.Entry) bool { return e.Table == "camera" })) // or the pivot would lie short of the scene
	if in := s.Instance(); len(in.Cameras()) > 0 {
		eye := in.Views()[0].Transform
		p.orbit.distance = max(p.orbit.pivot.Sub(eye.Position).Dot(eye.Forward()), 1)
		p.orbit.from(eye)
	}
}

// Frame brings the selection into view, or with none the whole scene.
func (p *Panel) Frame() {
	s := p.Session
	p.Through = false
	p.frame(slices.DeleteFunc(slices.Clone(s.Entries()), func(e *session.Entry) bool {
		for e != nil && !s.Selected(e.Ref) {
			e = e.Parent
		}
		return e == nil && len(s.Selection()) > 0
	}))
}

func (p *Panel) frame(entries []*session.Entry) {
	whole := aabb.Empty()
	for _, entry := range entries {
		if pose, placed := p.Session.Pose(entry.Ref); placed {
			whole = whole.Union(p.extent(entry.Ref).Transformed(pose.World.Matrix()))
		}
	}
	if whole.Finite() {
		p.orbit.pivot, p.orbit.distance = whole.Centre(), max(1.4*whole.Size().Len(), 1e-3)
	}
}

// steer orbits with the left button, pans with the middle one, and looks and flies with the right.
func (p *Panel) steer(box widget.Box, touch widget.Touch) {
	p.place()
	t, o := p.UI.Tick, &p.orbit
	in, notches, moved := &t.Input, p.UI.Wheel(box)[1], mgl32.Vec2{}
	if touch.Dragged && !touch.Pressed && p.drag == nil {
		moved = in.Motion
	}
	heading := mgl32.Vec3{}
	if touch.Held && touch.Button == engine.MouseRight {
		heading = mgl32.Vec3{in.Axis('A', 'D'), in.Axis('Q', 'E'), in.Axis('W', 'S')}
	}
	if notches == 0 && moved == (mgl32.Vec2{}) && heading == (mgl32.Vec3{}) {
		return
	}
	if p.Through {
		p.Through = false
		o.from(p.lens.view.Transform)
	}
	switch eye := o.eye(); {
	case touch.Button == engine.MouseRight:
		o.turn(moved.Mul(0.003))
		if eye = eye.Turned(o.yaw, o.pitch); in.Held(engine.KeyShift) {
			heading = heading.Mul(4)
		}
		o.pivot = eye.Position.Add(eye.Forward().Mul(o.distance)).Add(eye.Rotation.Rotate(heading.Mul(0.8 * o.distance * t.Delta)))
	case touch.Button == engine.MouseMiddle || in.Held(engine.KeyShift):
		o.pivot = o.pivot.Add(eye.Rotation.Rotate(mgl32.Vec3{-moved[0], moved[1], 0}.Mul(p.lens.metresAPoint(o.pivot))))
	default:
		o.turn(moved.Mul(0.006))
	}
	o.distance = mgl32.Clamp(o.distance*float32(math.Exp(-0.15*float64(notches))), 1e-3, 1e6)
}
