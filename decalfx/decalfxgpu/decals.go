// Package decalfxgpu runs the passes of package decalfx on a WebGPU device.
//
// [Decals] holds the projectors, and each camera has a [View] of them. One goroutine uses them all.
package decalfxgpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/internal/table"
	"github.com/sconce3d/sconce/gpu"
)

// Decals holds a frame's projectors, listeners and images on the GPU, for any number of views.
type Decals struct {
	scope *gpu.Scope // nil once released
	queue *wgpu.Queue
	fixed
	views map[*View]bool

	// The frames hold only present projectors, in the order in which they blend.
	frame, last decalfx.Frame
	projectors  projectors
	uploaded    uint64
	stale       bool // the table on the GPU is not that of frame
	table       table.Table
	tableBuffer *gpu.GrowingBuffer
	images      images
	programs    programs
	changes     changes
	previous    previous
	entries     [decalfx.Bindings]wgpu.BindGroupEntry
}

// New returns decals with an empty frame. Passes are compiled when first used.
func New(device *wgpu.Device) (*Decals, error) {
	d := &Decals{
		scope: gpu.NewScope(device), queue: device.GetQueue(), views: map[*View]bool{},
		stale:  true,
		images: images{scope: gpu.NewScope(device), layers: map[*decalfx.Image]uint32{}},
	}
	d.fixed = newFixed(d.scope)
	d.tableBuffer = d.scope.GrowingBuffer("decal table", 0, wgpu.BufferUsageStorage)
	d.programs = newPrograms(device, &d.fixed)
	d.images.view = d.noImages
	err := d.scope.Err()
	if err == nil {
		err = d.Set(decalfx.Frame{})
	}
	if err != nil {
		d.Release()
		return nil, err
	}
	return d, nil
}

// Set replaces the frame, and uploads what differs. Call it once in each submit, before any view is planned.
// An error names what was left out (such as a projector whose source does not compile); all the rest is set.
func (d *Decals) Set(frame decalfx.Frame) error {
	if d.scope == nil {
		return gpu.ErrReleased
	}
	d.programs.nextFrame()
	d.frame, d.last = d.last, d.frame
	changed := d.projectors.take(frame.Projectors, &d.programs)
	d.frame.Seconds, d.frame.Projectors = frame.Seconds, d.projectors.now
	leftOut := errors.Join(d.projectors.leftOut, d.takeListeners(frame.Listeners))
	d.changes.find(&d.last, &d.frame, changed)
	d.previous.find(&d.last, &d.frame, changed)

	if d.stale || changed || !slices.Equal(d.frame.Listeners, d.last.Listeners) {
		d.images.hold(d.queue, &d.frame, &d.previous.frame)
		d.table.Pack(d.frame.Projectors, d.frame.Listeners, d.indices())
		d.stale = true
	}
	return errors.Join(leftOut, d.images.err, d.upload())
}

func (d *Decals) indices() table.Indices {
	return table.Indices{Images: d.images.layers, Sources: d.programs.sources}
}

func (d *Decals) takeListeners(all []decalfx.Listener) (err error) {
	d.frame.Listeners = append(d.frame.Listeners[:0], all...)
	for _, l := range all {
		d.programs.keep(l.Effect)
		if l.Effect != nil && !table.Hears(l) && err == nil {
			err = fmt.Errorf("%s listens to layer %d, but layers run from 0 to %d", l.Effect.Name(), l.Layer, decalfx.LayerCount-1)
		}
	}
	return err
}

// upload writes the table if it is stale, or else the headers that have changed.
func (d *Decals) upload() error {
	rewound := d.packPrevious()
	d.table.SetTime(d.frame.Seconds)
	rows := d.table.Rows
	switch {
	case d.stale:
	case rewound:
		rows = rows[:table.HeaderRows]
	case d.frame.Seconds == d.last.Seconds || len(d.frame.Projectors)+len(d.frame.Listeners) == 0:
		return nil
	default:
		rows = rows[:1]
	}
	data := wgpu.ToBytes(rows)
	if _, err := d.tableBuffer.Reserve(d.scope.Device(), nil, len(data)); err != nil {
		return err
	}
	err := d.write(d.tableBuffer.Buffer(), data)
	d.stale = err != nil
	return err
}

func (d *Decals) write(to *wgpu.Buffer, data []byte) error {
	d.uploaded += uint64(len(data))
	return d.queue.TryWriteBuffer(to, 0, data)
}

// BytesUploaded returns all that has been sent to the GPU so far, images and the views' uniforms included.
func (d *Decals) BytesUploaded() uint64 { return d.uploaded + d.images.uploaded }

// Release frees the decals and their views.
func (d *Decals) Release() {
	if d.scope == nil {
		return
	}
	for view := range d.views {
		view.Release()
	}
	d.programs.release()
	d.images.scope.Release()
	d.scope.Release()
	d.queue.Release()
	*d = Decals{}
}
