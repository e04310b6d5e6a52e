package deform

import (
	_ "embed"
	"fmt"
	"math"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

const (
	workgroupSize = 64
	// A dispatch is laid out in rows of this many workgroups, since one row holds at most 65,535.
	workgroupsARow = 1024
)

//go:embed skin.wgsl
var source string

func shader() wgsl.Source {
	return wgsl.Join(wgsl.Const("WORKGROUP_SIZE", uint32(workgroupSize)), geometry.CurveShader(), wgsl.File("skin.wgsl", source))
}

// Deformer writes shapes into a culler's vertex streams.
type Deformer struct {
	device   *wgpu.Device
	culler   *instancinggpu.Culler
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
	group    gpu.Group

	sources arena
	queued  []*Shape
	batch   batch
}

// New returns a deformer, which the scope releases. Look at the scope's error before using it.
func New(scope *gpu.Scope, culler *instancinggpu.Culler) *Deformer {
	device := scope.Device()
	limits := device.GetLimits()
	d := &Deformer{device: device, culler: culler, sources: arena{
		device: device, sent: map[*block]struct{}{},
		limit: int(min(limits.MaxStorageBufferBindingSize, limits.MaxBufferSize, math.MaxInt32) / wordBytes),
	}}
	d.layout = scope.Layout("skin", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.WritableStorage(), gpu.WritableStorage(), gpu.Storage(), gpu.Storage(), gpu.Storage(), gpu.Storage(), gpu.Storage()))
	d.pipeline = scope.ComputePipeline(scope.Shader("skin", shader()), "skin", d.layout)
	scope.Adopt(d)
	return d
}

// Release frees the deformer's buffers.
func (d *Deformer) Release() {
	d.group.Release()
	d.sources.buffer.Release()
	d.batch.release()
}

// AddSource takes a valid mesh that has influences or morphs, and lies at rest in a range of the streams.
func (d *Deformer) AddSource(mesh *asset.Mesh, rest instancing.Range) (*Source, error) {
	if err := d.Reach(rest); err != nil {
		return nil, err
	}
	s := newSource(mesh, rest)
	if err := d.sources.add(&s.block); err != nil {
		return nil, err
	}
	return s, nil
}

// Reach reports why a range cannot be a source's or a shape's. At WebGPU's default limits any can.
func (d *Deformer) Reach(where instancing.Range) error {
	const vertexWords = 3 // in each of the two streams
	if most := d.sources.limit / vertexWords; int(where.BaseVertex)+int(where.VertexCount) > most {
		return fmt.Errorf("the device can skin and morph only the scene's first %d vertices; add what deforms before the rest", most)
	}
	return nil
}

// RemoveSource frees a source, of which no shape is queued.
func (d *Deformer) RemoveSource(s *Source) { d.sources.remove(&s.block) }

// Queue has the next Record write a shape.
func (d *Deformer) Queue(s *Shape) {
	if !s.queued {
		s.queued, d.queued = true, append(d.queued, s)
	}
}

// Record writes the queued shapes, and returns how many bytes it uploaded. It comes after the culler's
// upload, once for each submit, and the encoder must be submitted.
func (d *Deformer) Record(encoder *wgpu.CommandEncoder, timer *gpu.Timer, queue *wgpu.Queue) (bytes int, err error) {
	if bytes, err = d.sources.upload(encoder, queue); err != nil {
		return bytes, err
	}
	if d.batch.fill(d.queued); len(d.batch.jobs) > 0 {
		sent, err := d.batch.upload(d.device, encoder)
		if bytes += sent; err == nil {
			err = d.dispatch(encoder, timer)
		}
		if err != nil {
			return bytes, err
		}
	}
	for _, s := range d.queued {
		s.queued = false
	}
	clear(d.queued)
	d.queued = d.queued[:0]
	return bytes, nil
}

func (d *Deformer) dispatch(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	buffers := &d.batch.buffers
	group, err := d.group.Get(d.device, "skin", d.layout, gpu.Entries(0,
		d.stream(geometry.PositionStream), d.stream(geometry.BasisStream), gpu.Bind(d.sources.buffer),
		gpu.Bind(buffers[0].Buffer()), gpu.Bind(buffers[1].Buffer()), gpu.Bind(buffers[2].Buffer()), gpu.Bind(buffers[3].Buffer())))
	if err != nil {
		return err
	}
	pass := timer.Compute(encoder, "skin")
	defer gpu.End(pass)
	pass.SetPipeline(d.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(min(d.batch.workgroups, workgroupsARow), gpu.Workgroups(int(d.batch.workgroups), workgroupsARow), 1)
	return nil
}

// stream binds as much of a vertex stream as a shader may see.
func (d *Deformer) stream(index int) wgpu.BindGroupEntry {
	buffer := d.culler.Vertices(index)
	return wgpu.BindGroupEntry{Buffer: buffer, Size: min(buffer.GetSize(), uint64(d.sources.limit*wordBytes))}
}
