package present

import (
	"syscall/js"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// mostFramesAhead bounds the frames that the GPU has yet to finish. A browser itself would let them pile up.
const mostFramesAhead = 3

// pacer holds frames to requestAnimationFrame. The goroutine that it wakes runs inside that callback.
type pacer struct {
	device   *wgpu.Device
	ahead    chan struct{}
	callback js.Func
	request  js.Value // undefined unless the browser has yet to answer
	due      chan struct{}
}

func newPacer(_ *wgpu.SurfaceDescriptor, device *wgpu.Device) *pacer {
	p := &pacer{device: device, ahead: make(chan struct{}, mostFramesAhead-1), due: make(chan struct{}, 1)}
	p.callback = js.FuncOf(func(js.Value, []js.Value) any {
		p.due <- struct{}{}
		return nil
	})
	return p
}

// present waits for the next frame's turn, as a desktop's driver does. The browser shows the picture meanwhile.
func (p *pacer) present(*wgpu.Surface) {
	go func() {
		gpu.Wait(p.device)
		<-p.ahead
	}()
	p.ahead <- struct{}{}
	if p.request.IsUndefined() {
		p.request = js.Global().Call("requestAnimationFrame", p.callback)
	}
	p.wanted()
}

// wanted waits until the browser wants a frame, and returns false if it will not because the tab is hidden.
func (p *pacer) wanted() bool {
	for !p.request.IsUndefined() {
		select {
		case <-p.due:
			p.request = js.Undefined()
		case <-time.After(100 * time.Millisecond):
			if js.Global().Get("document").Get("hidden").Bool() {
				return false
			}
		}
	}
	return true
}

// Release frees the pacer.
func (p *pacer) Release() {
	if !p.request.IsUndefined() {
		js.Global().Call("cancelAnimationFrame", p.request)
	}
	p.callback.Release()
}
