package session

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Pose is where a thing or a box of probes stands, at the session's time.
type Pose struct{ World, Local, Parent asset.Transform }

// Pose returns that of a table, if it has one.
func (s *Session) Pose(r Ref) (Pose, bool) {
	if _, thing := s.Thing(r); thing != nil {
		return Pose{thing.Transform(), thing.Local(), thing.Parent().Transform()}, true
	}
	if r.Table != "probe_grid" && r.Table != "reflection_probe" {
		return Pose{}, false
	}
	at := asset.At(s.Vector(r, "position", 0).Elem())
	at.Rotation = script.Euler(s.Vector(r, "rotation", 0))
	return Pose{at, at, asset.At(0, 0, 0)}, true
}

// Position is quicker than [Session.Pose], for where it stands in the world.
func (s *Session) Position(r Ref) (mgl32.Vec3, bool) {
	if _, thing := s.Thing(r); thing != nil {
		return thing.Transform().Position, true
	}
	pose, placed := s.Pose(r)
	return pose.World.Position, placed
}

// Vector returns the value of a table's key at the session's time. One number stands for all three. What the file
// leaves out, such as a third number, is otherwise.
func (s *Session) Vector(r Ref, key string, otherwise float64) mgl32.Vec3 {
	v := mgl32.Vec3{1, 1, 1}.Mul(float32(otherwise))
	size := len(s.Scene.Find(r.Path().To(key)...).Numbers())
	if size != 2 {
		size = 3
	}
	for i, x := range s.Track(r.Path(), key).Now(slices.Repeat([]float64{otherwise}, size)) {
		v[i] = float32(x)
	}
	return v
}

// Rounded spells numbers to some decimal places.
func Rounded(places int, numbers ...float32) tomledit.Value {
	per, rounded := math.Pow10(places), make([]float64, len(numbers))
	for i, x := range numbers {
		rounded[i] = math.Round(float64(x)*per) / per
	}
	return tomledit.Numbers(rounded...)
}

// Turn gives a table a rotation in its parent's space, by the key that it uses for that. The angles are those nearest to its last.
func (s *Session) Turn(r Ref, to mgl32.Quat) {
	if aim := s.Track(r.Path(), "look_at"); aim.Used() {
		from := s.Vector(r, "position", 0)
		target := from.Add(to.Rotate(mgl32.Vec3{0, 0, -s.Vector(r, "look_at", 0).Sub(from).Len()}))
		aim.Set(Rounded(3, target[:]...))
		return
	}
	was := s.Vector(r, "rotation", 0)
	if angles := Angles(to, was); angles.Sub(was).Len() > 1e-3 {
		s.Track(r.Path(), "rotation").Set(Rounded(2, angles[:]...))
	}
}

// Angles is the inverse of [script.Euler]. Of all the answers it gives the nearest to some angles.
func Angles(q mgl32.Quat, near mgl32.Vec3) mgl32.Vec3 {
	degrees := func(y, x float32) float32 { return mgl32.RadToDeg(float32(math.Atan2(float64(y), float64(x)))) }
	m, yaw := q.Normalize().Mat4().Mat3(), near[1]
	if (mgl32.Vec2{m.At(0, 2), m.At(2, 2)}).Len() > 1e-4 { // else any yaw will do, as the roll makes up for it
		yaw = degrees(m.At(0, 2), m.At(2, 2))
	}
	m = mgl32.Rotate3DY(-mgl32.DegToRad(yaw)).Mul3(m)
	a := mgl32.Vec3{degrees(-m.At(1, 2), m.At(2, 2)), yaw, degrees(-m.At(0, 1), m.At(0, 0))}
	b := mgl32.Vec3{180 - a[0], a[1] + 180, a[2] + 180}
	for i := range a {
		a[i] = near[i] + float32(math.Remainder(float64(a[i]-near[i]), 360))
		b[i] = near[i] + float32(math.Remainder(float64(b[i]-near[i]), 360))
	}
	if b.Sub(near).Len() < a.Sub(near).Len() {
		return b
	}
	return a
}

// Show puts a thing somewhere in its parent's space for as long as the drag lasts, in which the file is then not read.
func (s *Session) Show(r Ref, local asset.Transform) {
	if _, thing := s.Thing(r); thing != nil {
		thing.Move(local)
		s.live.held, s.live.stale = true, true
	}
}
