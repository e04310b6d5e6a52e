package oit

import (
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// resolver sorts, refracts, shades and blends the lists.
type resolver struct {
	reader                                 *gbuffer.Reader
	sortLayout, refractLayout, blendLayout *wgpu.BindGroupLayout
	refractions                            map[refraction]*gbuffer.Kernel
	sorts                                  map[bool]*gbuffer.Kernel // by whether they give the nearest layer
	blends                                 map[outputs]*gbuffer.Kernel
}

// refraction says whether there is an unlit layer, and how many rays a pixel may need.
type refraction struct {
	unlit  bool
	colors uint32
}

// outputs says which of the optional ones the blend has.
type outputs struct{ unlit, frost, stops bool }

func newResolver(scope *gpu.Scope, reader *gbuffer.Reader) *resolver {
	words, floats := frame.Sampled(wgpu.TextureSampleTypeUint), frame.Sampled(wgpu.TextureSampleTypeFloat)
	nodes := []wgpu.BindGroupLayoutEntry{gpu.WritableStorage(), words, words, words}
	pictures := append(slices.Clip(nodes), floats, floats, frame.Written(frame.RadianceFormat))
	return &resolver{
		reader: reader, refractions: map[refraction]*gbuffer.Kernel{}, sorts: map[bool]*gbuffer.Kernel{}, blends: map[outputs]*gbuffer.Kernel{},
		sortLayout:    frame.ComputeLayout(scope, "sort fragments", append(slices.Clip(nodes), frame.Written(frame.RadianceFormat), frame.Written(depthFormat), gpu.WritableStorage())...),
		refractLayout: frame.ComputeLayout(scope, "refract", append(slices.Clip(pictures), gpu.Storage())...),
		blendLayout: frame.ComputeLayout(scope, "blend fragments", append(slices.Clip(pictures),
			gpu.WritableTexture(frame.RadianceFormat, wgpu.TextureViewDimension2DArray), gpu.WritableTexture(wideFormat, wgpu.TextureViewDimension2DArray))...),
	}
}

func (r *resolver) kernel(layout *wgpu.BindGroupLayout, source ...wgsl.Source) *gbuffer.Kernel {
	return r.reader.NewKernel(wgsl.Join(wgsl.Const[uint32]("OWN_GROUP", gbuffer.OwnGroup), listShader(), wgsl.Embedded(shaders, "nodes.wgsl"), wgsl.Join(source...)), layout).With(gbuffer.All)
}

// begin returns a pass with all a kernel's groups set. Its own entries come after the lists.
func (j *job) begin(k *gbuffer.Kernel, layout *wgpu.BindGroupLayout, radiance gpu.Target, own ...wgpu.BindGroupEntry) *wgpu.ComputePassEncoder {
	l := j.lists
	entries := append([]wgpu.BindGroupEntry{gpu.Bind(l.words), gpu.Bind(l.surfaces.View), gpu.Bind(l.glass.View), gpu.Bind(l.layering.View)}, own...)
	pass := k.Begin(j.c, "blend", j.v, j.g, j.lights, radiance)
	pass.SetBindGroup(gbuffer.OwnGroup, j.c.Bind("fragment lists", layout, gpu.Entries(0, entries...)), nil)
	return pass
}

func (r *resolver) sort(j *job, band image.Rectangle) {
	c, v, nearest := j.c, j.v, j.nearest.Depth.View != nil
	if r.sorts[nearest] == nil {
		r.sorts[nearest] = r.kernel(r.sortLayout, wgsl.Const("NEAREST", nearest), wgsl.Embedded(shaders, "sort.wgsl")).With(gbuffer.Layers | gbuffer.Glass)
	}
	weights := c.OrUnused(v, j.nearest.Weights, frame.Texture{Label: "weights", Format: frame.RadianceFormat})
	normals := c.OrUnused(v, j.nearest.Normals, frame.Texture{Label: "normals", Format: frame.RadianceFormat})
	depth := c.OrUnused(v, j.nearest.Depth, frame.Texture{Format: depthFormat})
	pass := j.begin(r.sorts[nearest], r.sortLayout, weights, gpu.Bind(normals.View), gpu.Bind(depth.View), gpu.Bind(j.lists.solids))
	frame.Dispatch(pass, r.sorts[nearest].Pipeline("sort"), band.Size())
}

// refract returns what is behind the surfaces, as solid glass bends it.
func (r *resolver) refract(j *job, band image.Rectangle) frame.Lit {
	if j.refracted.Radiance.View == nil {
		return j.behind
	}
	kind := refraction{j.behind.Unlit.View != nil, 1}
	if j.features&material.Dispersive != 0 {
		kind.colors = 3
	}
	if r.refractions[kind] == nil {
		r.refractions[kind] = r.kernel(r.refractLayout, wgsl.Const("HAS_UNLIT", kind.unlit), wgsl.Const("COLORS", kind.colors), wgsl.Embedded(shaders, "picture.wgsl", "refract.wgsl"))
	}
	unlit, refractedUnlit := j.c.UnlitPair(j.v, j.behind, j.refracted)
	pass := j.begin(r.refractions[kind], r.refractLayout, j.refracted.Radiance, gpu.Bind(j.behind.Radiance.View), gpu.Bind(unlit.View), gpu.Bind(refractedUnlit.View), gpu.Bind(j.lists.solids))
	frame.Dispatch(pass, r.refractions[kind].Pipeline("copy_behind"), band.Size())
	pass.SetPipeline(r.refractions[kind].Pipeline("refract_behind"))
	gpu.DispatchIndirect(pass, j.lists.solids, 0)
	return j.refracted
}

func (r *resolver) blend(j *job, band image.Rectangle) {
	c, v, behind := j.c, j.v, r.refract(j, band)
	has := outputs{j.blended.Unlit.View != nil, j.frost.View != nil, j.Billboards}
	if r.blends[has] == nil {
		r.blends[has] = r.kernel(r.blendLayout, wgsl.Const("HAS_UNLIT", has.unlit), wgsl.Const("HAS_FROST", has.frost), wgsl.Const("HAS_STOPS", has.stops),
			wgsl.Const[uint32]("STOPS", frame.Stops), wgsl.Embedded(shaders, "picture.wgsl", "blend.wgsl"))
	}
	frost := c.OrUnused(v, j.frost, frame.Texture{Layers: frostLayers, Format: frame.RadianceFormat})
	if has.frost {
		frost = c.Level(v, frostTexture(v), 0)
	}
	unlit, blendedUnlit := c.UnlitPair(v, behind, j.blended)
	stops := c.OrUnused(v, j.blended.Stops, frame.Texture{Layers: frame.Stops, Format: wideFormat})
	pass := j.begin(r.blends[has], r.blendLayout, j.blended.Radiance,
		gpu.Bind(behind.Radiance.View), gpu.Bind(unlit.View), gpu.Bind(blendedUnlit.View), gpu.Bind(frost.View), gpu.Bind(stops.View))
	frame.Dispatch(pass, r.blends[has].Pipeline("blend"), band.Size())
}
