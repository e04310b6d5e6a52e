package capture

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// faceRecord is struct Face in WGSL.
type faceRecord struct {
	ClipFromRelative, RelativeFromClip mgl32.Mat4
	Viewport                           [4]uint32
	Origin                             mgl32.Vec3
	_                                  float32
}

// faceStride is WebGPU's default alignment of a dynamic offset.
const faceStride = 256

type faceSlot struct {
	faceRecord
	_ [faceStride - unsafe.Sizeof(faceRecord{})]byte
}

// faceTable gives each face of a frame its own place, since all writes land before the frame runs.
type faceTable struct {
	storage *gpu.GrowingBuffer
	used    int // in bytes
	slots   []faceSlot
}

// facePart puts the face beside the visible instances. It is storage, as the pass that
// lights the faces reads them all.
func facePart() gpu.Part {
	face := gpu.Storage()
	face.Buffer.HasDynamicOffset = true
	return gpu.OwnPart(wgpu.ShaderStageVertex|wgpu.ShaderStageFragment, face).Named("FACE")
}

// upload returns the offset of the first face. It may change the entries.
func (t *faceTable) upload(c *frame.Context, faces []shgpu.Face) (first uint32) {
	t.slots = t.slots[:0]
	for i := range faces {
		f, at := &faces[i], faces[i].Viewport
		t.slots = append(t.slots, faceSlot{faceRecord: faceRecord{
			ClipFromRelative: f.ClipFromRelative, RelativeFromClip: precise.Inverse(f.ClipFromRelative), Origin: f.Origin,
			Viewport: [4]uint32{uint32(at.Min.X), uint32(at.Min.Y), uint32(at.Dx()), uint32(at.Dy())},
		}})
	}
	bytes := wgpu.ToBytes(t.slots)
	if needed := t.used + len(bytes); needed > t.storage.Size() {
		frame.Must(t.storage.Reserve(c.Device, nil, 2*needed))
		t.used = 0
	}
	first, t.used = uint32(t.used), t.used+len(bytes)
	c.Write(t.storage.Buffer(), uint64(first), bytes)
	return first
}

func (t *faceTable) entries(first uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(first, wgpu.BindGroupEntry{Buffer: t.storage.Buffer(), Size: uint64(unsafe.Sizeof(faceRecord{}))})
}
