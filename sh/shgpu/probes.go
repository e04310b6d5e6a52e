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
	"github.com/sconce3d/sconce/sh/internal/cascade"
	"github.com/sconce3d/sconce/sh/internal/lattice"
)

// Probes holds grids of probes, for [sh.GridShader] to read.
type Probes struct {
	// Rough makes traced probes use an eighth of their rays, and stop updating sooner. They then follow a change as
	// fast on an eighth of the budget. Use it when the probes light only fog and smoke, which hide the error.
	Rough bool
	// Lazy makes probes relight in only one sweep of four while the scene keeps changing and their light hardly does. A
	// larger change is then noticed up to three sweeps late. Use it when the probes light little of the picture.
	Lazy bool

	device *wgpu.Device
	sky    *Sky
	stored storedProbes
	// relighting is nil until the first update of these grids.
	relighting *relighting
	kernels    *kernels
	eyes       []sh.Eye
	loaded     bool
	uploaded   uint64

	released bool
}

// storedProbes is what one call of SetGrids makes.
type storedProbes struct {
	scope                   *gpu.Scope
	uniform, probes, sights *wgpu.Buffer
	// The probes of the fixed grids are stored first, the finest first, and then those of the pool.
	fixed             []sh.Grid
	pool              cascade.Pool
	fixedCount, count int

	// These list the fixed grids and the cascades in use, in the shaders' order.
	shown []shownGrid
	grids []sh.Grid
	sent  lattice.Grids
}

// NewProbes returns an empty set of grids, so that all light comes from sky. The probes track changes to the sky.
func NewProbes(device *wgpu.Device, sky *Sky) (*Probes, error) {
	p := &Probes{device: device, sky: sky, stored: storedProbes{scope: gpu.NewScope(device)}}
	return p, p.SetGrids(nil)
}

// SetGrids replaces the grids. The new probes are black until they are updated. After an error the old grids stay.
func (p *Probes) SetGrids(grids []sh.Grid) error {
	if p.released {
		return gpu.ErrReleased
	}
	return p.store(&sh.Baked{Layout: sh.Layout{Grids: grids}}, 0)
}

// Load replaces the grids and their light with baked ones.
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
	return p.store(baked, 0)
}

func (p *Probes) store(from *sh.Baked, cascades int) error {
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
	slices.SortStableFunc(order, func(a, b placed) int { return cmp.Compare(cellVolume(a.Grid), cellVolume(b.Grid)) })
	next.pool.Cascades = make([]cascade.Cascade, min(cascades, (sh.MaxProbes-next.count)/cascade.Probes))
	next.fixedCount, next.count = next.count, next.count+len(next.pool.Cascades)*cascade.Probes

	var probes []sh.Probe
	var sights []sh.Sight
	for _, grid := range order {
		if next.fixed = append(next.fixed, grid.Grid); len(from.Probes) > 0 {
			probes = append(probes, from.Probes[grid.first:][:grid.Probes()]...)
			sights = append(sights, from.Sights[grid.first:][:grid.Probes()]...)
		}
	}
	next.sent = next.arrange(false)
	next.uniform = next.scope.BufferWith("probe grids", gpu.Bytes(&next.sent), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	next.probes, next.sights = storage(next.scope, "probes", probes, next.count), storage(next.scope, "probe sights", sights, next.count)
	if err := next.scope.Err(); err != nil {
		next.scope.Release()
		return fmt.Errorf("sh: probes: %w", err)
	}
	p.stored.scope.Release()
	p.stored, p.relighting, p.loaded = next, nil, len(from.Probes) > 0
	p.uploaded += uint64(len(probes)) * uint64(unsafe.Sizeof(probes[0])+unsafe.Sizeof(sights[0]))
	return nil
}

// storage returns a buffer of some items, or if there are none, of a count of zeros.
func storage[T sh.Probe | sh.Sight](scope *gpu.Scope, label string, items []T, count int) *wgpu.Buffer {
	const usage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc
	if len(items) == 0 {
		return scope.Buffer(label, max(count, 1)*int(unsafe.Sizeof(items[0])), usage)
	}
	return scope.BufferWith(label, wgpu.ToBytes(items), usage)
}

// darken starts the same grids again, with no light.
func (p *Probes) darken() error {
	return p.store(&sh.Baked{Layout: sh.Layout{Grids: p.stored.fixed}}, len(p.stored.pool.Cascades))
}

// A point is at most a diagonal from its probes' places, and they may have moved away from it.
const sightDiagonals = 1.5

func gridUniform(g sh.Grid, first int) lattice.Grid {
	axes, spacing := g.Axes(), g.Spacing()
	return lattice.Grid{
		Axes: [3]mgl32.Vec4{axes.Col(0).Vec4(0), axes.Col(1).Vec4(0), axes.Col(2).Vec4(0)}, Corner: g.Position(0), First: uint32(first),
		Spacing: spacing, Cell: min(spacing[0], spacing[1], spacing[2]), Sight: sightDiagonals * spacing.Len(),
		Counts: [3]uint32{uint32(g.Counts[0]), uint32(g.Counts[1]), uint32(g.Counts[2])},
		High:   mgl32.Vec3{float32(g.Counts[0] - 1), float32(g.Counts[1] - 1), float32(g.Counts[2] - 1)}, Strength: 1,
	}
}

// Grids returns the grids, the finest first. Shaders know them by these indices. Do not change the slice.
// It includes the cascades in use, and so is then valid only until the next update.
func (p *Probes) Grids() []sh.Grid { return p.stored.grids }

// Read waits for the GPU, and returns the fixed grids with their current light. Cascades do not affect the result.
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
	return &sh.Baked{Layout: sh.Layout{Grids: slices.Clone(s.fixed)}, Probes: probes[:s.fixedCount], Sights: sights[:s.fixedCount]}, nil
}

// GridPart returns [sh.GridShader] and its bindings, for [gpu.Scope.Compose]. Bind it with [Probes.Entries].
func GridPart(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: sh.GridShader, Layout: GridLayoutEntries(0, stages)}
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
