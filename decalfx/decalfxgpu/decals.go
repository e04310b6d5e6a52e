// Package decalfxgpu runs the passes of package decalfx on a WebGPU device.
//
// [Decals] holds the projectors, and each camera has a [View] of them. One goroutine uses them all.
package decalfxgpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/internal/table"
	"github.com/sconce3d/sconce/gpu"
)

// ErrReleased means that a view or its decals were used after Release.
var ErrReleased = errors.New("decalfx: used after Release")

// Decals holds a frame's projectors, listeners and images on the GPU, for any number of views.
type Decals struct {
	scope *gpu.Scope // nil once released
	queue *wgpu.Queue
	fixed
	views map[*View]bool

	// The frames hold only present projectors, in the order in which they blend.
	frame, last decalfx.Frame
	keys        []int64 // of order and index, which are quicker to sort than projectors
	stale       bool    // the table on the GPU is not that of frame
	table       table.Table
	tableScope  *gpu.Scope
	tableBuffer *wgpu.Buffer
	images      images
	programs    programs
	changes     changes
	entries     [decalfx.Bindings]wgpu.BindGroupEntry
}

// New returns decals with an empty frame. Passes are compiled when first used.
func New(device *wgpu.Device) (*Decals, error) {
	d := &Decals{
		scope: gpu.NewScope(device), queue: device.GetQueue(), views: map[*View]bool{},
		stale: true, tableScope: gpu.NewScope(device),
		images: images{scope: gpu.NewScope(device), layers: map[*decalfx.Image]uint32{}},
	}
	d.fixed = newFixed(d.scope)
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
		return ErrReleased
	}
	d.programs.nextFrame()
	d.frame, d.last = d.last, d.frame
	d.frame.Seconds = frame.Seconds
	leftOut := errors.Join(d.takeProjectors(frame.Projectors), d.takeListeners(frame.Listeners))
	d.changes.find(&d.last, &d.frame)

	if d.stale || !slices.Equal(d.frame.Projectors, d.last.Projectors) || !slices.Equal(d.frame.Listeners, d.last.Listeners) {
		d.images.hold(d.queue, &d.frame)
		d.table.Pack(d.frame.Projectors, d.frame.Listeners, table.Indices{Images: d.images.layers, Sources: d.programs.sources})
		d.stale = true
	}
	return errors.Join(leftOut, d.images.err, d.upload())
}

// takeProjectors copies those that can be drawn, and reports the first that is wrong.
func (d *Decals) takeProjectors(all []decalfx.Projector) (err error) {
	d.keys = d.keys[:0]
	for i := range all {
		p := &all[i]
		if !p.Present() {
			continue
		}
		if len(d.keys) == decalfx.MaxProjectors {
			err = cmp.Or(err, fmt.Errorf("a frame holds %d projectors; those from %d on are left out", decalfx.MaxProjectors, i))
			break
		}
		if fault := d.programs.addSource(p.Source.Effect); fault != nil {
			err = cmp.Or(err, fault)
			continue
		}
		d.keys = append(d.keys, int64(p.Order)<<32|int64(i))
	}
	slices.Sort(d.keys)
	d.frame.Projectors = d.frame.Projectors[:0]
	for _, key := range d.keys {
		d.frame.Projectors = append(d.frame.Projectors, all[uint32(key)])
	}
	return err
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

// upload writes the table if it is stale, or else the time if that has changed.
func (d *Decals) upload() error {
	d.table.SetTime(d.frame.Seconds)
	rows := d.table.Rows
	if !d.stale {
		if d.frame.Seconds == d.last.Seconds || len(d.frame.Projectors)+len(d.frame.Listeners) == 0 {
			return nil
		}
		rows = rows[:1]
	}
	data := wgpu.ToBytes(rows)
	if d.tableBuffer == nil || int(d.tableBuffer.GetSize()) < len(data) {
		scope := gpu.NewScope(d.scope.Device())
		buffer := scope.Buffer("decal table", 2*len(data), wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst)
		if err := scope.Err(); err != nil {
			return err
		}
		d.tableScope.Release()
		d.tableScope, d.tableBuffer = scope, buffer
	}
	err := d.queue.TryWriteBuffer(d.tableBuffer, 0, data)
	d.stale = err != nil
	return err
}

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
	d.tableScope.Release()
	d.scope.Release()
	d.queue.Release()
	*d = Decals{}
}
