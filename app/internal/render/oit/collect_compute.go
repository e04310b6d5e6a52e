package oit

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// computeCollector fills the lists with the compute rasteriser.
type computeCollector struct {
	materials  *material.Store
	rasteriser *instancinggpu.DepthRasteriser
	kernels    gpuscene.Kernels
	runs       []instancinggpu.RasterRun // this view's
}

// mostComputed bounds the dispatches, of which each run has two in every band. Further runs go to the hardware.
const mostComputed = 32

func newComputeCollector(scope *gpu.Scope, scene *gpuscene.Scene) *computeCollector {
	rasteriser := frame.Own(scope, frame.Must(scene.Culler.NewFragmentRasteriser()))
	rasteriser.Label = "transparent"
	return &computeCollector{materials: scene.Materials, rasteriser: rasteriser, kernels: scene.NewKernels(scope, gpuscene.KernelPass{
		Name: "transparent", Source: wgsl.Join(frame.Shader(), collectShader("collect_compute.wgsl")), View: scene.Layouts.View,
		Own: gpu.Parts{listPart(wgpu.ShaderStageCompute)}, Discards: func(material.Variant) bool { return true }, Compile: rasteriser.NewKernel,
	})}
}

// take chooses a view's runs. Those with layers need a second draw, which only the hardware has.
func (k *computeCollector) take(j *job) {
	k.runs = k.runs[:0]
	if !k.rasteriser.Fits() {
		return
	}
	own := k.kernels.Shapes(j.c, j.visible.Decals.Entries, j.listEntries)
	for _, run := range j.visible.Runs() {
		variant, id := material.Variant(run.Pipeline), world.MaterialOf(run)
		if j.Painted {
			variant = variant.WithPaint()
		}
		if transparent(run) && !variant.Strokes() && !k.materials.Program(variant).NeedsFragments() && !k.materials.Layered(id) && len(k.runs) < mostComputed {
			k.runs = append(k.runs, instancinggpu.RasterRun{
				Run: run, TwoSided: variant.DoubleSided(), Kernel: k.kernels.Of(variant), Groups: [...]*wgpu.BindGroup{j.v.Group, own, k.materials.Group(id)},
			})
		}
	}
}

func (k *computeCollector) took(run instancing.Run) bool {
	for i := range k.runs {
		if k.runs[i].Run == run {
			return true
		}
	}
	return false
}

func (k *computeCollector) record(j *job, band image.Rectangle) {
	early := instancinggpu.DepthView{View: instancinggpu.Early, ClipFromRelative: j.v.Eye.ClipFromRelative(), Origin: j.v.Transform.Position, Size: j.v.Size, Scissor: band}
	late := early
	late.View = instancinggpu.Late
	frame.Check(k.rasteriser.Draw(j.c.Encoder(), j.c.Timer, j.visible.List, nil, []instancinggpu.DepthView{early, late}, k.runs))
}
