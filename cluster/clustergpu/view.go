package clustergpu

import (
	"bytes"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster"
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
	uploaded  [cluster.UniformBytes]byte // to the uniform
	empty     bool                       // the last fill had no elements
	tally     *wgpu.Buffer
	feedback  *gpu.Feedback[cluster.Tally]
	lists     lists
}

// Stats describes a view's recent work.
type Stats struct {
	// Overflowed is true if the lists ran out of storage, so that some cells used the slower fallback. It is a few
	// frames late.
	Overflowed bool
	// StorageBytes is the GPU memory that the view holds.
	StorageBytes int

	tally cluster.Tally
}

// Visible counts the elements of a kind that are in view; with [View.Bypass], all that are present.
// It is a few frames late.
func (s Stats) Visible(kind cluster.Kind) int { return s.tally.Visible(kind) }

// NewView returns a view whose cells are empty until it is filled.
func (c *Clusterer) NewView() (*View, error) {
	if c.queue == nil {
		return nil, gpu.ErrReleased
	}
	anywhere := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Orthographic(1, 1, 0, 1, camera.Ordinary)}
	plan, err := c.planner.Plan(cluster.Frame{Camera: anywhere, Width: 1, Height: 1})
	if err != nil {
		return nil, err
	}
	scope := gpu.NewScope(c.scope.Device())
	v := &View{clusterer: c, scope: scope, uploaded: [cluster.UniformBytes]byte(plan.Uniform)}
	v.uniform = scope.BufferWith("cluster grid", plan.Uniform, wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	v.tally = scope.Buffer("cluster tally", cluster.TallyBytes, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
	v.feedback = gpu.NewFeedback[cluster.Tally](scope, "cluster tally")
	v.lists = lists{scope: gpu.NewScope(scope.Device()), bound: gpu.NewScope(scope.Device())}
	c.views[v] = struct{}{}
	if err = scope.Err(); err == nil {
		err = v.fit(plan.Sizes)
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
	tally, _ := v.feedback.Latest()
	plan, err := c.planner.Plan(cluster.Frame{Camera: view, Width: width, Height: height, Elements: c.Len(), Bypass: v.Bypass, Sizes: v.lists.sizes, Tally: tally})
	if err != nil {
		return err
	}
	if err := v.fit(plan.Sizes); err != nil {
		return err
	}
	if err := v.upload(encoder, plan.Uniform); err != nil {
		return err
	}

	if v.empty = len(plan.Dispatches) == 0; v.empty {
		return nil
	}
	if plan.ClearTally {
		gpu.Outside(encoder).ClearBuffer(v.tally, 0, v.tally.GetSize())
	}
	pass := timer.Compute(encoder, "cluster")
	pass.SetBindGroup(0, v.lists.group, nil)
	for _, d := range plan.Dispatches {
		pass.SetPipeline(c.pipelines[d.EntryPoint])
		pass.DispatchWorkgroups(d.Workgroups[0], d.Workgroups[1], d.Workgroups[2])
	}
	gpu.End(pass)
	v.feedback.RecordLast(encoder, v.tally, 0)
	return nil
}

func (v *View) upload(encoder *wgpu.CommandEncoder, uniform []byte) error {
	if bytes.Equal(uniform, v.uploaded[:]) {
		return nil
	}
	copy(v.uploaded[:], uniform)
	v.clusterer.uploaded += uint64(len(uniform))
	return gpu.Write(v.clusterer.queue, encoder, v.uniform, 0, uniform)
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
	var tally cluster.Tally
	if !v.empty {
		tally, _ = v.feedback.Latest()
	}
	sizes := v.lists.sizes
	return Stats{Overflowed: tally.Overflowed(), StorageBytes: sizes.Lists + sizes.Starts + sizes.Survivors, tally: tally}
}

// Release frees the view.
func (v *View) Release() {
	delete(v.clusterer.views, v)
	v.lists.bound.Release()
	v.lists.scope.Release()
	v.scope.Release()
}
