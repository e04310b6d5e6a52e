package shgpu

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/trace"
)

// Source is where probes get their light: [Traced] or [Captured].
type Source interface {
	// Release frees the source's GPU objects.
	Release()

	describe() sourceKind
	// follow returns what has changed since the last call.
	follow() (sourceNews, error)
	// prepare readies the source for some probes, and returns its bind group.
	prepare(encoder *wgpu.CommandEncoder, timer *gpu.Timer, count int, position func(int) mgl32.Vec3) (*wgpu.BindGroup, error)
}

// The bind groups of the kernels.
const (
	probeGroup = iota
	batchGroup
	sourceGroup
)

type sourceKind struct {
	// shader gives the functions that gather.wgsl calls.
	shader wgsl.Source
	layout *wgpu.BindGroupLayout
	// generation is the tracer's, if there is one.
	generation uint64
	// A sweep takes one of a probe's subsets, of some rays each.
	rays, subsets int
	// rounds is how often a survey may look, which is once if probes cannot move.
	rounds int
	// batch is the most probes of one update.
	batch int
}

type sourceNews struct {
	// origin is what the source's positions are relative to.
	origin  mgl32.Vec3
	changed bool
	// replaced says that the scene is another, and none of the old light is of use.
	replaced bool
	// scene is nil unless the source traces one.
	scene *trace.Snapshot
	// reshaped has each box in which geometry changed.
	reshaped []aabb.Box
	uploaded int
}
