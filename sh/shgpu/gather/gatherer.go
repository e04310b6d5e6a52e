package gather

import (
	"maps"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// Gatherer holds the pipelines that all views share. Each is compiled when it is first used.
type Gatherer struct {
	scope                    *gpu.Scope
	queue                    *wgpu.Queue
	sky                      *shgpu.Sky
	inputLayout, traceLayout *wgpu.BindGroupLayout
	bufferLayouts            [bufferSets]*wgpu.BindGroupLayout
	layouts                  map[*kernel]*wgpu.BindGroupLayout
	pipelines                map[variant]*wgpu.ComputePipeline

	// The pipelines that trace last as long as the tracer's shader.
	traced     *gpu.Scope
	tracer     *shgpu.Tracer
	generation uint64
	released   bool
}

// The bind groups of a kernel.
const (
	inputGroup = iota
	ownGroup
	bufferGroup
	tracerGroup
)

// In the tracing pass, these follow the bindings of inputs.wgsl.
const layerBinding, skyBinding = 5, 9

// The formats of the passes' textures.
const (
	wide   = wgpu.TextureFormatRGBA32Uint
	narrow = wgpu.TextureFormatRG32Uint
)

// bufferSet says what a kernel has in its third group.
type bufferSet int

const (
	noBuffers    bufferSet = iota
	planBuffers            // the jobs, and the size of the pass that does them
	cacheBuffers           // the jobs, the cache, and the histograms that guide paths
	bufferSets
)

// kernel is an entry point, in the last of some files. Its own group has the textures that it reads, and then those that it writes.
type kernel struct {
	entry   string
	files   []string
	reads   int
	writes  formats
	buffers bufferSet
}

type formats []wgpu.TextureFormat

var (
	recall     = &kernel{entry: "recall", files: []string{"guide.wgsl", "recall.wgsl"}, reads: 3, writes: formats{wide, wide}}
	plan       = &kernel{entry: "plan", files: []string{"specular.wgsl", "jobs.wgsl", "plan.wgsl"}, reads: 2, writes: formats{narrow}, buffers: planBuffers}
	tracePaths = &kernel{entry: "trace", reads: 3, writes: formats{wide, narrow, narrow, narrow}, buffers: cacheBuffers,
		files: []string{"specular.wgsl", "jobs.wgsl", "cache.wgsl", "guiding.wgsl", "random.wgsl", "glow.wgsl", "ggx.wgsl", "reflection.wgsl", "path.wgsl", "bounce.wgsl", "step.wgsl", "layer.wgsl", "trace.wgsl"}}
	diffuseMean    = &kernel{entry: "diffuse_mean", files: []string{"diffuse_mean.wgsl"}, reads: 3, writes: formats{wide, wide}}
	diffuseFilter  = &kernel{entry: "diffuse_filter", files: []string{"diffuse_filter.wgsl"}, reads: 2, writes: formats{wide}}
	judge          = &kernel{entry: "judge", files: []string{"judge.wgsl"}, reads: 1, writes: formats{wide}}
	sumUp          = &kernel{entry: "sum_up", files: []string{"verdict.wgsl"}, reads: 1, writes: formats{wide}}
	learn          = &kernel{entry: "learn", files: []string{"cache.wgsl", "random.wgsl", "guiding.wgsl", "learn_histogram.wgsl", "learn.wgsl"}, reads: 1, buffers: cacheBuffers}
	specularMean   = &kernel{entry: "specular_mean", files: []string{"specular.wgsl", "specular_mean.wgsl"}, reads: 3, writes: formats{wide}}
	specularFilter = &kernel{entry: "specular_filter", files: []string{"specular.wgsl", "specular_filter.wgsl"}, reads: 1, writes: formats{narrow}}
)

// variant is a kernel, how far apart its taps are if it is a filter, and whether it has reflections if it may.
type variant struct {
	*kernel
	step   uint32
	glossy bool
}

// New returns a gatherer. Rays that miss the scene take their light from sky.
func New(device *wgpu.Device, sky *shgpu.Sky) (*Gatherer, error) {
	const compute = wgpu.ShaderStageCompute
	scope, floats := gpu.NewScope(device), gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D)
	inputs := gpu.LayoutEntries(0, compute, gpu.Uniform(), floats, floats, floats, floats)
	g := &Gatherer{
		scope: scope, queue: device.GetQueue(), sky: sky, traced: gpu.NewScope(device),
		layouts: map[*kernel]*wgpu.BindGroupLayout{}, pipelines: map[variant]*wgpu.ComputePipeline{},
		inputLayout: scope.Layout("gather's inputs", inputs),
		traceLayout: scope.Layout("gather's inputs", slices.Concat(
			inputs, gpu.LayoutEntries(layerBinding, compute, floats, floats, floats, floats), shgpu.SkyLayoutEntries(skyBinding, compute))),
	}
	for set, count := range map[bufferSet]int{planBuffers: 2, cacheBuffers: 5} {
		g.bufferLayouts[set] = scope.Layout("gather's buffers", gpu.LayoutEntries(0, compute, slices.Repeat([]wgpu.BindGroupLayoutEntry{gpu.WritableStorage()}, count)...))
	}
	scope.Adopt(g.queue)
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return g, nil
}

// Release frees the pipelines. Views are released on their own.
func (g *Gatherer) Release() {
	g.released = true
	g.traced.Release()
	g.scope.Release()
}

// follow drops the pipelines that were made for another tracer's shader.
func (g *Gatherer) follow(tracer *shgpu.Tracer) {
	if tracer != g.tracer || tracer.Generation() != g.generation {
		g.traced.Release()
		g.traced, g.tracer, g.generation = gpu.NewScope(g.scope.Device()), tracer, tracer.Generation()
		maps.DeleteFunc(g.pipelines, func(v variant, _ *wgpu.ComputePipeline) bool { return v.kernel == tracePaths })
	}
}

func (g *Gatherer) layout(k *kernel) *wgpu.BindGroupLayout {
	if g.layouts[k] == nil {
		entries := slices.Repeat([]wgpu.BindGroupLayoutEntry{packed}, k.reads)
		for _, format := range k.writes {
			entries = append(entries, gpu.WritableTexture(format, wgpu.TextureViewDimension2D))
		}
		g.layouts[k] = g.scope.Layout(k.entry, gpu.LayoutEntries(0, wgpu.ShaderStageCompute, entries...))
	}
	return g.layouts[k]
}

func (g *Gatherer) pipeline(v variant) (*wgpu.ComputePipeline, error) {
	scope := g.scope
	if v.kernel == tracePaths {
		scope = g.traced
	}
	if g.pipelines[v] == nil {
		layouts := []*wgpu.BindGroupLayout{g.inputLayout, g.layout(v.kernel)}
		source := wgsl.Join(wgsl.Slot{}.Consts("GATHER"), wgsl.Const("STEP", v.step), wgsl.Const("GLOSSY", v.glossy), wgsl.Const[uint32]("BUFFER_GROUP", bufferGroup),
			wgsl.Embedded(shaders, "common.wgsl", "inputs.wgsl"), wgsl.Embedded(shaders, v.files...))
		if v.buffers != noBuffers {
			layouts = append(layouts, g.bufferLayouts[v.buffers])
		}
		if v.kernel == tracePaths {
			layouts = append(layouts, g.tracer.Layout())
			layouts[inputGroup] = g.traceLayout
			source = wgsl.Join(source, g.tracer.Shader(tracerGroup), sh.SkyShader(wgsl.Slot{Binding: skyBinding}))
		}
		g.pipelines[v] = scope.ComputePipeline(scope.Shader(v.entry, source), v.entry, layouts...)
	}
	return g.pipelines[v], scope.Err()
}
