package clustergpu

import (
	"fmt"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/internal/grid"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
)

// View holds the cells of one camera.
type View struct {
	// Bypass makes the next Fill put every element in every cell, without culling or binning. It is
	// slow, and serves to check that clustering does not change a picture.
	Bypass bool

	clusterer *Clusterer
	scope     *gpu.Scope
	uniform   *wgpu.Buffer
	grid      grid.Grid // as the uniform holds it
	tally     *wgpu.Buffer
	feedback  *gpu.Feedback[grid.Tally]
	lists     lists
}

// Stats describes a view's recent work.
type Stats struct {
	// Overflowed reports that some cells took the slow path, for want of storage. It is a few frames late.
	Overflowed bool
	// StorageBytes is the GPU memory that the view holds.
	StorageBytes int

	visible [4]uint32
}

// Visible counts the elements of a kind that are in view; with [View.Bypass], all that are present.
// It is a few frames late.
func (s Stats) Visible(kind cluster.Kind) int {
	if int(kind) >= len(s.visible) {
		return 0
	}
	return int(s.visible[kind])
}

// NewView returns a view whose cells are empty until it is filled.
func (c *Clusterer) NewView() (*View, error) {
	if c.queue == nil {
		return nil, gpu.ErrReleased
	}
	scope := gpu.NewScope(c.scope.Device())
	v := &View{clusterer: c, scope: scope, grid: grid.Grid{TilePixels: 1}}
	v.uniform = scope.BufferWith("cluster grid", gpu.Bytes(&v.grid), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	v.tally = scope.Buffer("cluster tally", int(unsafe.Sizeof(grid.Tally{})),
		wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
	v.feedback = gpu.NewFeedback[grid.Tally](scope, "cluster tally")
	v.lists = lists{scope: gpu.NewScope(scope.Device()), bound: gpu.NewScope(scope.Device())}
	c.views[v] = struct{}{}
	err := scope.Err()
	if err == nil {
		err = v.fit(&v.grid)
	}
	if err != nil {
		v.Release()
		return nil, err
	}
	return v, nil
}

// Fill records the pass, named "cluster", that sorts the elements into the cells of a camera whose
// picture is width by height pixels. It may change [View.Entries]. A view is filled at most once
// in each submit; a second camera needs a second view.
func (v *View) Fill(encoder *wgpu.CommandEncoder, timer *gpu.Timer, view camera.View, width, height int) error {
	c := v.clusterer
	if _, live := c.views[v]; !live {
		return gpu.ErrReleased
	}
	g, err := c.shape.Divide(view, width, height)
	if err != nil {
		return fmt.Errorf("cluster: %w", err)
	}
	g.Elements = uint32(c.Len())
	if v.Bypass {
		g.Bypass = 1
	}
	if err := v.fit(&g); err != nil {
		return err
	}
	if err := v.upload(g); err != nil {
		return err
	}

	if g.Elements == 0 {
		return nil
	}
	if v.Bypass {
		encoder.ClearBuffer(v.tally, 0, v.tally.GetSize())
	}
	pass := timer.Compute(encoder, "cluster")
	pass.SetBindGroup(0, v.lists.group, nil)
	for _, k := range c.kernels {
		if k.Bypass == v.Bypass {
			count := k.Workgroups(&v.grid)
			pass.SetPipeline(k.pipeline)
			pass.DispatchWorkgroups(count[0], count[1], count[2])
		}
	}
	gpu.End(pass)
	v.feedback.Record(encoder, v.tally, 0)
	return nil
}

func (v *View) upload(g grid.Grid) error {
	c := v.clusterer
	g.Pages, g.FirstPlane = uint32(v.lists.room.Pages), uint32(c.shape.FirstPlane())
	if g == v.grid {
		return nil
	}
	v.grid = g
	return c.write(v.uniform, 0, gpu.Bytes(&v.grid))
}

// Submitted tells the view that every encoder it has recorded into has been submitted, or dropped.
// Without it cells are still right, but storage does not grow to fit them and [View.Stats] counts no elements.
func (v *View) Submitted() {
	if _, live := v.clusterer.views[v]; live {
		v.feedback.Submitted()
	}
}

// Stats returns the newest figures, without waiting for the GPU.
func (v *View) Stats() Stats {
	if _, live := v.clusterer.views[v]; !live {
		return Stats{}
	}
	var tally grid.Tally
	if v.grid.Elements > 0 {
		tally, _ = v.feedback.Latest()
	}
	words, starts, survivors := v.clusterer.shape.Bytes(v.lists.room)
	return Stats{Overflowed: tally.PagesWanted > tally.Capacity, StorageBytes: words + starts + survivors, visible: tally.Kinds}
}

// Release frees the view.
func (v *View) Release() {
	delete(v.clusterer.views, v)
	v.lists.bound.Release()
	v.lists.scope.Release()
	v.scope.Release()
}
