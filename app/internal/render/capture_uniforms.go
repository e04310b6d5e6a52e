package render

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// faceUniform is struct Face in WGSL.
type faceUniform struct {
	ClipFromRelative mgl32.Mat4
	Origin           mgl32.Vec3
	_                float32
}

// faceSlot is as long as WebGPU's default alignment of a dynamic offset.
type faceSlot struct {
	faceUniform
	_ [256 - unsafe.Sizeof(faceUniform{})]byte
}

// faceUniforms gives each face of a frame its own place, since all writes land before the frame runs.
type faceUniforms struct {
	scope      *gpu.Scope
	layout     *wgpu.BindGroupLayout
	buffer     *wgpu.Buffer
	group      *wgpu.BindGroup
	used, room int // in bytes
	slots      []faceSlot
}

// faceBinding follows view.wgsl's. Of those the exposure is left out: captures need none, and one more
// uniform buffer crashes lavapipe (see gpu/README.md).
const faceBinding = 2

func newFaceLayout(scope *gpu.Scope) *wgpu.BindGroupLayout {
	const stages = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment
	face := gpu.Uniform()
	face.Buffer.HasDynamicOffset = true
	return scope.Layout("faces", append(gpu.LayoutEntries(0, stages, gpu.Uniform()), gpu.LayoutEntries(faceBinding, stages, face)...))
}

// upload returns the offset of the first face, in a group that also binds the world's view.
func (u *faceUniforms) upload(rec *recording, world *view, faces []shgpu.Face) (first uint32, err error) {
	u.slots = u.slots[:0]
	for i := range faces {
		u.slots = append(u.slots, faceSlot{faceUniform: faceUniform{ClipFromRelative: faces[i].ClipFromRelative, Origin: faces[i].Origin}})
	}
	bytes := wgpu.ToBytes(u.slots)
	if needed := u.used + len(bytes); needed > u.room {
		u.scope.Release()
		u.used, u.room = 0, 0
		u.buffer = u.scope.Buffer("faces", 2*needed, wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
		face := wgpu.BindGroupEntry{Binding: faceBinding, Buffer: u.buffer, Size: uint64(unsafe.Sizeof(faceUniform{}))}
		u.group = u.scope.BindGroup("faces", u.layout, append(gpu.Entries(0, gpu.Bind(world.uniform)), face))
		if err := u.scope.Err(); err != nil {
			return 0, err
		}
		u.room = 2 * needed
	}
	first, u.used = uint32(u.used), u.used+len(bytes)
	rec.counters.BytesUploaded += len(bytes)
	return first, rec.queue.TryWriteBuffer(u.buffer, uint64(first), bytes)
}
