package shgpu

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/lattice"
)

// Probes holds grids of probes, for [sh.GridShader] to read.
type Probes struct {
	device *wgpu.Device
	sky    *Sky
	stored storedProbes
	// relighting is nil until the first update of these grids.
	relighting *relighting
	kernels    *kernels
	loaded     bool
	uploaded   uint64

	released bool
}

// storedProbes is what one call of SetGrids makes.
type storedProbes struct {
	scope                   *gpu.Scope
	grids                   []sh.Grid
	count                   int
	uniform, probes, sights *wgpu.Buffer
}

// NewProbes returns probes with no grid, which leave all light to a sky. They follow its changes.
func NewProbes(device *wgpu.Device, sky *Sky) (*Probes, error) {
	p := &Probes{device: device, sky: sky, stored: storedProbes{scope: gpu.NewScope(device)}}
	return p, p.SetGrids(nil)
}

// SetGrids replaces the grids with dark ones. After an error the old ones stay.
func (p *Probes) SetGrids(grids []sh.Grid) error {
	if p.released {
		return gpu.ErrReleased
	}
	return p.store(&sh.Baked{Layout: sh.Layout{Grids: grids}})
}

// Load replaces the grids with baked ones, light and all.
func (p *Probes) Load(baked *sh.Baked) error {
	if p.released {
		return gpu.ErrReleased
	}
	var count int
	for _, grid := range baked.Grids {
		count += grid.Probes()
	}
	if len(baked.Probes) != count || len(baked.Sights) != count {
		return fmt.Errorf("sh: the probes of the grids number %d, but there are %d with %d sights", count, len(baked.Probes), len(baked.Sights))
	}
	return p.store(baked)
}

func (p *Probes) store(from *sh.Baked) error {
	if len(from.Grids) > sh.MaxGrids {
		return fmt.Errorf("sh: there are %d grids, and the limit is %d", len(from.Grids), sh.MaxGrids)
	}
	type placed struct {
		sh.Grid
		first int
	}
	next, order := storedProbes{scope: gpu.NewScope(p.device)}, make([]placed, len(from.Grids))
	for i, grid := range from.Grids {
		if err := grid.Validate(); err != nil {
			return fmt.Errorf("sh: probe grid %d: %w", i, err)
		}
		order[i], next.count = placed{grid, next.count}, next.count+grid.Probes()
	}
	if next.count > sh.MaxProbes {
		return fmt.Errorf("sh: the grids have %d probes in all, and the limit is %d", next.count, sh.MaxProbes)
	}
	volume := func(g placed) float32 { s := g.Spacing(); return s[0] * s[1] * s[2] }
	slices.SortStableFunc(order, func(a, b placed) int { return cmp.Compare(volume(a), volume(b)) })

	uniform, first := lattice.Grids{Count: uint32(len(order))}, 0
	probes, sights := make([]sh.Probe, max(next.count, 1)), make([]sh.Sight, max(next.count, 1))
	for i, grid := range order {
		if len(from.Probes) > 0 {
			copy(probes[first:], from.Probes[grid.first:][:grid.Probes()])
			copy(sights[first:], from.Sights[grid.first:][:grid.Probes()])
		}
		uniform.List[i], next.grids, first = gridUniform(grid.Grid, first), append(next.grids, grid.Grid), first+grid.Probes()
	}
	const usage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc
	next.uniform = next.scope.BufferWith("probe grids", gpu.Bytes(&uniform), wgpu.BufferUsageUniform)
	next.probes = next.scope.BufferWith("probes", wgpu.ToBytes(probes), usage)
	next.sights = next.scope.BufferWith("probe sights", wgpu.ToBytes(sights), usage)
	if err := next.scope.Err(); err != nil {
		next.scope.Release()
		return fmt.Errorf("sh: probes: %w", err)
	}
	p.stored.scope.Release()
	p.stored, p.relighting, p.loaded = next, nil, len(from.Probes) > 0
	p.uploaded += uint64(len(probes)) * uint64(unsafe.Sizeof(probes[0])+unsafe.Sizeof(sights[0]))
	return nil
}

// A point is at most a diagonal from its probes' places, and they may have moved away from it.
const sightDiagonals = 1.5

func gridUniform(g sh.Grid, first int) lattice.Grid {
	axes, spacing := g.Axes(), g.Spacing()
	return lattice.Grid{
		Axes: [3]mgl32.Vec4{axes.Col(0).Vec4(0), axes.Col(1).Vec4(0), axes.Col(2).Vec4(0)}, Corner: g.Position(0), First: uint32(first),
		Spacing: spacing, Cell: min(spacing[0], spacing[1], spacing[2]), Sight: sightDiagonals * spacing.Len(),
		Counts: [3]uint32{uint32(g.Counts[0]), uint32(g.Counts[1]), uint32(g.Counts[2])},
	}
}

// Grids returns the grids, the finest first. Shaders know them by these indices. Do not change the slice.
func (p *Probes) Grids() []sh.Grid { return p.stored.grids }

// Read waits for the GPU, and returns the grids with their light as it is.
func (p *Probes) Read() (*sh.Baked, error) {
	if p.released {
		return nil, gpu.ErrReleased
	}
	s := &p.stored
	probes, err := gpu.ReadBuffer[sh.Probe](p.device, s.probes)
	if err != nil {
		return nil, err
	}
	sights, err := gpu.ReadBuffer[sh.Sight](p.device, s.sights)
	if err != nil {
		return nil, err
	}
	return &sh.Baked{Layout: sh.Layout{Grids: slices.Clone(s.grids)}, Probes: probes[:s.count], Sights: sights[:s.count]}, nil
}

// GridLayoutEntries returns the layout of the [sh.GridBindings] bindings.
func GridLayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages, gpu.Uniform(), gpu.Storage(), gpu.Storage())
}

// Entries returns the resources for [GridLayoutEntries]. They may change, so give them to a [gpu.Group].
func (p *Probes) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(p.stored.uniform), gpu.Bind(p.stored.probes), gpu.Bind(p.stored.sights))
}

// BytesUploaded returns all that has been sent to the GPU so far, for the sources too.
func (p *Probes) BytesUploaded() uint64 { return p.uploaded }

// Release frees the probes, but not their sky or any source.
func (p *Probes) Release() {
	p.released = true
	p.stored.scope.Release()
	if p.kernels != nil {
		p.kernels.scope.Release()
	}
}
