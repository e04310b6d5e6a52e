// Package calibrate measures, in a few milliseconds, which way of drawing suits a device.
package calibrate

import (
	"cmp"
	_ "embed"
	"math"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

//go:embed race.wgsl
var source string

const (
	// Both rasterisers cover a picture several times with triangles, two to a square cell.
	pictureSide, cellSide, layers = 1024, 4, 4
	// The best of some rounds counts, as a GPU may be waking or busy. A timer may also be a round late.
	rounds = 5
	// The race's compute rasteriser is a bare one, so it has to win by far. That also keeps the choice the same in every run.
	margin = 10
)

// WeakRaster reports whether a device draws small triangles far faster in compute than in its own rasteriser.
// It is false for one that cannot run the compute rasteriser, or cannot be timed. It waits for the GPU.
func WeakRaster(device *wgpu.Device) bool {
	if !instancinggpu.CanRasterise(device) {
		return false
	}
	scope := gpu.NewScope(device)
	defer scope.Release()
	hardware, compute, err := newRace(scope, pictureSide).run()
	return err == nil && hardware/margin > compute
}

type race struct {
	scope        *gpu.Scope
	triangles    int
	depth, drawn gpu.Target
	computed     *wgpu.Buffer
	group        *wgpu.BindGroup
	hardware     *wgpu.RenderPipeline
	compute      *wgpu.ComputePipeline
}

func newRace(scope *gpu.Scope, side int) *race {
	const format, depthFormat = wgpu.TextureFormatRG32Uint, wgpu.TextureFormatDepth32Float
	r := &race{
		scope: scope, triangles: 2 * layers * side * side / (cellSide * cellSide),
		depth:    scope.Target("race", side, side, depthFormat, wgpu.TextureUsageRenderAttachment),
		drawn:    scope.Target("race", side, side, format, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc),
		computed: scope.Buffer("race", 4*side*side+8, wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst|wgpu.BufferUsageCopySrc),
	}
	shader := scope.Shader("race", wgsl.Join(wgsl.Const("SIDE", uint32(side)), wgsl.Const[uint32]("CELL", cellSide), wgsl.File("race.wgsl", source)))
	layout := scope.Layout("race", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	r.group, r.compute = scope.BindGroup("race", layout, gpu.Entries(0, gpu.Bind(r.computed))), scope.ComputePipeline(shader, "rasterise", layout)
	r.hardware = scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Label:        "race",
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
		Primitive:    wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList},
		DepthStencil: &wgpu.DepthStencilState{Format: depthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater},
		Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{{Format: format, WriteMask: wgpu.ColorWriteMaskAll}}},
	})
	return r
}

// run returns each rasteriser's best time. Where there are no timestamps, both are the longest there is.
func (r *race) run() (hardware, compute time.Duration, err error) {
	timer, err := gpu.NewTimer(r.scope.Device())
	defer timer.Release()
	hardware, compute, err = math.MaxInt64, math.MaxInt64, cmp.Or(err, r.scope.Err())
	for round := 0; round < rounds && err == nil && timer != nil; round++ {
		err = gpu.Submit(r.scope.Device(), "race", func(encoder *wgpu.CommandEncoder) error {
			r.record(encoder, timer)
			return nil
		})
		timer.Submitted()
		gpu.Wait(r.scope.Device())
		if passes := timer.Latest(); len(passes) == 2 && min(passes[0].Time, passes[1].Time) > 0 {
			hardware, compute = min(hardware, passes[0].Time), min(compute, passes[1].Time)
		}
	}
	return hardware, compute, err
}

func (r *race) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer) {
	drawing := timer.Render(encoder, wgpu.RenderPassDescriptor{
		Label:                  "hardware",
		ColorAttachments:       []wgpu.RenderPassColorAttachment{{View: r.drawn.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore}},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: r.depth.View, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore},
	})
	drawing.SetPipeline(r.hardware)
	drawing.Draw(uint32(3*r.triangles), 1, 0, 0)
	gpu.End(drawing)
	// The copy makes the second pass wait for the first, so that neither is timed while the other runs.
	gpu.Outside(encoder).CopyTextureToBuffer(r.drawn.Texture.AsImageCopy(), &wgpu.TexelCopyBufferInfo{Buffer: r.computed, Layout: wgpu.TexelCopyBufferLayout{
		Offset: r.computed.GetSize() - 8, BytesPerRow: wgpu.CopyBytesPerRowAlignment, RowsPerImage: 1,
	}}, &wgpu.Extent3D{Width: 1, Height: 1, DepthOrArrayLayers: 1})
	computing := timer.Compute(encoder, "compute")
	computing.SetPipeline(r.compute)
	computing.SetBindGroup(0, r.group, nil)
	computing.DispatchWorkgroups(gpu.Workgroups(r.triangles, 64), 1, 1)
	gpu.End(computing)
	timer.Resolve(encoder)
}
