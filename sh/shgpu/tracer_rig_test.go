package shgpu

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/trace"
)

// tracerQuery and tracerReply are four vectors each, whose meaning is the kernel's.
type (
	tracerQuery struct{ Position, Direction, Random, _ mgl32.Vec4 }
	tracerReply [4]mgl32.Vec4
)

const tracerKernel = `
struct Query { position: vec4f, direction: vec4f, random: vec4f, unused: vec4f }
@group(1) @binding(0) var<storage, read> queries: array<Query>;
@group(1) @binding(1) var<storage, read_write> replies: array<mat4x4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&queries) {
        let q = queries[id.x];
        replies[id.x] = reply(q.position.xyz, q.direction.xyz, q.position.w, q.random.xyz);
    }
}`

// tracerRig answers queries about one scene after another, with one kernel.
type tracerRig struct {
	*Tracer
	t        testing.TB
	io       *wgpu.BindGroupLayout
	reply    string
	pipeline *wgpu.ComputePipeline
}

func newTracerRig(t testing.TB, body string) *tracerRig {
	scope := gputest.Scope(t)
	r := &tracerRig{t: t, io: scope.Layout("queries", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.WritableStorage()))}
	r.use(trace.NewScene())
	r.reply = "fn reply(position: vec3f, direction: vec3f, most: f32, random: vec3f) -> mat4x4f {" + body + "}"
	r.compile()
	return r
}

func (r *tracerRig) compile() {
	scope := gputest.Scope(r.t)
	shader := scope.Shader("queries", wgsl.Join(r.Shader(0), wgsl.File("kernel", tracerKernel), wgsl.File("reply", r.reply)))
	r.pipeline = scope.ComputePipeline(shader, "main", r.Layout(), r.io)
	require.NoError(r.t, scope.Err())
}

func (r *tracerRig) use(scene *trace.Scene) {
	var err error
	r.Tracer, err = NewTracer(gputest.Device(r.t), scene)
	require.NoError(r.t, err)
	r.t.Cleanup(r.Tracer.Release)
}

// prepare commits and uploads the scene. The queries' positions are in the world.
func (r *tracerRig) prepare(queries []tracerQuery) (record func(*wgpu.CommandEncoder, *gpu.Timer) error, replies *wgpu.Buffer) {
	r.scene.Commit(true)
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error { return r.Upload(encoder, nil) })
	relative := make([]tracerQuery, len(queries))
	for i, q := range queries {
		q.Position = q.Position.Sub(r.Origin().Vec4(0))
		relative[i] = q
	}
	scope, bytes := gputest.Scope(r.t), wgpu.ToBytes(relative)
	replies = scope.Buffer("replies", len(bytes), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	io := scope.BindGroup("queries", r.io, gpu.Entries(0, gpu.Bind(scope.BufferWith("queries", bytes, wgpu.BufferUsageStorage)), gpu.Bind(replies)))
	return func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
		pass := timer.Compute(encoder, "trace")
		pass.SetPipeline(r.pipeline)
		pass.SetBindGroup(0, r.Group(), nil)
		pass.SetBindGroup(1, io, nil)
		pass.DispatchWorkgroups(gpu.Workgroups(len(queries), 64), 1, 1)
		gpu.End(pass)
		return scope.Err()
	}, replies
}

func (r *tracerRig) ask(queries []tracerQuery) []tracerReply {
	record, replies := r.prepare(queries)
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error { return record(encoder, nil) })
	return gputest.ReadBuffer[tracerReply](r.t, replies)
}
