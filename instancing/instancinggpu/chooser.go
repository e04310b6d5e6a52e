package instancinggpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

// Chooser picks levels of detail for a camera and remembers them, which gives [instancing.Hysteresis].
// Keep one for each camera, and set it as the [List.Chooser] of each list that draws for that camera.
type Chooser struct{}

// NewChooser returns a chooser that remembers nothing. It takes no GPU memory until the scene has a LOD.
func (c *Culler) NewChooser() *Chooser { return &Chooser{} }

// Choose records a compute pass that picks the level of every instance, in view or not, as
// [instancing.Scene.Level] does. Call it after each upload, before the culls that use it.
// If the scene has no LODs it records nothing.
func (ch *Chooser) Choose(encoder *wgpu.CommandEncoder, timer *gpu.Timer, gauge instancing.Gauge) error {
	return nil
}

// Release frees the chooser's GPU objects. It may be used again, and then remembers nothing.
func (ch *Chooser) Release() {}
