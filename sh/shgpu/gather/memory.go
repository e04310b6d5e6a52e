package gather

import (
	"cmp"
	"image"
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// memory is a view's textures and its cache, for one grid. Pairs trade places in each round.
type memory struct {
	scope *gpu.Scope
	grid
	matte bool

	guides, history, filtered  [2]*wgpu.TextureView
	samples                    *wgpu.TextureView
	tallies, memories, verdict *wgpu.TextureView

	reflectionHistory [2]*wgpu.TextureView
	// These have the samples, and later what the host reads.
	reflections *wgpu.TextureView
	layers      [len(Layers{})]*wgpu.TextureView
	hasLayer    [len(Layers{})]bool // or else its texture has one texel

	slots        int
	cache        [4]*wgpu.Buffer
	jobs, launch *wgpu.Buffer
	jobUse       gpu.LastUse
	jobScope     *gpu.Scope // owns jobs and the groups, which a new layer replaces
	bufferGroups [bufferSets]*wgpu.BindGroup
	groups       map[binding]*wgpu.BindGroup
}

// binding is a kernel and its textures.
type binding struct {
	kernel   *kernel
	textures [7]*wgpu.TextureView
}

const (
	// Few pixels still send rays all over the scene, and many meet no more patches than this.
	fewestSlots, mostSlots = 1 << 17, 1 << 19
	// The cache has this many slots for each histogram.
	slotsInAHistogram = 64
	// The sizes of a key, a light, a CacheSums and a Histogram.
	keyBytes, lightBytes, sumsBytes, histogramBytes = 4, 16, 28, 816
	// tileCells is TILE_CELLS.
	tileCells = 8
	// The size of struct Launch, and of struct Jobs before its cells.
	launchBytes, counterBytes = 16, 20

	usage = wgpu.TextureUsageTextureBinding | wgpu.TextureUsageStorageBinding
)

func newMemory(g *Gatherer, layout grid, matte bool) *memory {
	scope := gpu.NewScope(g.scope.Device())
	texture := func(label string, size image.Point, format wgpu.TextureFormat) *wgpu.TextureView {
		return scope.Target(label, size.X, size.Y, format, usage).View
	}
	pair := func(label string, size image.Point) [2]*wgpu.TextureView {
		return [2]*wgpu.TextureView{texture(label, size, wide), texture(label, size, wide)}
	}
	cells, tiles, one := layout.cells, groups(layout.cells, tileCells), image.Pt(1, 1)
	m := &memory{
		scope: scope, grid: layout, matte: matte, groups: map[binding]*wgpu.BindGroup{},
		guides: pair("gather's guides", cells), history: pair("diffuse history", cells), filtered: pair("diffuse light", cells),
		samples: texture("diffuse samples", image.Pt(cells.X, cells.Y*layout.rays), wide),
		tallies: texture("light's tallies", tiles, wide), memories: texture("light's changes", tiles, wide), verdict: texture("light's change", one, wide),
		slots: min(max(2<<bits.Len(uint(cells.X*cells.Y*layout.rays)), fewestSlots), mostSlots),
	}
	if matte {
		m.reflections = texture("no reflections", one, narrow)
	} else {
		m.reflections, m.reflectionHistory = texture("reflections", layout.size, narrow), pair("reflections' history", layout.size)
	}
	for i := range m.layers {
		m.layers[i] = texture("no layer", one, narrow)
	}
	for i, bytes := range [...]int{m.slots * keyBytes, m.slots * lightBytes, m.slots * sumsBytes, m.slots / slotsInAHistogram * histogramBytes} {
		m.cache[i] = scope.Buffer("light cache", bytes, wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst)
	}
	m.launch = scope.Buffer("gather's launch", launchBytes, wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst|wgpu.BufferUsageIndirect)
	m.jobScope = gpu.NewScope(scope.Device())
	scope.Adopt(m.jobScope)
	if scope.Err() == nil {
		m.reserveJobs(g)
	}
	return m
}

// reserveJobs makes room to list each cell for its matte path, its reflection, and each layer's.
func (m *memory) reserveJobs(g *Gatherer) {
	arrays := 2
	for _, has := range m.hasLayer {
		if has {
			arrays++
		}
	}
	scope := m.jobScope
	scope.Release()
	m.jobs = scope.Buffer("gather's jobs", counterBytes+arrays*4*m.cells.X*m.cells.Y, wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst)
	m.bufferGroups[planBuffers] = scope.BindGroup("gather's jobs", g.bufferLayouts[planBuffers], gpu.Entries(0, gpu.Bind(m.jobs), gpu.Bind(m.launch)))
	m.bufferGroups[cacheBuffers] = scope.BindGroup("light cache", g.bufferLayouts[cacheBuffers],
		gpu.Entries(0, gpu.Bind(m.jobs), gpu.Bind(m.cache[0]), gpu.Bind(m.cache[1]), gpu.Bind(m.cache[2]), gpu.Bind(m.cache[3])))
}

func (m *memory) err() error { return cmp.Or(m.scope.Err(), m.jobScope.Err()) }

func (m *memory) reserveLayer(g *Gatherer, index int) error {
	if !m.hasLayer[index] {
		m.layers[index], m.hasLayer[index] = m.scope.Target("a layer's reflections", m.size.X, m.size.Y, narrow, usage).View, true
		m.reserveJobs(g)
	}
	return m.err()
}

func (m *memory) clearCache(encoder *wgpu.CommandEncoder) {
	for _, buffer := range m.cache {
		gpu.Outside(encoder).ClearBuffer(buffer, 0, buffer.GetSize())
	}
}

func (m *memory) clearJobs(encoder *wgpu.CommandEncoder) {
	encoder = m.jobUse.Hoist(encoder)
	gpu.Outside(encoder).ClearBuffer(m.jobs, 0, counterBytes)
	gpu.Outside(encoder).ClearBuffer(m.launch, 0, launchBytes)
}

// bind returns a kernel's own group.
func (m *memory) bind(g *Gatherer, k *kernel, textures []*wgpu.TextureView) *wgpu.BindGroup {
	key := binding{kernel: k}
	copy(key.textures[:], textures)
	if m.groups[key] == nil {
		var entries []wgpu.BindGroupEntry
		for _, texture := range key.textures[:len(textures)] {
			entries = append(entries, gpu.Bind(texture))
		}
		m.groups[key] = m.scope.BindGroup(k.entry, g.layout(k), gpu.Entries(0, entries...))
	}
	return m.groups[key]
}

func (m *memory) release() {
	if m != nil {
		m.scope.Release()
	}
}
