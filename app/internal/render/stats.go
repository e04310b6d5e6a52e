package render

import (
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/gpu"
)

// Counters describe a frame, summed over its views.
type Counters struct {
	LightsVisible    int
	InstancesDrawn   int
	DrawCalls        int
	BytesUploaded    int
	ShadowTilesDrawn int
	ParticlesAlive   int
	ViewsRendered    int
}

// Counters describes the last frame. Lights, instances and particles are counted on the GPU, so unless the
// caller has waited for it, those are a few frames old.
func (r *Renderer) Counters() Counters {
	counters := r.counters
	counters.ParticlesAlive = r.particles.alive()
	for _, v := range r.views.chosen {
		visible := v.clusters.Stats().Visible
		counters.LightsVisible += visible(cluster.PointLight) + visible(cluster.SpotLight) + r.lights.Suns()
		counters.InstancesDrawn += v.visible.Stats().Drawn
	}
	return counters
}

// TimePasses turns the timing of passes on or off. It is off at first, as it costs a little.
func (r *Renderer) TimePasses(on bool) (err error) {
	if on && r.timer == nil {
		r.timer, err = gpu.NewTimer(r.scope.Device())
	} else if !on {
		r.timer.Release()
		r.timer = nil
	}
	return err
}

// Passes returns the GPU time of each pass of the newest frame that has finished.
func (r *Renderer) Passes() []gpu.PassTime { return r.timer.Latest() }

// Wait waits until the GPU has finished every frame.
func (r *Renderer) Wait() { r.scope.Device().Poll(true, nil) }
