package trace

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Lamp is a point or spot light, as in glTF, or an area light.
// The zero value is dark, as is one with a number that is not finite.
type Lamp struct {
	Position mgl32.Vec3
	// Intensity is in candela.
	Intensity mgl32.Vec3
	// Range is the distance at which the light has faded out. Default: none.
	Range float32
	// Direction, if not zero, makes it a spot light. It has full intensity within InnerCone of that direction, and none
	// beyond OuterCone. Both angles are in radians.
	Direction            mgl32.Vec3
	InnerCone, OuterCone float32
	// NoShadow lets its light through everything.
	NoShadow bool
	// Radius makes it a sphere light of the same intensity. For a tube, it is the tube's radius.
	Radius float32
	// Side, if not zero, makes it a diffuse area light. Without a Direction it is a tube, whose axis and length are
	// Side, and Intensity is measured from the side. With a Direction it is a rectangle, whose edges are Side and
	// Height, and Intensity is measured head on. Both ignore the cone angles.
	Side   mgl32.Vec3
	Height float32
}

// Sun is a directional light. The zero value is dark, as is one with a number that is not finite.
type Sun struct {
	// Direction is the way that the light travels.
	Direction mgl32.Vec3
	// Illuminance is in lux.
	Illuminance mgl32.Vec3
	// NoShadow lets its light through everything.
	NoShadow bool
	// Angle is the sun's angular diameter, in radians.
	Angle float32
}

// SetLamp puts a lamp at an index, in place of what was there. The zero Lamp removes it.
func (s *Scene) SetLamp(index int, lamp Lamp) error {
	if index < 0 || index >= MaxLamps {
		return fmt.Errorf("trace: lamp %d is not from 0 to %d", index, MaxLamps-1)
	}
	if lamp.Range = max(lamp.Range, 0); lamp.Range > farthest {
		lamp.Range = 0
	}
	lamp.Radius, lamp.Height = mgl32.Clamp(lamp.Radius, 0, farthest), mgl32.Clamp(lamp.Height, 0, farthest)
	if !shines(lamp.Intensity) || !near(lamp.Position) || !near(lamp.Direction) || !near(lamp.Side) ||
		!finite(lamp.Range, lamp.InnerCone, lamp.OuterCone, lamp.Radius, lamp.Height) {
		lamp = Lamp{}
	}
	if s.lamps.At(index) != lamp {
		s.lamps.Set(index, lamp)
		s.edits.lamps = true
	}
	return nil
}

// MoveLamp is a fast [Scene.SetLamp] that changes only the position. If the lamp gives no light, either now or at the
// new position, it does nothing and returns false.
func (s *Scene) MoveLamp(index int, position mgl32.Vec3) bool {
	if index < 0 || index >= s.lamps.Len() || !near(position) {
		return false
	}
	lamp := &s.lamps.From(index)[0]
	if lamp.dark() {
		return false
	}
	if lamp.Position != position {
		s.lamps.Edit(index).Position, s.edits.lamps = position, true
	}
	return true
}

// dark is for a scene's lamps, which are then the zero value.
func (l *Lamp) dark() bool { return zero(&l.Intensity) }

// SetSun puts a sun at an index, in place of what was there. The zero Sun removes it.
func (s *Scene) SetSun(index int, sun Sun) error {
	if index < 0 || index >= MaxSuns {
		return fmt.Errorf("trace: sun %d is not from 0 to %d", index, MaxSuns-1)
	}
	sun.Angle = mgl32.Clamp(sun.Angle, 0, math.Pi)
	if !shines(sun.Illuminance) || !finite(sun.Angle) || !near(sun.Direction) || sun.Direction.Len() == 0 {
		sun = Sun{}
	}
	if s.suns.At(index) != sun {
		s.suns.Set(index, sun)
		s.edits.suns = true
	}
	return nil
}

func shines(c mgl32.Vec3) bool {
	return finite(c[:]...) && min(c[0], c[1], c[2]) >= 0 && c != mgl32.Vec3{}
}

// record writes in place, which is several times as fast as returning one.
func (l *Lamp) record(r *lightRecord, origin *mgl32.Vec3) {
	*r = lightRecord{}
	for i := range 3 {
		r.Position[i], r.Intensity[i], r.HalfSide[i] = l.Position[i]-origin[i], l.Intensity[i], l.Side[i]*0.5
	}
	r.ConeOffset, r.Extent, r.Flags = 1, l.extent(), lightCasts*bit(!l.NoShadow)
	if l.Range > 0 {
		r.InverseRange2 = min(1/(l.Range*l.Range), math.MaxFloat32)
	}
	if zero(&l.Direction) && zero(&l.Side) {
		return
	}
	switch length, long := l.Direction.Len(), l.Side != (mgl32.Vec3{}); {
	case long && length > 0:
		r.Back, r.ConeOffset, r.Flags = l.Direction.Mul(-1/length), l.Height/2, r.Flags|lightRectangle
	case long:
		r.ConeOffset, r.Flags = l.Radius, r.Flags|lightTube
	case length > 0:
		inner, outer := math.Cos(float64(l.InnerCone)), math.Cos(float64(l.OuterCone))
		scale := 1 / max(inner-outer, 1e-3)
		r.Back, r.ConeOffset = l.Direction.Mul(-float32(scale)/length), float32(-outer*scale)
	}
}

// extent returns how far the lamp reaches from its position.
func (l *Lamp) extent() float32 {
	if zero(&l.Side) {
		return l.Radius + l.Height/2
	}
	return l.Radius + mgl32.Vec2{l.Side.Len(), l.Height}.Len()/2
}

// zero is several times as fast as ==.
func zero(v *mgl32.Vec3) bool { return v[0] == 0 && v[1] == 0 && v[2] == 0 }

func (s *Sun) record() lightRecord {
	return lightRecord{
		Back: s.Direction.Normalize().Mul(-1), Intensity: s.Illuminance, Extent: float32(math.Sin(float64(s.Angle) / 2)), Flags: lightCasts * bit(!s.NoShadow),
	}
}

func bit(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}
