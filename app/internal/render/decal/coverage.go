package decal

import (
	"regexp"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// coveragePass is what [Pass.Coverage] compiles, when first used.
type coveragePass struct {
	scope    *gpu.Scope
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
}

// covered says which post effects depend on where a pixel is sampled: those on some layers, or one that is
// everywhere.
type covered struct {
	layers     decalfx.Layers
	everywhere bool
}

const coverageFormat = wgpu.TextureFormatR32Float

func newCoveragePass(scope *gpu.Scope) coveragePass {
	return coveragePass{scope: scope, layout: frame.ComputeLayout(scope, "coverage", frame.Written(coverageFormat), gpu.Uniform())}
}

// readsGeometry matches every hook that can see the depth. A needless match costs only some sharpness in motion.
var readsGeometry = regexp.MustCompile(`position|normal|distance`)

func (e PostEffects) covered() (where covered) {
	for i := range e.calls {
		if call := &e.calls[i]; call.Everywhere {
			where.everywhere = where.everywhere || readsGeometry.MatchString(call.Effect.Text())
		} else {
			where.layers |= 1 << call.Layer
		}
	}
	return where
}

// Jittered reports whether the effects' result depends on where in its pixels a view is sampled.
func (e PostEffects) Jittered(v *frame.View) bool {
	return v.Sampling != frame.Sampling{} && e.covered() != covered{}
}

// Coverage returns the strongest mask of such an effect at each of the view's samples.
func (p *Pass) Coverage(c *frame.Context, v *frame.View, e PostEffects) gpu.Target {
	own, where := &p.coverage, e.covered()
	if own.pipeline == nil {
		source := wgsl.Join(frame.TileShader(), decalfx.Shader(wgsl.Slot{}), wgsl.Embedded(shaders, "coverage.wgsl"))
		own.pipeline = own.scope.ComputePipeline(own.scope.Shader("coverage", source), "cover", p.scene.Layouts.Decals, own.layout)
	}
	frame.Check(own.scope.Err())
	coverage := c.Texture(v, frame.Texture{Label: "effects' coverage", Size: v.Size, Format: coverageFormat, Usage: frame.Computed, System: footprint.Decals})
	pass := c.Compute("decal coverage", p.scene.BindDecals(c, e.buffer), c.Bind("coverage", own.layout, gpu.Entries(0, gpu.Bind(coverage.View), gpu.Bind(where.upload(c, v)))))
	frame.Dispatch(pass, own.pipeline, v.Size)
	return coverage
}

// coveredBuffer holds a view's struct Covered. As constants, each set of effects in view would need its own shader.
type coveredBuffer struct {
	buffer *wgpu.Buffer
	holds  covered
}

func (where covered) upload(c *frame.Context, v *frame.View) *wgpu.Buffer {
	own := frame.Keep(v, footprint.Decals, func(scope *gpu.Scope) *coveredBuffer {
		return &coveredBuffer{buffer: scope.Buffer("covered", 16, wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)}
	})
	if where != own.holds {
		words := [4]uint32{1: uint32(where.layers)}
		if own.holds = where; where.everywhere {
			words[2] = 1
		}
		c.Write(own.buffer, 0, gpu.Bytes(&words))
	}
	return own.buffer
}
