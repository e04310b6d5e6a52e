package shgpu

import (
	_ "embed"
	"errors"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/trace"
)

// Vertices are the storage buffers that hold your skinned and morphed vertices, for each [trace.Pose]. They may be the
// same buffer.
type Vertices struct {
	Positions, Normals *wgpu.Buffer
	Layout             VertexLayout
}

// VertexLayout says where a vertex's position and normal are in their buffers, in bytes that are a multiple of 4.
type VertexLayout struct {
	PositionOffset, PositionStride int
	NormalOffset, NormalStride     int
	// ShortNormals means that a normal is three snorm16 values. Otherwise it is three float32s, like a position.
	ShortNormals bool
}

// SetVertices sets the buffers that posed vertices are read from, from the next upload on. Record the passes that write
// them before that upload.
func (t *Tracer) SetVertices(vertices Vertices) { t.poser.vertices = vertices }

//go:embed tracer_pose.wgsl
var vertexShader string

// poser fits trees around the host's vertices. It has no GPU objects while the scene has no poses.
type poser struct {
	vertices Vertices

	scope            *gpu.Scope
	compiled         VertexLayout
	layout           *wgpu.BindGroupLayout
	triangles, nodes *wgpu.ComputePipeline
	group            gpu.Group
	sized            *gpu.Scope
	rows             *wgpu.Buffer
}

// poseWorkgroups share the triangles of one pose.
const poseWorkgroups = 32

func (p *poser) record(t *Tracer, encoder *wgpu.CommandEncoder, timer *gpu.Timer, now *trace.Snapshot) error {
	poses, firstRow, rows := now.Posed()
	if poses == 0 {
		p.dropRows()
		return nil
	}
	if encoder == nil || p.vertices.Positions == nil || p.vertices.Normals == nil {
		return errors.New("the scene has poses, which need a Tracer with SetVertices")
	}
	device := p.scope.Device()
	if err := p.prepare(rows * tracerRowBytes); err != nil {
		return err
	}
	stream := func(buffer *wgpu.Buffer) wgpu.BindGroupEntry {
		return wgpu.BindGroupEntry{Buffer: buffer, Size: min(buffer.GetSize(), t.mostBound)}
	}
	group, err := p.group.Get(device, "traced poses", p.layout,
		gpu.Entries(0, gpu.Bind(t.header), gpu.Bind(t.memory.View), stream(p.rows), stream(p.vertices.Positions), stream(p.vertices.Normals)))
	if err != nil {
		return err
	}
	if uint64(rows*tracerRowBytes) > t.mostBound {
		return fmt.Errorf("its poses take %d MiB, and this GPU binds %d MiB", rows*tracerRowBytes>>20, t.mostBound>>20)
	}
	pass := timer.Compute(encoder, "refit")
	pass.SetBindGroup(0, group, nil)
	pass.SetPipeline(p.triangles)
	pass.DispatchWorkgroups(poseWorkgroups, uint32(poses), 1)
	pass.SetPipeline(p.nodes)
	pass.DispatchWorkgroups(1, uint32(poses), 1)
	gpu.End(pass)
	to := t.memory.Texture.AsImageCopy()
	to.Origin.Y = uint32(firstRow)
	return gpu.Outside(encoder).TryCopyBufferToTexture(
		&wgpu.TexelCopyBufferInfo{Buffer: p.rows, Layout: wgpu.TexelCopyBufferLayout{BytesPerRow: tracerRowBytes, RowsPerImage: uint32(rows)}},
		to, &wgpu.Extent3D{Width: trace.RowTexels, Height: uint32(rows), DepthOrArrayLayers: 1})
}

// prepare makes the pipelines, and room for some bytes.
func (p *poser) prepare(bytes int) error {
	if l := p.vertices.Layout; p.nodes == nil || l != p.compiled {
		if min(l.PositionStride, l.NormalStride) <= 0 || min(l.PositionOffset, l.NormalOffset) < 0 || (l.PositionOffset|l.PositionStride|l.NormalOffset|l.NormalStride)%4 != 0 {
			return fmt.Errorf("the vertices' layout %+v needs strides, and multiples of 4", l)
		}
		p.Release()
		words := func(name string, bytes int) wgsl.Source { return wgsl.Const(name, uint32(bytes/4)) }
		shader := p.scope.Shader("traced poses", wgsl.Join(trace.PoseShader(wgsl.Slot{}), wgsl.Const("SHORT_NORMALS", l.ShortNormals),
			words("POSITION_OFFSET", l.PositionOffset), words("POSITION_STRIDE", l.PositionStride),
			words("NORMAL_OFFSET", l.NormalOffset), words("NORMAL_STRIDE", l.NormalStride), wgsl.File("tracer_pose.wgsl", vertexShader)))
		p.layout = p.scope.Compose("traced poses", TracerPart(trace.Options{}), gpu.OwnPart(wgpu.ShaderStageCompute, gpu.WritableStorage(), gpu.Storage(), gpu.Storage())).Layout
		p.triangles = p.scope.ComputePipeline(shader, "trace_pose_triangles", p.layout)
		p.nodes, p.compiled = p.scope.ComputePipeline(shader, "trace_pose_nodes", p.layout), l
	}
	if p.rows == nil || p.rows.GetSize() < uint64(bytes) {
		p.dropRows()
		p.rows = p.sized.Buffer("traced poses", bytes+bytes/8/tracerRowBytes*tracerRowBytes, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	}
	return errors.Join(p.scope.Err(), p.sized.Err())
}

func (p *poser) dropRows() {
	p.group.Release()
	p.sized.Release()
	p.rows = nil
}

// Release frees the poser's GPU objects.
func (p *poser) Release() {
	p.dropRows()
	p.scope.Release()
	p.nodes = nil
}
