package viewport

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/app/widget"
)

// The steps of snapping.
const snapMetres, snapDegrees, snapScale = 0.25, 15, 0.1

// drag is a handle that is held, and the things as they were when it was taken.
type drag struct {
	gizmo
	handle
	grip   mgl32.Vec3
	things []dragged
	ended  bool
}

type dragged struct {
	session.Ref
	session.Pose
	position, rotation, size mgl32.Vec3
	// sizeKey is the key that scaling changes, and sides its count of numbers.
	sizeKey string
	sides   int
}

func (p *Panel) grab(g gizmo, h handle, at mgl32.Vec3) {
	s := p.Session
	p.drag, s.Playing = &drag{gizmo: g, handle: h, grip: at}, false
	for _, r := range s.Roots() {
		if pose, placed := s.Pose(r); placed && pose.Parent.Scale[0] != 0 {
			d := dragged{Ref: r, Pose: pose, position: s.Vector(r, "position", 0), rotation: s.Vector(r, "rotation", 0)}
			d.sizeKey, d.sides = sizeKey(s, r)
			d.size = s.Vector(r, d.sizeKey, 1)
			p.drag.things = append(p.drag.things, d)
		}
	}
}

// sizeKey prefers a size, which leaves children alone, and so may differ by axis.
func sizeKey(s *session.Session, r session.Ref) (key string, sides int) {
	switch kind := s.Scene.Find(r.Path().To("type")...).Text(); {
	case s.Track(r.Path(), "scale").Used():
	case r.Table == "collider" && kind == "sphere":
		return "size", 1
	case r.Table == "shape" && (kind == "plane" || kind == "quad"), kind == "rectangle":
		return "size", 2
	case slices.Contains([]string{"shape", "projector", "decal", "fog_volume", "probe_grid", "reflection_probe"}, r.Table), kind == "box":
		return "size", 3
	}
	if r.Table == "include" || len(s.Entry(r).Children) > 0 {
		return "scale", 1
	}
	return "scale", 3
}

func snapped(x, step float32, snap bool) float32 {
	if !snap {
		return x
	}
	return mgl32.Round(x/step, 0) * step
}

func (d *drag) follow(p *Panel, touch widget.Touch) {
	s, in := p.Session, &p.UI.Tick.Input
	if d.ended = d.ended || in.Pressed(engine.KeyEscape); d.ended {
		s.Doc.Cancel()
		for _, thing := range d.things {
			s.Show(thing.Ref, thing.Local)
		}
		return
	}
	snap := p.Snap != in.Held(engine.KeyControl)
	switch p.Tool {
	case Move:
		d.move(p, touch.From, in.Cursor, snap)
	case Turn:
		d.turn(s, snapped(mgl32.RadToDeg(d.angle(p, touch.From, in.Cursor)), snapDegrees, snap))
	case Scale:
		centre, _ := p.lens.point(d.centre)
		arm, moved := touch.From.Sub(centre), in.Cursor.Sub(touch.From)
		factor := 1 + moved.Dot(arm)/max(arm.Dot(arm), 1)
		if d.axis == 3 {
			factor = float32(math.Exp(float64(moved[0]-moved[1]) / 120))
		}
		d.scale(s, factor, snap)
	}
}

func (d *drag) move(p *Panel, from, to mgl32.Vec2, snap bool) {
	axis := d.axes[d.axis]
	normal := axis
	if !d.across { // the plane through the axis that faces the eye most
		normal = axis.Cross(d.axes[3]).Cross(axis)
	}
	var ends [2]mgl32.Vec3
	for i, point := range [...]mgl32.Vec2{from, to} {
		ray, _ := p.UI.Tick.ScreenRay(p.lens.view, point)
		var meets bool
		if ends[i], meets = onPlane(ray, d.centre, normal); !meets {
			return
		}
	}
	var step mgl32.Vec3
	for i, along := range d.axes[:3] {
		if start := d.centre.Dot(along); d.axis == 3 || d.across != (i == d.axis) {
			step = step.Add(along.Mul(snapped(start+ends[1].Sub(ends[0]).Dot(along), snapMetres, snap) - start))
		}
	}
	// No more digits than a point on the screen is worth.
	places := min(max(int(math.Ceil(-math.Log10(float64(d.length/handlePoints)))), 2), 6)
	for _, thing := range d.things {
		position := thing.position.Add(thing.Parent.Rotation.Conjugate().Rotate(step).Mul(1 / thing.Parent.Scale[0]))
		for i := range position {
			if mgl32.Abs(position[i]-thing.position[i]) > 1e-6 {
				position[i] = mgl32.Round(position[i], places)
			}
		}
		p.Session.Track(thing.Path(), "position").Set(session.Rounded(6, position[:]...))
		if thing.Local.Position = position; p.Session.Track(thing.Path(), "look_at").Used() {
			thing.Local = thing.Local.LookingAt(p.Session.Vector(thing.Ref, "look_at", 0))
		}
		p.Session.Show(thing.Ref, thing.Local)
	}
}

// angle returns how far the mouse has gone along the ring's tangent where it was gripped.
func (d *drag) angle(p *Panel, from, to mgl32.Vec2) float32 {
	a, _ := p.lens.point(d.grip)
	b, _ := p.lens.point(d.grip.Add(d.axes[d.axis].Cross(d.grip.Sub(d.centre)).Mul(0.05)))
	return to.Sub(from).Dot(b.Sub(a)) / max(b.Sub(a).Len(), 1e-6) / handlePoints
}

// turn turns each thing about its own origin.
func (d *drag) turn(s *session.Session, degrees float32) {
	for _, thing := range d.things {
		turn := mgl32.QuatRotate(mgl32.DegToRad(mgl32.Round(degrees, 0)), thing.Parent.Rotation.Conjugate().Rotate(d.axes[d.axis]))
		if thing.Local.Rotation = turn.Mul(thing.Local.Rotation); s.Track(thing.Path(), "look_at").Used() {
			s.Turn(thing.Ref, thing.Local.Rotation)
		} else {
			s.Turn(thing.Ref, turn.Mul(script.Euler(thing.rotation)))
		}
		s.Show(thing.Ref, thing.Local)
	}
}

func (d *drag) scale(s *session.Session, factor float32, snap bool) {
	for _, thing := range d.things {
		size, flat := thing.size, s.Scene.Find(thing.Path().To("type")...).Text() == "plane" && thing.sides == 2
		for axis := range axes {
			side := axis
			if flat { // its two numbers lie along X and Z
				side = [...]int{0, 2, 1}[axis]
			}
			if (d.axis == axis || d.axis == 3 || thing.sides == 1) && size[side] != 0 && (side < 2 || thing.sides != 2) {
				grown := mgl32.Round(max(mgl32.Abs(size[side])*factor, 0.001), 3)
				if snap {
					grown = max(snapped(grown, snapScale, true), snapScale)
				}
				thing.Local.Scale[axis] *= grown / mgl32.Abs(size[side])
				size[side] *= grown / mgl32.Abs(size[side])
			}
		}
		sides := thing.sides
		if size[0] == size[1] && (sides == 2 || size[1] == size[2]) {
			sides = 1
		}
		s.Track(thing.Path(), thing.sizeKey).Set(session.Rounded(4, size[:sides]...))
		if thing.sizeKey == "scale" || thing.Table == "shape" && len(s.Entry(thing.Ref).Children) == 0 {
			s.Show(thing.Ref, thing.Local)
		}
	}
}
