package shgpu

import (
	"embed"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/cascade"
	"github.com/sconce3d/sconce/sh/internal/lattice"
)

//go:embed batch.wgsl gather.wgsl survey.wgsl sum.wgsl pace.wgsl traced.wgsl captured.wgsl
var probeShaders embed.FS

// The phases of pace.wgsl.
const (
	bouncing uint32 = iota
	refining
	following
	resting
)

const (
	// Probes rest once they are thought to be within this share of where they would end.
	tolerance, roughTolerance = 0.01, 0.03
	// Rough probes use one subset in this many.
	roughShare = 8
	// Lazy probes skip this many sweeps after a calm one.
	idleSweeps = 3
	// Enough for a closed room of albedo 0.96.
	maxBounces = 128
	// Light that never rests is ready after so many sweeps: eight of bounces, and one for each subset.
	readySweeps = 24
	// More boxes of changed geometry than this are joined.
	maxBoxes = 16
	// The lattice's second coordinate: of all that are odd, it keeps points farthest apart on a sphere,
	// for every power of two from 128 to 4,096.
	latticeStep = 611
	// Rays that one thread adds up. It divides every source's rays.
	bundleRays = 16
)

// nudge, in cells, keeps probes off walls that follow their grid: one exactly in a wall would see both sides.
var nudge = mgl32.Vec3{0.011, 0.017, 0.013}

// kernels are the pipelines for one source.
type kernels struct {
	scope  *gpu.Scope
	source Source
	sourceKind

	reading, writing, batchLayout *wgpu.BindGroupLayout
	// The first two have a thread for each ray, bundle one for each bundle, and the rest at most one
	// for each probe.
	look, cast, pace, forget, beginSurvey, judge, bundle, sum *wgpu.ComputePipeline
}

func newKernels(device *wgpu.Device, source Source) (*kernels, error) {
	const compute = wgpu.ShaderStageCompute
	scope := gpu.NewScope(device)
	k := &kernels{
		scope: scope, source: source, sourceKind: source.describe(),
		reading:     readingLayout(scope),
		writing:     scope.Layout("probes", gpu.LayoutEntries(0, compute, gpu.Uniform(), gpu.WritableStorage(), gpu.WritableStorage(), gpu.WritableStorage())),
		batchLayout: scope.Layout("probe batch", gpu.LayoutEntries(0, compute, gpu.Uniform(), gpu.WritableStorage(), gpu.WritableStorage(), gpu.Storage())),
	}
	rays := scope.Shader("probe rays", wgsl.Join(k.common(), k.shader, wgsl.Const("LATTICE", uint32(latticeStep)),
		sh.GridShader(wgsl.Slot{Group: probeGroup}), sh.SkyShader(wgsl.Slot{Group: probeGroup, Binding: sh.GridBindings}), wgsl.Embedded(probeShaders, "gather.wgsl")))
	k.look = scope.ComputePipeline(rays, "look", k.reading, k.batchLayout, k.layout)
	k.cast = scope.ComputePipeline(rays, "cast_rays", k.reading, k.batchLayout, k.layout)
	probes := scope.Shader("probes", wgsl.Join(k.common(), lattice.Shader(wgsl.Slot{Group: probeGroup}), sh.MathShader(),
		wgsl.Const("NUDGE_X", nudge[0]), wgsl.Const("NUDGE_Y", nudge[1]), wgsl.Const("NUDGE_Z", nudge[2]),
		wgsl.Const("MAX_BOUNCES", uint32(maxBounces)), wgsl.Const("BUNDLE", uint32(bundleRays)),
		wgsl.Embedded(probeShaders, "survey.wgsl", "sum.wgsl", "pace.wgsl")))
	k.pace = scope.ComputePipeline(probes, "pace", k.writing, k.batchLayout)
	k.forget = scope.ComputePipeline(probes, "forget", k.writing, k.batchLayout)
	k.beginSurvey = scope.ComputePipeline(probes, "begin_survey", k.writing, k.batchLayout)
	k.judge = scope.ComputePipeline(probes, "judge", k.writing, k.batchLayout)
	k.bundle = scope.ComputePipeline(probes, "bundle", k.writing, k.batchLayout)
	k.sum = scope.ComputePipeline(probes, "sum", k.writing, k.batchLayout)
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return k, nil
}

func readingLayout(scope *gpu.Scope) *wgpu.BindGroupLayout {
	return scope.Layout("probes", slices.Concat(GridLayoutEntries(0, wgpu.ShaderStageCompute), SkyLayoutEntries(sh.GridBindings, wgpu.ShaderStageCompute)))
}

func (k *kernels) common() wgsl.Source {
	return wgsl.Join(
		wgsl.Const("RAYS", uint32(k.rays)), wgsl.Const("SUBSETS", uint32(k.subsets)), wgsl.Const("ROUNDS", uint32(k.rounds)), wgsl.Const("MAX_CORNERS", uint32(2*maxBoxes)),
		wgsl.Const("BOUNCING", bouncing), wgsl.Const("REFINING", refining), wgsl.Const("FOLLOWING", following), wgsl.Const("RESTING", resting),
		wgsl.Const("TURN_SHIFT", uint32(lattice.TurnShift)), wgsl.Const("YOUNG_BOUNCES", uint32(cascade.Bounces)),
		wgsl.Embedded(probeShaders, "batch.wgsl"))
}
