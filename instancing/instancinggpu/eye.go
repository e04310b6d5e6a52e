package instancinggpu

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
)

// eye mirrors Eye in cull.wgsl.
type eye struct {
	toX, toY, toW, lens mgl32.Vec4
	position            mgl32.Vec3
	marginMetres        float32
	forward             mgl32.Vec3
	near                float32
	size, padded        [2]uint32
	topLevel            uint32
	depthSign           float32
	marginPixels        float32
	_                   float32
}

func newEye(o Occlusion) eye {
	lens := o.Camera.ClipFromView
	x, y, _, w := lens.Mul4(o.Camera.ViewFromWorld.Mat3().Mat4()).Rows()
	e := eye{
		toX: x.Mul(float32(o.Width) / 2), toY: y.Mul(float32(o.Height) / -2), toW: w,
		position: o.Camera.Position(), forward: o.Camera.Forward(),
		size: [2]uint32{uint32(o.Width), uint32(o.Height)}, topLevel: levelsAtOnce, depthSign: 1, marginPixels: o.MarginPixels,
	}
	e.near, _ = o.Camera.Range()
	e.marginMetres = o.MarginMetres + rounding*e.position.Len()
	if o.Camera.DepthOrder() == camera.Ordinary {
		e.depthSign = -1
	}
	e.lens = mgl32.Vec4{-lens[10] * e.depthSign, lens[14] * e.depthSign, -lens[11], lens[15]}
	for max(o.Width, o.Height) > topCells<<e.topLevel {
		e.topLevel += levelsAtOnce
	}
	for i, side := range e.size {
		e.padded[i] = gpu.Workgroups(int(side), 1<<e.topLevel) << e.topLevel
	}
	return e
}

// pyramidBytes holds a quarter of the pixels, a sixteenth, and so on.
func (e *eye) pyramidBytes() int { return 4 * (int(e.padded[0]) * int(e.padded[1]) / 3) }
