package shgpu

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/trace"
)

const (
	// A probe has 2,048 rays, and casts one subset in a sweep.
	tracedRays, tracedSubsets = 128, 16
	// Half a million rays take a slow GPU a tenth of a second, far below any watchdog's patience.
	tracedBatch = 4096
	// A probe may step out of a solid, and then away from the next surface.
	tracedRounds = 3
)

// Traced is a [Source] that traces rays through a scene of triangles. It follows the scene's commits.
type Traced struct {
	tracer *tracer
	group  *wgpu.BindGroup

	released bool
}

// NewTraced returns the source for a scene.
func NewTraced(device *wgpu.Device, scene *trace.Scene) (*Traced, error) {
	tracer, err := newTracer(device, scene)
	if err != nil {
		return nil, err
	}
	return &Traced{tracer: tracer}, nil
}

// Release frees the scene's copy on the GPU.
func (t *Traced) Release() {
	t.released = true
	t.tracer.Release()
}

func (t *Traced) describe() sourceKind {
	return sourceKind{
		shader: wgsl.Join(t.tracer.shader(sourceGroup), wgsl.Embedded(probeShaders, "traced.wgsl")),
		layout: t.tracer.layout, rays: tracedRays, subsets: tracedSubsets, rounds: tracedRounds, batch: tracedBatch,
	}
}

func (t *Traced) follow() (sourceNews, error) {
	if t.released {
		return sourceNews{}, gpu.ErrReleased
	}
	group, news, err := t.tracer.upload()
	t.group = group
	return sourceNews{origin: news.origin, changed: news.changed, reshaped: news.boxes, uploaded: news.bytes}, err
}

func (t *Traced) prepare(*wgpu.CommandEncoder, *gpu.Timer, int, func(int) mgl32.Vec3) (*wgpu.BindGroup, error) {
	return t.group, nil
}
