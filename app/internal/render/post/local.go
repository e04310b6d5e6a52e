package post

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
)

// localGrid is a view's bilateral grid. It is filled anew in each frame.
type localGrid struct {
	scope        *gpu.Scope
	cells        image.Point
	pulls, stops gpu.Target
}

// localExposure returns the grid of stops that tone mapping adds to each pixel's exposure.
func (p *Pass) localExposure(c *frame.Context, v *frame.View, e *exposure, lit gpu.Target) gpu.Target {
	g := frame.Keep(v, footprint.Targets, func(scope *gpu.Scope) *localGrid {
		return &localGrid{scope: frame.Own(scope, gpu.NewScope(scope.Device()))}
	})
	size := frame.SizeOf(lit)
	side := max(int(gpu.Workgroups(max(size.X, size.Y), localCells)), localTile)
	if cells := size.Add(image.Pt(side-1, side-1)).Div(side); cells != g.cells {
		g.scope.Release()
		g.pulls = volume(g.scope, "local pulls", cells.X, cells.Y, localSlices, frame.Computed)
		g.stops = volume(g.scope, "local stops", cells.X, cells.Y, localSlices, frame.Computed)
		frame.Check(g.scope.Err())
		g.cells = cells
	}
	pass := p.begin(c, "local exposure", e)
	p.use(c, pass, &p.localGather, gpu.Bind(lit.View), gpu.Bind(p.noVolume.View), gpu.Bind(p.bilinear), gpu.Bind(g.pulls.View))
	pass.DispatchWorkgroups(uint32(g.cells.X), uint32(g.cells.Y), 1)
	p.use(c, pass, &p.localSpread, gpu.Bind(lit.View), gpu.Bind(g.pulls.View), gpu.Bind(p.bilinear), gpu.Bind(g.stops.View))
	pass.DispatchWorkgroups(gpu.Workgroups(g.cells.X, localTile), gpu.Workgroups(g.cells.Y, localTile), localSlices)
	return g.stops
}

// volume returns a 3D texture of half floats.
func volume(scope *gpu.Scope, label string, width, height, depth int, usage wgpu.TextureUsage) gpu.Target {
	texture := scope.Texture(wgpu.TextureDescriptor{
		Label: label, Dimension: wgpu.TextureDimension3D, Format: frame.RadianceFormat, Usage: usage,
		Size: wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: uint32(depth)},
	})
	return gpu.Target{Texture: texture, View: scope.View(texture, wgpu.TextureViewDescriptor{Label: label})}
}
