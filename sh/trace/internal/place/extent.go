package place

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
)

// extent is a box along the axes of some frame.
type extent struct{ low, high mgl32.Vec3 }

func around(points ...mgl32.Vec3) extent {
	e := extent{everyWay(math.MaxFloat32), everyWay(-math.MaxFloat32)}
	for _, p := range points {
		e = e.with(extent{p, p})
	}
	return e
}

func everyWay(length float32) mgl32.Vec3 { return mgl32.Vec3{length, length, length} }

func (e extent) with(other extent) extent {
	for axis := range 3 {
		e.low[axis], e.high[axis] = min(e.low[axis], other.low[axis]), max(e.high[axis], other.high[axis])
	}
	return e
}

func (e extent) clipped(other extent) extent {
	for axis := range 3 {
		e.low[axis], e.high[axis] = max(e.low[axis], other.low[axis]), min(e.high[axis], other.high[axis])
	}
	return e
}

func (e extent) grown(by mgl32.Vec3) extent { return extent{e.low.Sub(by), e.high.Add(by)} }
func (e extent) holds(other extent) bool    { return e.with(other) == e }
func (e extent) size() mgl32.Vec3           { return e.high.Sub(e.low) }
func (e extent) centre() mgl32.Vec3         { return e.low.Add(e.size().Mul(0.5)) }
func (e extent) longest() float32           { return max(e.size()[0], e.size()[1], e.size()[2]) }
func (e extent) shortest() float32          { return min(e.size()[0], e.size()[1], e.size()[2]) }

// bulk is the volume, with some thickness for what is flat.
func (e extent) bulk() float64 {
	x, y, z := e.grown(everyWay(e.longest() / 64)).size().Elem()
	return float64(x) * float64(y) * float64(z)
}

// frame is a turn of the axes about the world's origin.
type frame struct {
	rotation       mgl32.Quat
	frameFromWorld mgl32.Mat3
}

var worldFrame = frame{mgl32.QuatIdent(), mgl32.Ident3()}

func (f frame) local(world mgl32.Vec3) mgl32.Vec3 { return f.frameFromWorld.Mul3x1(world) }
func (f frame) world(local mgl32.Vec3) mgl32.Vec3 { return f.frameFromWorld.Transpose().Mul3x1(local) }
func (f frame) box(e extent) sh.Box {
	return sh.Box{Centre: f.world(e.centre()), Size: e.size(), Rotation: f.rotation}
}

// worldExtent returns the extent of a box along the world's axes.
func worldExtent(b sh.Box) extent {
	return around(b.Centre).grown(b.Axes().Abs().Mul3x1(b.Size.Mul(0.5)))
}

// within returns a test of whether a point is in a box.
func within(b sh.Box) func(mgl32.Vec3) bool {
	boxFromWorld, inside := b.Axes().Transpose(), extent{}.grown(b.Size.Mul(0.5))
	return func(p mgl32.Vec3) bool { return inside.holds(around(boxFromWorld.Mul3x1(p.Sub(b.Centre)))) }
}
