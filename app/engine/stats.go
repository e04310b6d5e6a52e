package engine

import (
	"time"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Stats describes a frame. What the GPU measures or counts is a few frames old.
type Stats struct {
	// Adapter is the GPU's name.
	Adapter string
	// Frame is the time since the frame before, and CPU is what the render thread spent on this one.
	Frame, CPU time.Duration
	// Quality is the level that it was drawn at, and never [QualityAuto].
	Quality Quality
	// Passes is the GPU time of each pass, if [Settings.TimePasses] is set and the GPU has timestamps.
	Passes []gpu.PassTime
	// GI is how far the indirect light has converged, from 0 to 1.
	GI float32
	// LightReady is true once the indirect light is good enough to show, for example to end a loading screen. Unlike
	// GI, it does not wait for lights and objects to stop moving.
	LightReady bool
	// Shadows says how full the shadow atlas is.
	Shadows shadowatlas.Stats
	// ShaderErrors has an error, with its file and line, for each effect in use that does not compile.
	// The last effect of the same name that did compile runs in its place, or else none.
	ShaderErrors []error
	// Compiled counts the shader modules and pipelines made so far. A frame in which it rises is likely to be late.
	Compiled int
	Counters
}

// Counters count a frame's work, over all its views.
type Counters struct {
	LightsVisible    int `json:"lights_visible"`
	InstancesDrawn   int `json:"instances_drawn"`
	DrawCalls        int `json:"draw_calls"`
	BytesUploaded    int `json:"bytes_uploaded"`
	ShadowTilesDrawn int `json:"shadow_tiles_drawn"`
	ParticlesAlive   int `json:"particles_alive"`
	ViewsRendered    int `json:"views_rendered"`
}

func (p *presenter) stats() Stats {
	if p.failure != nil {
		return Stats{Adapter: p.adapter}
	}
	var passes []gpu.PassTime
	if p.timesPasses {
		passes = p.renderer.Passes()
	}
	return Stats{
		Adapter: p.adapter, Frame: p.interpolator.Elapsed, CPU: p.cpu, Quality: Quality(p.interpolator.Quality), Passes: passes,
		GI: p.renderer.GI().Progress(), LightReady: p.renderer.GI().Ready(),
		Shadows: p.renderer.Shadows(), Counters: Counters(p.renderer.Counters()),
		ShaderErrors: p.renderer.ShaderErrors(), Compiled: p.pipelines.Compiled(),
	}
}
