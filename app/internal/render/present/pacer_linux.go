package present

/*
#cgo LDFLAGS: -ldl
#include "wayland_linux.h"
*/
import "C"

import "github.com/oliverbestmann/webgpu/wgpu"

// pacer waits for a Wayland compositor to want the next picture. The driver does that too, but for ever,
// and a compositor wants none from a hidden window. On other window systems it does nothing.
type pacer struct{ wayland *C.sconce_pacer }

func newPacer(window *wgpu.SurfaceDescriptor, _ *wgpu.Device) *pacer {
	if window.WaylandSurface == nil {
		return &pacer{}
	}
	return &pacer{C.sconce_pacer_new(window.WaylandSurface.Display, window.WaylandSurface.Surface)}
}

func (p *pacer) present(surface *wgpu.Surface) {
	if p.wayland != nil {
		C.sconce_pacer_ask(p.wayland)
	}
	surface.Present()
}

// wanted waits a short while, and reports whether the last picture has been shown.
func (p *pacer) wanted() bool {
	const patienceMilliseconds = 100
	return p.wayland == nil || bool(C.sconce_pacer_wait(p.wayland, patienceMilliseconds))
}

// Release frees the pacer.
func (p *pacer) Release() {
	if p.wayland != nil {
		C.sconce_pacer_free(p.wayland)
		p.wayland = nil
	}
}
