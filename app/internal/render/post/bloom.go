package post

import (
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
)

// bloom goes down a pyramid of ever coarser copies of the light and back up, and returns the finest.
func (p *Pass) bloom(c *frame.Context, v *frame.View, e *exposure, lit gpu.Target) gpu.Target {
	pass := p.begin(c, "bloom", e)
	step := func(k *kernel, size, invocations image.Point, source, coarser gpu.Target, more ...wgpu.BindGroupEntry) gpu.Target {
		level := c.Texture(v, frame.Texture{Label: k.entry, Size: size, Format: frame.RadianceFormat, Usage: frame.Computed})
		entries := []wgpu.BindGroupEntry{gpu.Bind(source.View), gpu.Bind(coarser.View), gpu.Bind(p.bilinear), gpu.Bind(level.View)}
		p.dispatch(c, pass, k, invocations, append(entries, more...)...)
		return level
	}

	// Sizes round up and texels stay square, so every pixel has the same weight at any size.
	size := frame.SizeOf(lit).Add(image.Pt(bloomCell-1, bloomCell-1)).Div(bloomCell)
	// The first step's workgroups overlap by a column and a row.
	overlapping := image.Pt(int(gpu.Workgroups(size.X, tileWidth-1))*tileWidth, int(gpu.Workgroups(size.Y, tileHeight-1))*tileHeight)
	last := step(&p.bloomFirst, size, overlapping, lit, lit)
	var finer []gpu.Target
	for len(finer) == 0 || min(size.X, size.Y) >= 2*bloomSmallestSide {
		finer, size = append(finer, last), size.Add(image.Pt(1, 1)).Div(2)
		if size.X*size.Y <= bloomCoarseTexels {
			if p.pyramid == nil {
				p.pyramid = frame.Must(p.scope.Buffer("coarse bloom", bloomCoarseBytes, wgpu.BufferUsageStorage), p.scope.Err())
			}
			last = step(&p.bloomCoarse, size, image.Pt(1, 1), last, last, gpu.Bind(p.pyramid))
			break
		}
		last = step(&p.bloomDown, size, size, last, last)
	}
	for _, level := range slices.Backward(finer) {
		size = frame.SizeOf(level)
		last = step(&p.bloomUp, size, size, level, last)
	}
	return last
}
