package particle

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

// collisionDepth is one view's depth, which the next frame's particles collide with.
type collisionDepth struct {
	wanted bool
	kept   *particlesgpu.Depth // nil until a view has been drawn

	scope  *gpu.Scope
	size   image.Point
	target gpu.Target
}

func (d *collisionDepth) want(systems map[particles.GUID]*system) {
	d.wanted = false
	for _, system := range systems {
		d.wanted = d.wanted || system.needsDepth
	}
	if !d.wanted {
		d.scope.Release()
		d.kept = nil
	}
}

// KeepsDepth reports whether [Simulation.KeepDepth] will keep a view's.
func (p *Simulation) KeepsDepth(c *frame.Context, v *frame.View) bool {
	return p.depth.wanted && v.Main && c.Enabled(command.Particles)
}

// KeepDepth keeps the main view's depth, if any particles collide with it.
func (p *Simulation) KeepDepth(c *frame.Context, v *frame.View, depth *gbuffer.Depth) {
	d := &p.depth
	if !p.KeepsDepth(c, v) {
		return
	}
	if d.kept == nil || v.Size != d.size {
		d.scope.Release()
		d.kept, d.target = nil, d.scope.Target("particle depth", v.Size.X, v.Size.Y, frame.DepthFormat, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
		frame.Check(d.scope.Err())
		d.size, d.kept = v.Size, &particlesgpu.Depth{Texture: d.target.View}
	}
	d.kept.View = v.Eye
	c.Copy(depth.CopyToTexture(c), d.target)
}
