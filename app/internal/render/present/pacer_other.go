//go:build !linux

package present

import "github.com/oliverbestmann/webgpu/wgpu"

// pacer does nothing where there is no Wayland.
type pacer struct{}

func newPacer(*wgpu.SurfaceDescriptor) *pacer { return &pacer{} }
func (*pacer) ask()                           {}
func (*pacer) wanted() bool                   { return true }

// Release frees the pacer.
func (*pacer) Release() {}
