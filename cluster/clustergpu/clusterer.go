// Package clustergpu runs the passes of package cluster on a WebGPU device.
//
// A [Clusterer] holds the elements, and each camera has a [View] of them. One goroutine uses them all.
package clustergpu

import (
	"fmt"
	"math"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/gpu"
)

// Clusterer holds elements on the GPU for any number of views.
type Clusterer struct {
	scope     *gpu.Scope
	queue     *wgpu.Queue
	layout    *wgpu.BindGroupLayout
	pipelines map[string]*wgpu.ComputePipeline // by entry point
	planner   *cluster.Planner
	views     map[*View]struct{}

	// A larger buffer is filled from this copy. A copy on the GPU would run after the writes that
	// follow it, and be lost with an encoder that the host drops.
	elements []cluster.Element
	storage  *gpu.GrowingBuffer
	uploaded uint64
}

// New compiles the passes. The clusterer starts with no elements.
func New(device *wgpu.Device, config cluster.Config) (*Clusterer, error) {
	limits := device.GetLimits()
	planner, err := cluster.NewPlanner(config, int(min(limits.MaxStorageBufferBindingSize, limits.MaxBufferSize, math.MaxInt32)))
	if err != nil {
		return nil, err
	}
	c := &Clusterer{
		scope:     gpu.NewScope(device),
		queue:     device.GetQueue(),
		pipelines: map[string]*wgpu.ComputePipeline{},
		planner:   planner,
		views:     map[*View]struct{}{},
	}
	c.layout = c.scope.Layout("cluster", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.Uniform(), gpu.WritableStorage(), gpu.Storage(), gpu.WritableStorage(), gpu.WritableStorage(), gpu.WritableStorage()))
	shader := c.scope.Shader("cluster", cluster.PassShader())
	for _, name := range cluster.EntryPoints() {
		c.pipelines[name] = c.scope.ComputePipeline(shader, name, c.layout)
	}
	c.storage = c.scope.GrowingBuffer("cluster elements", cluster.ElementBytes, wgpu.BufferUsageStorage)
	c.storage.Limit = planner.MaxElements() * cluster.ElementBytes
	if err := c.scope.Err(); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

// Len returns the number of indices in use, absent elements included.
func (c *Clusterer) Len() int { return len(c.elements) }

// Set stores elements at the indices from first on, and uploads them. The others keep their values;
// any that it skips beyond [Clusterer.Len] are absent. Call it before the frame's [View.Fill].
func (c *Clusterer) Set(first int, elements []cluster.Element) error {
	if c.queue == nil {
		return gpu.ErrReleased
	}
	if first < 0 || first > c.planner.MaxElements()-len(elements) {
		return fmt.Errorf("cluster: %d elements from index %d do not fit: this device holds indices 0 to %d",
			len(elements), first, c.planner.MaxElements()-1)
	}
	if len(elements) == 0 {
		return nil
	}
	end := first + len(elements)
	stale := min(first, len(c.elements))
	replaced, err := c.storage.Reserve(c.scope.Device(), nil, end*cluster.ElementBytes)
	if err != nil {
		return err
	}
	if replaced {
		stale = 0
	}
	c.elements = append(c.elements, make([]cluster.Element, max(end-len(c.elements), 0))...)
	copy(c.elements[first:], elements)
	changed := cluster.Bytes(c.elements[stale:end])
	c.uploaded += uint64(len(changed))
	return c.queue.TryWriteBuffer(c.storage.Buffer(), uint64(stale*cluster.ElementBytes), changed)
}

// Truncate drops the elements from index count on, if there are any.
func (c *Clusterer) Truncate(count int) {
	c.elements = c.elements[:min(max(count, 0), len(c.elements))]
}

// BytesUploaded returns all that has been sent to the GPU so far, the views' uniforms included.
func (c *Clusterer) BytesUploaded() uint64 { return c.uploaded }

// Release frees the clusterer and its views.
func (c *Clusterer) Release() {
	for view := range c.views {
		view.Release()
	}
	c.scope.Release()
	if c.queue != nil {
		c.queue.Release()
	}
	c.queue, c.elements = nil, nil
}
