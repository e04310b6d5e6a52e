package gpuscene

import (
	_ "embed"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// Computed holds what a pass has compiled from each variant's source for a compute stage.
type Computed[T any] struct {
	scene *Scene
	// group has the parts, which depend on whether a variant is hooked. The material has the next group.
	group   uint32
	parts   func(hooked bool) gpu.Parts
	compile func(*gpu.Scope, material.Variant, wgsl.Source) T
	plain   *pipelines
	made    map[material.Variant]computed[T]
}

type computed[T any] struct {
	owner *pipelines
	value T
}

// NewComputed returns an empty set. The scope that compile is given goes with the variant's effects.
func NewComputed[T any](scope *gpu.Scope, scene *Scene, group uint32, parts func(hooked bool) gpu.Parts, compile func(*gpu.Scope, material.Variant, wgsl.Source) T) *Computed[T] {
	return &Computed[T]{scene, group, parts, compile, newPipelines(scope), map[material.Variant]computed[T]{}}
}

// Of returns a variant's.
func (c *Computed[T]) Of(variant material.Variant) T {
	owner, program := c.plain, c.scene.Materials.Program(variant)
	if variant.Hooked() {
		owner = c.scene.hooked.of(c.plain, program)
	}
	if c.made[variant].owner != owner {
		source := c.parts(variant.Hooked()).Shader(c.group, variant.ComputeShader(c.group+1, program))
		c.made[variant] = computed[T]{owner, c.compile(owner.scope, variant, source)}
	}
	return frame.Must(c.made[variant].value, owner.scope.Err())
}

// StreamsPart gives a compute stage the vertices.
func StreamsPart() gpu.Part {
	return gpu.Part{Shader: geometry.FetchShader, Layout: gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.Storage(), gpu.Storage())}
}

// StreamEntries returns the resources for [StreamsPart].
func (s *Scene) StreamEntries(first uint32) []wgpu.BindGroupEntry {
	stream := func(i int) wgpu.BindGroupEntry { return gpu.Bind(s.Culler.Vertices(i)) }
	return gpu.Entries(first, stream(geometry.PositionStream), stream(geometry.BasisStream), stream(geometry.PaintStream))
}

//go:embed raster.wgsl
var rasterSource string

// Kernels are the materials' kernels for a compute rasteriser.
type Kernels struct {
	*Computed[*instancinggpu.RasterKernel]
	shapes *gpu.Composition
}

// KernelPass is what a pass adds to the materials' source. See raster.wgsl.
type KernelPass struct {
	Name   string
	Source wgsl.Source
	// View, if not nil, is the layout of group 0. The shapes have the next group, and the material the one after.
	View *wgpu.BindGroupLayout
	// Own follow the vertices and the decals in the shapes' group.
	Own      gpu.Parts
	Discards func(material.Variant) bool
	Compile  func(*gpu.Scope, instancinggpu.KernelConfig) *instancinggpu.RasterKernel
}

// NewKernels returns a pass's, each of which is compiled when first used.
func (s *Scene) NewKernels(scope *gpu.Scope, pass KernelPass) Kernels {
	parts := func(hooked bool) gpu.Parts {
		return append(gpu.Parts{StreamsPart(), s.Effects.Part(wgpu.ShaderStageCompute).If(hooked)}, pass.Own...)
	}
	shapes := scope.Compose("shapes", parts(false)...)
	groups := []*wgpu.BindGroupLayout{shapes.Layout, s.Materials.Layout}
	if pass.View != nil {
		groups = slices.Insert(groups, frame.ViewGroup, pass.View)
	}
	return Kernels{NewComputed(scope, s, uint32(len(groups)-2), parts, func(scope *gpu.Scope, variant material.Variant, source wgsl.Source) *instancinggpu.RasterKernel {
		source = wgsl.Join(source, wgsl.File("raster.wgsl", rasterSource), pass.Source)
		return pass.Compile(scope, instancinggpu.KernelConfig{Label: pass.Name, Source: source, Discards: pass.Discards(variant), Groups: groups})
	}), shapes}
}

// Shapes returns that bind group.
func (k Kernels) Shapes(c *frame.Context, decals gpu.Resources, own ...gpu.Resources) *wgpu.BindGroup {
	return c.Compose(k.shapes, append([]gpu.Resources{k.scene.StreamEntries, decals}, own...)...)
}
