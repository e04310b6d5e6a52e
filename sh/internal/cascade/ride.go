package cascade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/sh/trace"
)

// ride is the vehicle that carries an eye, if any. Probes that stood still would pass through its
// walls, and bring the daylight in with them.
type ride struct {
	aboard  bool
	vehicle trace.InstanceID
	// step is how it moved in the last update, if it did.
	step  motion
	moved bool
}

// motion is a turn about one point, which then goes to another.
type motion struct {
	rotation mgl64.Quat
	from, to mgl64.Vec3
}

func (m motion) apply(p mgl64.Vec3) mgl64.Vec3 { return m.to.Add(m.rotation.Rotate(p.Sub(m.from))) }

func (r *ride) underWay() bool { return r.aboard && r.moved }

// board picks as the vehicle the moving instance that most of the hits are on.
func (r *ride) board(hits []trace.Hit, before, now *trace.Snapshot) {
	if !r.underWay() {
		r.vehicle, r.aboard = now.Mover(hits)
		r.track(before, now)
	}
}

// track finds the vehicle's step between two snapshots.
func (r *ride) track(before, now *trace.Snapshot) {
	if r.moved = false; !r.aboard || before == nil {
		return
	}
	from, was := before.Transform(r.vehicle)
	to, is := now.Transform(r.vehicle)
	if r.aboard, r.moved = is, was && is && from != to; r.moved {
		r.step = motion{rotationOf(to).Mul(rotationOf(from).Conjugate()), widen(from.Col(3).Vec3()), widen(to.Col(3).Vec3())}
	}
}

// rotationOf leaves out a transform's scale, shear and mirroring.
func rotationOf(m mgl32.Mat4) mgl64.Quat {
	x := widen(m.Col(0).Vec3()).Normalize()
	z := x.Cross(widen(m.Col(1).Vec3())).Normalize()
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, z.Cross(x), z).Mat4())
}
