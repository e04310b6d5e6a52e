package post

import (
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
)

// exposure is what a view keeps from frame to frame: its pre-exposure, at first 1, and the level
// that its automatic exposure has adapted to.
type exposure struct {
	// The frame is shaded with one state, and the meter writes the other. They trade places, so none is copied.
	states        [2]*wgpu.Buffer
	frame, newest int

	arguments  *wgpu.Buffer
	uploaded   arguments
	histograms *wgpu.Buffer
	gain       *wgpu.Buffer // for post effects
}

// exposureState mirrors struct Exposure.
type exposureState struct {
	Unused           uint32
	Pre, PreAfterCut float32
	EV, UnboundedEV  float32
	Adapts, Fitted   uint32
}

func exposureOf(v *frame.View) *exposure {
	return frame.Keep(v, footprint.Targets, func(scope *gpu.Scope) *exposure {
		e := &exposure{
			arguments:  scope.BufferWith("display arguments", gpu.Bytes(&arguments{}), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst),
			histograms: scope.Buffer("histograms", histogramsBytes, wgpu.BufferUsageStorage),
			gain:       scope.Buffer("gain", 4, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc),
		}
		for i := range e.states {
			e.states[i] = scope.BufferWith("exposure", gpu.Bytes(&exposureState{Pre: 1, PreAfterCut: 1}), wgpu.BufferUsageUniform|wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
		}
		return e
	})
}

// PreExposure starts a view's frame. It returns the factor that shading multiplies radiance by, which
// the meter chose in the view's last frame.
func PreExposure(v *frame.View) frame.Scalar {
	e := exposureOf(v)
	e.frame = e.newest
	offset := unsafe.Offsetof(exposureState{}.Pre)
	if v.Age == 0 {
		offset = unsafe.Offsetof(exposureState{}.PreAfterCut)
	}
	return frame.Scalar{Buffer: e.states[e.frame], Offset: uint64(offset)}
}

// Fitted waits for the GPU, and reports whether the radiance of a view's last frame fitted well into half floats.
func Fitted(device *wgpu.Device, v *frame.View) (fitted bool, err error) {
	err = frame.Try(func() {
		e := exposureOf(v)
		fitted = e.frame == e.newest || e.read(device, e.newest).Fitted != 0 // a debug view is not metered
	})
	return fitted, err
}

func (e *exposure) read(device *wgpu.Device, state int) exposureState {
	return frame.Must(gpu.ReadBuffer[exposureState](device, e.states[state]))[0]
}

// set uploads the frame's arguments, if they are new.
func (e *exposure) set(c *frame.Context, now arguments) {
	if now != e.uploaded {
		e.uploaded = now
		c.Write(e.arguments, 0, gpu.Bytes(&e.uploaded))
	}
}

// bind returns a kernel's group 1: this frame's exposure state, and the one at the index metered.
func (e *exposure) bind(c *frame.Context, layout *wgpu.BindGroupLayout, metered int) *wgpu.BindGroup {
	return c.Bind("exposure", layout, gpu.Entries(0, gpu.Bind(e.states[e.frame]), gpu.Bind(e.states[metered]), gpu.Bind(e.arguments)))
}
