//go:build !linux && !js

package present

import "github.com/oliverbestmann/webgpu/wgpu"

// pacer does nothing where there is no Wayland.
type pacer struct{}

func newPacer(*wgpu.SurfaceDescriptor, *wgpu.Device) *pacer { return &pacer{} }
func (*pacer) present(surface *wgpu.Surface)                { surface.Present() }
func (*pacer) wanted() bool                                 { return true }

// Release frees the pacer.
func (*pacer) Release() {}
