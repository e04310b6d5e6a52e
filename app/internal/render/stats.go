package render

import (
	"time"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/post"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Counters describes the last frame. Lights, instances and particles are counted on the GPU, so unless the
// caller has waited for it, those are a few frames old.
func (r *Renderer) Counters() frame.Counters { return r.context.Count() }

// Timing is what is timed on the GPU. Each costs a little more than the one before.
type Timing int

// The timings.
const (
	TimeNothing Timing = iota
	TimeFrames         // for [Renderer.GPUTime]
	TimePasses         // for that, and for [Renderer.Passes]
)

// Time sets what is timed from the next frame on.
func (r *Renderer) Time(what Timing) (err error) {
	c := r.context
	if c.Itemised = what == TimePasses; what != TimeNothing && c.Timer == nil {
		c.Timer, err = gpu.NewTimer(c.Device)
	} else if what == TimeNothing {
		c.Timer.Release()
		c.Timer = nil
	}
	return err
}

// Passes returns the GPU time of each pass of the newest frame that has finished.
func (r *Renderer) Passes() []gpu.PassTime { return r.context.Timer.Latest() }

// GPUTime returns how long that frame took on the GPU, or 0.
func (r *Renderer) GPUTime() time.Duration { return r.context.Timer.Span() }

// Shadows says how full the atlas was in the last frame.
func (r *Renderer) Shadows() shadowatlas.Stats { return r.shadow.Stats }

// ShaderErrors has an error for each effect of the last frame that does not compile.
func (r *Renderer) ShaderErrors() []error { return r.scene.Effects.Faults }

// Memory returns the bytes of all buffers and textures, by system.
func (r *Renderer) Memory() map[string]int {
	bytes := map[string]int{}
	for _, holding := range footprint.Of(r) {
		bytes[string(holding.System)] += holding.Bytes
	}
	return bytes
}

// Settled waits for the GPU, and reports whether the last frame had all that it takes from earlier ones:
// a pre-exposure that fits, a depth for particles to collide with, and the echoes of views that see themselves.
func (r *Renderer) Settled() (bool, error) {
	for _, v := range r.views.chosen {
		if fitted, err := post.Fitted(r.scope.Device(), v); !fitted || !r.oit.Fitted(r.context, v) {
			return false, err
		}
	}
	return !r.views.ring && !r.particles.Waiting(), nil
}
