package shadow

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// computePass draws casters with the compute rasteriser.
type computePass struct {
	scene      *gpuscene.Scene
	rasteriser *instancinggpu.DepthRasteriser
	kernels    gpuscene.Kernels
	casters    []caster // this frame's

	// Reused.
	views []instancinggpu.DepthView
	runs  []instancinggpu.RasterRun
}

// caster is a run, the variant that casts its shadow, and the kinds of caster that it holds.
type caster struct {
	instancing.Run
	variant  material.Variant
	twoSided bool
	holds    shadowatlas.Casters
}

func (c *caster) whole() bool { return !c.variant.Holed() && !c.variant.Shaped() }

func newComputePass(scope *gpu.Scope, scene *gpuscene.Scene) *computePass {
	rasteriser := frame.Own(scope, frame.Must(scene.Culler.NewDepthRasteriser()))
	rasteriser.Label = "shadows"
	return &computePass{scene: scene, rasteriser: rasteriser, kernels: scene.NewKernels(scope, gpuscene.KernelPass{
		Name: "shadow", Source: casterShader("compute.wgsl"), Discards: material.Variant.Holed, Compile: rasteriser.NewKernel,
	})}
}

// takes reports whether it can draw a variant as the hardware would.
func (p *computePass) takes(variant material.Variant) bool {
	return p.rasteriser.Fits() && !(variant.Cut() && p.scene.Materials.Program(variant).NeedsFragments())
}

// draw fills some patches of the canvas. rows has each draw's index among the views that the list was culled for.
func (p *computePass) draw(c *frame.Context, list *instancinggpu.List, rows []int, draws []shadowatlas.Draw, canvas *wgpu.Buffer, patches []shadowatlasgpu.Patch) {
	p.views = p.views[:0]
	var kinds shadowatlas.Casters
	for _, patch := range patches {
		if d := &draws[patch.Draw]; d.Casters != 0 {
			kinds, p.views = kinds|d.Casters, append(p.views, instancinggpu.DepthView{
				View: rows[patch.Draw], ClipFromRelative: d.ClipFromRelative, Origin: d.Origin, Size: d.Viewport.Size(), Scissor: patch.Scissor,
				First: patch.First, Pitch: patch.Pitch, SlopeBias: shadowatlas.SlopeBias(), Outside: d.Sun,
			})
		}
	}
	p.listRuns(c, kinds)
	frame.Check(p.rasteriser.Draw(c.Encoder(), c.Timer, list, canvas, p.views, p.runs))
}

// listRuns puts whole casters first. They share one kernel, and spare the others the texels that they hide. Unless one is
// coarse, the rasteriser's own kernel draws the same, and binds less.
func (p *computePass) listRuns(c *frame.Context, kinds shadowatlas.Casters) {
	p.runs = slices.Delete(p.runs, 0, len(p.runs))
	plain := !slices.ContainsFunc(p.casters, func(c caster) bool { return c.whole() && c.holds&kinds != 0 && world.Coarse(c.Run) })
	var shapes *wgpu.BindGroup
	for _, whole := range [...]bool{true, false} {
		for _, from := range p.casters {
			if from.whole() != whole || from.holds&kinds == 0 {
				continue
			}
			run := instancinggpu.RasterRun{Run: from.Run, TwoSided: from.twoSided, Closed: whole && world.Solid(from.Run)}
			switch {
			case whole && len(p.runs) > 0: // it reads no material, so the first one's will do
				run.Kernel, run.Groups = p.runs[0].Kernel, p.runs[0].Groups
			case whole && plain:
				c.Counters.DrawCalls++
			default:
				if shapes == nil {
					shapes = p.kernels.Shapes(c, p.scene.Effects.Entries)
				}
				run.Kernel, run.Groups[0], run.Groups[1] = p.kernels.Of(from.variant), shapes, p.scene.Materials.Group(world.MaterialOf(from.Run))
				c.Counters.DrawCalls++
			}
			p.runs = append(p.runs, run)
		}
	}
}
