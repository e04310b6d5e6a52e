package particle

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

// billboardTiles draws billboards in compute, for a GPU whose rasteriser is weak. It is zero until first used.
type billboardTiles struct {
	group     *gpu.Composition
	pipelines map[billboardKind]*wgpu.ComputePipeline
}

// drawTiles returns lit with the billboards over it, in other textures.
func (p *Billboards) drawTiles(c *frame.Context, v *frame.View, list *particlesgpu.View, kind billboardKind, lit frame.Lit, scenery, light *wgpu.BindGroup) frame.Lit {
	t := &p.tiles
	if t.group == nil {
		read, written := frame.Sampled(wgpu.TextureSampleTypeFloat), frame.Written(frame.RadianceFormat)
		t.group = p.scope.Compose("billboard tiles", particlesgpu.TilePart(), gpu.OwnPart(wgpu.ShaderStageCompute, read, read, written, written).Named("PICTURE"))
		t.pipelines = map[billboardKind]*wgpu.ComputePipeline{}
	}
	if t.pipelines[kind] == nil {
		shader, groups := p.compile(kind, t.group, "billboard_tiles.wgsl")
		t.pipelines[kind] = p.scope.ComputePipeline(shader, "draw", groups...)
	}
	frame.Check(p.scope.Err())
	frame.Check(list.Bin(c.Encoder(), c.Timer, v.Size))
	blended := c.Like(v, lit, "billboards'")
	if c.Temporal(&v.View) {
		blended.BehindParticles = lit.Radiance
	}
	unlit, blendedUnlit := c.UnlitPair(v, lit, blended)
	own := c.Compose(t.group, list.TileEntries, gpu.OwnEntries(frame.Views(lit.Radiance, unlit, blended.Radiance, blendedUnlit)...))
	pass := c.Compute("billboards", v.Group, own, scenery, light)
	pass.SetPipeline(t.pipelines[kind])
	pass.DispatchWorkgroups(gpu.Workgroups(v.Size.X, particles.TileSide), gpu.Workgroups(v.Size.Y, particles.TileSide), 1)
	return blended
}
