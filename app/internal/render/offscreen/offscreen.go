// Package offscreen turns a secondary view's picture into the texture that materials show, with all its mipmaps.
package offscreen

import (
	_ "embed"
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed offscreen.wgsl
var source string

// levelsAtOnce is few, as a thread of the last reads all its texels of the first one after another.
const levelsAtOnce = 3

// Pass fills targets.
type Pass struct {
	scope *gpu.Scope

	// These are nil until first used.
	layout              *wgpu.BindGroupLayout
	ofPicture, ofLevels *wgpu.ComputePipeline
	unused              [levelsAtOnce]gpu.Target
}

// New returns the pass.
func New(scope *gpu.Scope) *Pass { return &Pass{scope: scope} }

// Fill makes every level of a target from a picture of its size.
func (p *Pass) Fill(c *frame.Context, target *material.Texture, picture gpu.Target) {
	p.create()
	pass := c.Compute("mipmap")
	pipeline, larger, size := p.ofPicture, picture, frame.SizeOf(picture)
	for levels := range slices.Chunk(target.Levels, levelsAtOnce) {
		written := p.unused
		copy(written[:], levels)
		pass.SetBindGroup(0, c.Bind("mipmap", p.layout, frame.Views(append([]gpu.Target{larger}, written[:]...)...)), nil)
		frame.Dispatch(pass, pipeline, size)
		pipeline, larger, size = p.ofLevels, levels[len(levels)-1], image.Pt(max(size.X>>levelsAtOnce, 1), max(size.Y>>levelsAtOnce, 1))
	}
}

func (p *Pass) create() {
	if p.layout == nil {
		written := frame.Written(material.TargetFormat)
		p.layout = frame.ComputeLayout(p.scope, "mipmap", frame.Sampled(wgpu.TextureSampleTypeFloat), written, written, written)
		compile := func(encoded bool) *wgpu.ComputePipeline {
			shader := p.scope.Shader("mipmap", wgsl.Join(wgsl.Const("ENCODED", encoded), frame.TileShader(),
				frame.ColorShader(), material.MeanShader(), wgsl.File("offscreen.wgsl", source)))
			return p.scope.ComputePipeline(shader, "fill", p.layout)
		}
		p.ofPicture, p.ofLevels = compile(true), compile(false)
		for i := range p.unused {
			p.unused[i] = p.scope.Target("no level", 1, 1, material.TargetFormat, frame.Computed)
		}
	}
	frame.Check(p.scope.Err())
}
