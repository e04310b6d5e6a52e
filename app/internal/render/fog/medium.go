package fog

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
)

// mediumRecord is struct Medium in WGSL, but for its volumes.
type mediumRecord struct {
	Color       mgl32.Vec3
	Anisotropy  float32
	NoiseOrigin mgl32.Vec3
	NoiseScale  float32
	Noise       float32
	VolumeCount uint32
	Samples     uint32
	Turn        uint32
	// The last frame's fog, or zero if there is no history.
	Before frame.Fog
	_      float32
}

type volumeRecord struct {
	Rows            [3]mgl32.Vec4
	Color           mgl32.Vec3
	Density         float32
	Noise, EdgeFade float32
	Ball            uint32
	_               uint32
}

// medium is the fog as one view's passes read it.
type medium struct {
	buffer  *wgpu.Buffer
	before  frame.Fog
	volumes []volumeRecord
}

func mediumOf(v *frame.View) *medium {
	return frame.Keep(v, footprint.Fog, func(scope *gpu.Scope) *medium {
		const size = unsafe.Sizeof(mediumRecord{}) + limits.FogVolumes*unsafe.Sizeof(volumeRecord{})
		return &medium{buffer: scope.Buffer("fog", int(size), wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst)}
	})
}

// The noise repeats after this many patches, so that its coordinates keep their digits.
const noisePeriod = 256

func (m *medium) upload(c *frame.Context, v *frame.View, air *gpuscene.Air, budget Budget, continues bool) *wgpu.Buffer {
	eye := v.Transform.Position
	m.volumes = m.volumes[:0]
	for _, volume := range air.Volumes {
		if !v.Volume.Frustum.TouchesBox(volume.Transform) {
			continue
		}
		inverse := precise.Inverse(mgl32.Translate3D(eye.Mul(-1).Elem()).Mul4(volume.Transform))
		r := volumeRecord{Rows: [3]mgl32.Vec4{inverse.Row(0), inverse.Row(1), inverse.Row(2)}, Color: volume.Color, Density: volume.Density, Noise: volume.Noise, EdgeFade: volume.EdgeFade}
		if volume.Ball {
			r.Ball = 1
		}
		m.volumes = append(m.volumes, r)
	}
	r := mediumRecord{
		Color: air.Color, Anisotropy: air.Anisotropy, Noise: air.Noise, NoiseScale: 1 / air.NoiseSize,
		VolumeCount: uint32(len(m.volumes)), Samples: uint32(max(budget.Samples, 1)), Turn: uint32(v.Age),
	}
	for axis := range r.NoiseOrigin {
		r.NoiseOrigin[axis] = float32(math.Mod((float64(eye[axis])-air.Drift[axis])/float64(air.NoiseSize), noisePeriod))
	}
	if budget.Samples > 0 {
		r.Turn = uint32((v.Jitter[0] + 0.5) * 1024) // the picture owes nothing to earlier ones, and its samples differ
	} else if continues {
		r.Before = m.before
	}
	m.before = v.Fog
	c.Write(m.buffer, 0, gpu.Bytes(&r))
	if len(m.volumes) > 0 {
		c.Write(m.buffer, uint64(unsafe.Sizeof(r)), wgpu.ToBytes(m.volumes))
	}
	return m.buffer
}
