package gpuscene

import (
	_ "embed"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// Computed holds what a pass has compiled from each variant's source for a compute stage.
type Computed[T any] struct {
	scene *Scene
	// decals is where hooked variants bind them, and the material has the next group.
	decals  wgsl.Slot
	compile func(*gpu.Scope, material.Variant, wgsl.Source) T
	plain   *pipelines
	made    map[material.Variant]computed[T]
}

type computed[T any] struct {
	owner *pipelines
	value T
}

// NewComputed returns an empty set. The scope that compile is given goes with the variant's effects.
func NewComputed[T any](scope *gpu.Scope, scene *Scene, decals wgsl.Slot, compile func(*gpu.Scope, material.Variant, wgsl.Source) T) *Computed[T] {
	return &Computed[T]{scene, decals, compile, newPipelines(scope), map[material.Variant]computed[T]{}}
}

// Of returns a variant's.
func (c *Computed[T]) Of(variant material.Variant) T {
	owner, program := c.plain, c.scene.Materials.Program(variant)
	if variant.Hooked() {
		owner = c.scene.hooked.of(c.plain, program)
	}
	if c.made[variant].owner != owner {
		source := variant.ComputeShader(c.decals.Group+1, program)
		if variant.Hooked() {
			source = wgsl.Join(source, c.scene.Effects.Shader(c.decals))
		}
		c.made[variant] = computed[T]{owner, c.compile(owner.scope, variant, source)}
	}
	return frame.Must(c.made[variant].value, owner.scope.Err())
}

// ShapeBindings is where the decals start among [ShapeLayoutEntries].
const ShapeBindings = geometry.PaintStream + 1

// ShapeLayoutEntries are those of what a compute stage needs to run a material's vertices: the streams, and the decals.
func ShapeLayoutEntries(first uint32) []wgpu.BindGroupLayoutEntry {
	const compute = wgpu.ShaderStageCompute
	return slices.Concat(gpu.LayoutEntries(first, compute, gpu.Storage(), gpu.Storage(), gpu.Storage()), decalfxgpu.LayoutEntries(first+ShapeBindings, compute))
}

// ShapeEntries returns their resources.
func (s *Scene) ShapeEntries(first uint32, decals Decals) []wgpu.BindGroupEntry {
	return append(s.streamEntries(first), decals.Entries(first+ShapeBindings)...)
}

func (s *Scene) streamEntries(first uint32) []wgpu.BindGroupEntry {
	stream := func(i int) wgpu.BindGroupEntry { return gpu.Bind(s.Culler.Vertices(i)) }
	return gpu.Entries(first, stream(geometry.PositionStream), stream(geometry.BasisStream), stream(geometry.PaintStream))
}

//go:embed raster.wgsl
var rasterSource string

// Kernels are the materials' kernels for a compute rasteriser.
type Kernels struct {
	*Computed[*instancinggpu.RasterKernel]
	shapes *wgpu.BindGroupLayout
}

// KernelPass is what a pass adds to the materials' source. See raster.wgsl.
type KernelPass struct {
	Name   string
	Source wgsl.Source
	// View, if not nil, is the layout of group 0. The shapes have the next group, and the material the one after.
	View *wgpu.BindGroupLayout
	// Own, if not nil, takes the decals' place among the shapes, from [ShapeBindings] on. No variant may then be hooked.
	Own      []wgpu.BindGroupLayoutEntry
	Discards func(material.Variant) bool
	Compile  func(*gpu.Scope, instancinggpu.KernelConfig) *instancinggpu.RasterKernel
}

// NewKernels returns a pass's, each of which is compiled when first used.
func (s *Scene) NewKernels(scope *gpu.Scope, pass KernelPass) Kernels {
	entries := ShapeLayoutEntries(0)
	if pass.Own != nil {
		entries = append(entries[:ShapeBindings], pass.Own...)
	}
	shapes := scope.Layout("shapes", entries)
	groups := []*wgpu.BindGroupLayout{shapes, s.Materials.Layout}
	if pass.View != nil {
		groups = slices.Insert(groups, frame.ViewGroup, pass.View)
	}
	at := uint32(len(groups) - 2)
	return Kernels{NewComputed(scope, s, wgsl.Slot{Group: at, Binding: ShapeBindings}, func(scope *gpu.Scope, variant material.Variant, source wgsl.Source) *instancinggpu.RasterKernel {
		source = wgsl.Join(source, geometry.FetchShader(wgsl.Slot{Group: at}), wgsl.File("raster.wgsl", rasterSource), pass.Source)
		return pass.Compile(scope, instancinggpu.KernelConfig{Label: pass.Name, Source: source, Discards: pass.Discards(variant), Groups: groups})
	}), shapes}
}

// Own takes the place of [Kernels.Shapes] in a pass that has entries of its own.
func (k Kernels) Own(c *frame.Context, entries []wgpu.BindGroupEntry) *wgpu.BindGroup {
	return c.Bind("shapes", k.shapes, k.scene.streamEntries(0), entries)
}

// Shapes returns that bind group.
func (k Kernels) Shapes(c *frame.Context, decals Decals) *wgpu.BindGroup {
	return c.Bind("shapes", k.shapes, k.scene.ShapeEntries(0, decals))
}
