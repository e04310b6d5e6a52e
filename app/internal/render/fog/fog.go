// Package fog is volumetric fog, in a grid over the frustum (Wronski, 2014; Hillaire, 2015). It also lays that, and the
// sky's haze, over the opaque surfaces.
//
// A cell of the grid (a froxel) is lit only at points that some pixel sees, so no light comes from behind a wall.
package fog

import (
	"embed"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass lights fog.
type Pass struct {
	scope  *gpu.Scope
	scene  *gpuscene.Scene
	reader *gbuffer.Reader

	// These are nil until first used.
	light, cover                                      *gbuffer.Kernel
	columns, sum                                      *wgpu.ComputePipeline
	columnLayout, lightLayout, sumLayout, coverLayout *wgpu.BindGroupLayout
	sampler                                           *wgpu.Sampler
	roof                                              roofFinder
}

// Budget is how a frame samples its fog.
type Budget struct {
	// Samples, if not 0, is how many each froxel takes, with no history. Default: one, blended with earlier frames.
	Samples int
	// Coarse gives the grid fewer columns, which blurs shafts and takes a fifth of the time.
	Coarse bool
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene, reader *gbuffer.Reader) *Pass {
	return &Pass{scope: scope, scene: scene, reader: reader}
}

// Plan returns a view's fog, and how far its grid reaches: past all that can shade the fog, or until nothing more shows.
func (p *Pass) Plan(v *frame.View) frame.Fog {
	air, eye := &p.scene.Air, v.Transform.Position
	if !air.Foggy() || v.Debug != command.DebugNone {
		return frame.Fog{}
	}
	const opaque, evenShare, longestEven = 8, 1.0 / 32, 2
	far := float32(1000)
	if air.Density > 0 {
		far = opaque / air.Density
	}
	if bounds := p.scene.World.Bounds().Union(air.Bounds); bounds.Finite() {
		reach := 1.5 * farthest(bounds, eye)
		if far = min(far, reach); air.Falloff > 0 || air.Density == 0 {
			far = reach
		}
	}
	// In steps, so that the slices keep their places while the camera moves.
	far = float32(math.Exp2(math.Ceil(2*math.Log2(float64(mgl32.Clamp(far, 1e-6, 1e9)))) / 2))
	fog := frame.Fog{Density: air.Density, Height: air.Height - eye.Y(), Nearness: 1 / min(far*evenShare, longestEven), Far: far}
	if fog.SlicesPerDoubling = frame.FogSlices / float32(math.Log2(float64(1+far*fog.Nearness))); air.Falloff > 0 {
		fog.Thinning = 1 / air.Falloff
	}
	return fog
}

// farthest bounds the distance from an eye to any point of a box.
func farthest(box asset.Box, eye mgl32.Vec3) float32 {
	return box.Centre().Sub(eye).Len() + box.Size().Len()/2
}

// A column of the grid is this share of the picture's height, and at least so many pixels wide.
const columnsInHeight, coarseColumnsInHeight, narrowestColumn = 90, 40, 4

// sumTile is how many columns a workgroup of sum.wgsl has each way.
const sumTile = 4

func columnsOf(v *frame.View, budget Budget) image.Point {
	rows := columnsInHeight
	if budget.Coarse {
		rows = coarseColumnsInHeight
	}
	side := max(int(gpu.Workgroups(v.Size.Y, rows)), narrowestColumn)
	return image.Pt(int(gpu.Workgroups(v.Size.X, side)), int(gpu.Workgroups(v.Size.Y, side)))
}

func columnsTexture(size image.Point) frame.Texture {
	return frame.Texture{Label: "fog's columns", Size: size, Layers: 2, Format: wgpu.TextureFormatRGBA32Uint, Usage: frame.Computed, System: footprint.Fog}
}

// Cells is a view's grid before it is summed. The zero value is no fog.
type Cells struct {
	size image.Point
	sum  *wgpu.BindGroup
}

// Light returns lights with the view's fog, if it has any. That can be read after the pending dispatch, and then [Pass.Sum].
func (p *Pass) Light(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, budget Budget, pending *frame.Pending) (gpuscene.Lights, Cells) {
	if v.Fog.Far == 0 {
		return lights, Cells{}
	}
	p.create()
	size := columnsOf(v, budget)
	grid := func(label string, slices int) frame.Texture {
		return frame.Texture{Label: label, Size: size, Depth: slices, Format: frame.RadianceFormat, Usage: frame.Computed, System: footprint.Fog}
	}
	columns, lit, summed := c.Texture(v, columnsTexture(size)), c.Texture(v, grid("fog's light", frame.FogSlices)), c.Texture(v, grid("fog", frame.FogSlices+2))
	history := c.History(v, grid("fog's history", frame.FogSlices))
	medium := gpu.Bind(mediumOf(v).upload(c, v, &p.scene.Air, budget, history.Valid))
	group := func(layout *wgpu.BindGroupLayout, entries ...wgpu.BindGroupEntry) *wgpu.BindGroup {
		return c.Bind("fog", layout, gpu.Entries(0, entries...))
	}

	pass := c.Compute("fog", v.Group, group(p.columnLayout, medium, gpu.Bind(g.Depth.Readable.View), gpu.Bind(columns.View)))
	frame.Dispatch(pass, p.columns, size)

	pending.Add("fog", func(pass *wgpu.ComputePassEncoder) {
		p.light.Bind(c, pass, v, g, lights, c.OrUnused(v, gpu.Target{}, frame.Texture{Format: frame.RadianceFormat}))
		pass.SetBindGroup(gbuffer.OwnGroup, group(p.lightLayout, medium, gpu.Bind(columns.View), gpu.Bind(lit.View)), nil)
		pass.SetPipeline(p.light.Pipeline("light"))
		pass.DispatchWorkgroups(gpu.Workgroups(size.X, frame.TileWidth), gpu.Workgroups(size.Y, frame.TileHeight), frame.FogSlices)
	})
	foggy := lights
	foggy.Fog = summed
	return foggy, Cells{size, group(p.sumLayout, medium, gpu.Bind(lit.View), gpu.Bind(history.Previous.View), gpu.Bind(p.sampler), gpu.Bind(history.Next.View), gpu.Bind(summed.View))}
}

// Sum adds up the cells along each column, once they are lit.
func (p *Pass) Sum(c *frame.Context, v *frame.View, cells Cells) {
	if cells.sum == nil {
		return
	}
	pass := c.Compute("fog", v.Group, cells.sum)
	pass.SetPipeline(p.sum)
	pass.DispatchWorkgroups(gpu.Workgroups(cells.size.X, sumTile), gpu.Workgroups(cells.size.Y, sumTile), 1)
}

// Cover returns lit behind the fog and the haze, if there is any.
func (p *Pass) Cover(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, lit frame.Lit) frame.Lit {
	if v.Fog.Far == 0 && !p.hazy(v) {
		return lit
	}
	if p.cover == nil {
		floats := frame.Sampled(wgpu.TextureSampleTypeFloat)
		p.coverLayout = frame.ComputeLayout(p.scope, "fog's cover", wordLayers, floats, floats, frame.Written(frame.RadianceFormat))
		p.cover = p.reader.NewKernel(wgsl.Join(wgsl.Const[uint32]("OWN_GROUP", gbuffer.OwnGroup), wgsl.Embedded(shaders, "cover.wgsl")), p.coverLayout).With(gbuffer.Fog)
	}
	columns := c.OrUnused(v, gpu.Target{}, frame.Texture{Layers: 2, Format: wgpu.TextureFormatRGBA32Uint})
	if v.Fog.Far != 0 {
		columns = c.Texture(v, columnsTexture(frame.SizeOf(lights.Fog)))
	}
	covered := c.Like(v, lit, "fogged")
	before, after := c.UnlitPair(v, lit, covered)
	pass := p.cover.Begin(c, "fog", v, g, lights, covered.Radiance)
	pass.SetBindGroup(gbuffer.OwnGroup, c.Bind("fog's cover", p.coverLayout, frame.Views(columns, lit.Radiance, before, after)), nil)
	frame.Dispatch(pass, p.cover.Pipeline("cover"), v.Size)
	return covered
}

var wordLayers = gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2DArray)

func (p *Pass) create() {
	if p.light == nil {
		read, written := gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension3D), gpu.WritableTexture(frame.RadianceFormat, wgpu.TextureViewDimension3D)
		p.columnLayout = frame.ComputeLayout(p.scope, "fog's columns", gpu.Storage(), gbuffer.DepthEntry(), gpu.WritableTexture(wgpu.TextureFormatRGBA32Uint, wgpu.TextureViewDimension2DArray))
		p.lightLayout = frame.ComputeLayout(p.scope, "fog's light", gpu.Storage(), wordLayers, written)
		p.sumLayout = frame.ComputeLayout(p.scope, "fog's sum", gpu.Storage(), read, read, gpu.Sampler(wgpu.SamplerBindingTypeFiltering), written, written)
		source := func(group uint32, file string) wgsl.Source {
			return wgsl.Join(wgsl.Const("OWN_GROUP", group), wgsl.Const[uint32]("SUM_TILE", sumTile), wgsl.Embedded(shaders, "medium.wgsl", file))
		}
		plain := func(entryPoint string, layout *wgpu.BindGroupLayout) *wgpu.ComputePipeline {
			return p.scope.ComputePipeline(p.scope.Shader("fog", wgsl.Join(frame.Shader(), source(1, entryPoint+".wgsl"))), entryPoint, p.scene.Layouts.View, layout)
		}
		p.columns, p.sum, p.sampler = plain("columns", p.columnLayout), plain("sum", p.sumLayout), frame.Bilinear(p.scope)
		p.light = p.reader.NewKernel(source(gbuffer.OwnGroup, "light.wgsl"), p.lightLayout).With(gbuffer.Glass)
	}
	frame.Check(p.scope.Err())
}
