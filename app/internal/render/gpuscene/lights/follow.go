package lights

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/trace"
)

// Follower keeps a copy of the lights, as a [trace.Scene] does.
type Follower interface {
	SetLamp(index int, lamp trace.Lamp) error
	MoveLamp(index int, position mgl32.Vec3) bool
	SetSun(index int, sun trace.Sun) error
}

// Follow tells a follower of every light now, and of each change from now on.
func (t *Table) Follow(follower Follower) {
	t.follower = follower
	for i := range t.lamps.records.Items {
		t.tell(ID{index: i})
	}
	for i := range t.suns.records.Items {
		t.tell(ID{index: i, sun: true})
	}
}

// tell works a light out again from its record, so that a table with no follower keeps nothing more.
// A light beyond the follower's limits is only missing from its copy.
func (t *Table) tell(id ID) {
	if t.follower == nil {
		return
	}
	a := t.arrayOf(id)
	r, noShadow := &a.records.Items[id.index], a.shadowless[id.index]
	if id.sun {
		angle := float32(2 * math.Asin(float64(r.Place.X())))
		_ = t.follower.SetSun(id.index, trace.Sun{Direction: r.Back.Vec3().Mul(-1), Illuminance: r.Intensity, NoShadow: noShadow, Angle: angle})
		return
	}
	lamp := trace.Lamp{Position: r.Place.Vec3(), Intensity: r.Intensity, NoShadow: noShadow}
	if inverseRange2 := math.Abs(float64(r.Place.W())); inverseRange2 > 0 {
		lamp.Range = float32(1 / math.Sqrt(inverseRange2))
	}
	if scale := r.Back.Vec3().Len(); scale > 0 {
		angle := func(ramp float32) float32 {
			return float32(math.Acos(float64(min(max((ramp-r.Back.W())/scale, -1), 1))))
		}
		lamp.Direction, lamp.InnerCone, lamp.OuterCone = r.Back.Vec3().Mul(-1/scale), angle(1), angle(0)
	}
	if id.index < len(a.shapes) {
		s := &a.shapes[id.index]
		lamp.Radius, lamp.Side, lamp.Height = s.Radius, s.HalfX.Mul(2), 2*s.HalfY.Len()
	}
	_ = t.follower.SetLamp(id.index, lamp)
}
