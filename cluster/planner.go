package cluster

import (
	"cmp"
	"fmt"
	"math"
	"unsafe"

	"github.com/sconce3d/sconce/cluster/internal/grid"
	"github.com/sconce3d/sconce/gpu/camera"
)

// Planner works out the buffers and dispatches that fill a view's cells, for a back end such as clustergpu.
// One serves any number of views.
type Planner struct {
	shape                  grid.Shape
	maxListBytes, maxBytes int
	kernels                []grid.Kernel

	// The last plan points into these.
	grid       grid.Grid
	dispatches []Dispatch
}

// NewPlanner returns the planner for a device that can bind storage buffers of up to maxBytes. Every device can bind 128 MiB.
func NewPlanner(config Config, maxBytes int) (*Planner, error) {
	shape, err := grid.NewShape(config.MinTilePixels, config.Slices)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cluster: %w", err)
	case config.MaxListBytes < 0:
		return nil, fmt.Errorf("cluster: MaxListBytes is %d: it must not be negative", config.MaxListBytes)
	case maxBytes < leastBinding:
		return nil, fmt.Errorf("cluster: storage buffers of %d bytes are too small: it takes %d", maxBytes, leastBinding)
	}
	return &Planner{shape: shape, maxListBytes: cmp.Or(config.MaxListBytes, math.MaxInt32), maxBytes: min(maxBytes, math.MaxInt32), kernels: grid.Kernels()}, nil
}

// leastBinding holds the blocks' headers, and a list of as many elements as it holds.
const leastBinding = 1 << 20

// MaxElements returns the most elements that the device can hold.
func (p *Planner) MaxElements() int { return min(p.maxBytes/ElementBytes, grid.MaxElements) }

// Frame is what one view's cells are to be filled from.
type Frame struct {
	Camera        camera.View
	Width, Height int // in pixels
	// Elements is the number of elements in use, from the start of the buffer.
	Elements int
	// Bypass puts every element in every cell.
	Bypass bool
	// Sizes are those of the view's last plan, or zero for a new view.
	Sizes Sizes
	// Tally is the newest that has been read back, or zero. Without it cells are still right, but the lists do not grow to fit them.
	Tally Tally
}

// Sizes has the size in bytes of each of a view's growable buffers.
type Sizes struct {
	Lists, Starts, Survivors int

	room grid.Storage
}

// Plan is one view's work. It is valid until the next call of [Planner.Plan].
type Plan struct {
	// Sizes differ from the frame's if the buffers must be replaced. Their contents need not be kept.
	Sizes Sizes
	// Uniform is the contents of the view's uniform buffer. It has [UniformBytes].
	Uniform []byte
	// ClearTally says to fill the tally with zeros before the dispatches.
	ClearTally bool
	// Dispatches run in order. With no elements there are none.
	Dispatches []Dispatch
}

// Dispatch runs one of the [EntryPoints].
type Dispatch struct {
	EntryPoint string
	Workgroups [3]uint32
}

// Plan returns the work of one view in one frame.
func (p *Planner) Plan(f Frame) (Plan, error) {
	if f.Elements < 0 || f.Elements > p.MaxElements() {
		return Plan{}, fmt.Errorf("cluster: %d elements: this device holds from 0 to %d", f.Elements, p.MaxElements())
	}
	var err error
	if p.grid, err = p.shape.Divide(f.Camera, f.Width, f.Height); err != nil {
		return Plan{}, fmt.Errorf("cluster: %w", err)
	}
	g := &p.grid
	if g.Elements = uint32(f.Elements); f.Bypass {
		g.Bypass = 1
	}
	sizes := Sizes{room: p.shape.Fit(f.Sizes.room, g, f.Tally.counts.ListPages(), p.maxListBytes, p.maxBytes)}
	sizes.Lists, sizes.Starts, sizes.Survivors = p.shape.Bytes(sizes.room)
	g.Pages, g.FirstPlane = uint32(sizes.room.Pages), uint32(p.shape.FirstPlane())
	p.dispatches = p.dispatches[:0]
	for _, k := range p.kernels {
		if k.Bypass == f.Bypass && f.Elements > 0 {
			p.dispatches = append(p.dispatches, Dispatch{k.Name, k.Workgroups(g)})
		}
	}
	return Plan{Sizes: sizes, Uniform: unsafe.Slice((*byte)(unsafe.Pointer(g)), UniformBytes), ClearTally: f.Bypass, Dispatches: p.dispatches}, nil
}
