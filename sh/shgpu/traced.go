package shgpu

import (
	"errors"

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
	tracer *Tracer
	// own says that nothing else uploads or releases the tracer.
	own  bool
	seen *trace.Snapshot
}

// NewTraced returns the source for a scene. To trace rays of your own as well, see [Tracer.Source].
func NewTraced(device *wgpu.Device, scene *trace.Scene) (*Traced, error) {
	tracer, err := NewTracer(device, scene)
	if err != nil {
		return nil, err
	}
	tracer.source.own = true
	return tracer.Source(), nil
}

// Release frees the scene's copy on the GPU, unless the source came from [Tracer.Source].
func (t *Traced) Release() {
	if t.own {
		t.tracer.Release()
	}
}

func (t *Traced) describe() sourceKind {
	return sourceKind{
		shader: tracerParts(t.tracer.hook, trace.Options{NoDetails: true, Clear: t.tracer.clear}).Shader(sourceGroup, wgsl.Embedded(probeShaders, "traced.wgsl")),
		layout: t.tracer.Layout(), generation: t.tracer.generation, rays: tracedRays, subsets: tracedSubsets, rounds: tracedRounds, batch: tracedBatch,
	}
}

// outdated reports whether the kernels are from an earlier generation of their tracer. Their light still holds.
func (k *kernels) outdated() bool {
	traced, ok := k.source.(*Traced)
	return ok && traced.tracer.generation != k.generation
}

func (t *Traced) follow() (news sourceNews, err error) {
	switch sent := t.tracer.sent; {
	case t.own:
		err = t.tracer.Upload(nil, nil)
		news.uploaded = int(t.tracer.sent - sent)
	case t.tracer.released:
		err = gpu.ErrReleased
	case t.tracer.group == nil:
		err = errors.New("sh: the tracer has nothing yet: call its Upload before updating probes")
	}
	if err != nil {
		return sourceNews{}, err
	}
	now := t.tracer.shown
	news.origin, news.changed, news.reshaped = now.Origin(), t.seen == nil || t.seen.Revision() != now.Revision(), now.Changes(t.seen)
	news.replaced, news.scene, t.seen = t.seen != nil && t.seen.Replaced() != now.Replaced(), now, now
	return news, nil
}

func (t *Traced) prepare(*wgpu.CommandEncoder, *gpu.Timer, int, func(int) mgl32.Vec3) (*wgpu.BindGroup, error) {
	return t.tracer.group, nil
}
