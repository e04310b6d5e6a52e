package post

import (
	"image"
	"math"
	"sync"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// texel is radiance, and 1 for geometry or 0 for the sky.
type texel [4]float64

func surface(v float64) texel { return texel{v, v, v, 1} }
func sky(v float64) texel     { return texel{v, v, v, 0} }

// scene gives each pixel's texel.
type scene func(x, y int) texel

func flat(t texel) scene { return func(int, int) texel { return t } }

func (s scene) times(factor float64) scene {
	return func(x, y int) texel {
		t := s(x, y)
		return texel{t[0] * factor, t[1] * factor, t[2] * factor, t[3]}
	}
}

// The tests share pipelines, which a CPU driver is slow to compile.
var shared struct {
	once      sync.Once
	pipelines *Pipelines
	err       error
}

// rig is one view.
type rig struct {
	*Chain
	t        testing.TB
	exposure *Exposure
	flushes  bool // subnormal half floats to zero, as a GPU may
}

func newRig(t testing.TB, width, height int) *rig {
	t.Helper()
	device := gputest.Device(t)
	shared.once.Do(func() { shared.pipelines, shared.err = New(device) })
	require.NoError(t, shared.err)
	chain, err := shared.pipelines.NewChain(gputest.Scope(t).Target("hdr", width, height, wgpu.TextureFormatRGBA16Float,
		intermediateUsage|wgpu.TextureUsageCopyDst|wgpu.TextureUsageCopySrc))
	require.NoError(t, err)
	t.Cleanup(chain.Release)
	r := &rig{Chain: chain, t: t}
	r.exposure = r.newExposure()
	return r
}

func (r *rig) newExposure() *Exposure {
	e, err := r.pipelines.NewExposure()
	require.NoError(r.t, err)
	r.t.Cleanup(e.Release)
	return e
}

// upload stores the scene's values as they are.
func (r *rig) upload(s scene) {
	halves := make([]float16.Float16, 0, 4*r.width*r.height)
	for i := range r.width * r.height {
		for _, v := range s(i%r.width, i/r.width) {
			halves = append(halves, float16.Fromfloat32(float32(v)))
		}
	}
	r.pipelines.queue.WriteTexture(r.hdr.Texture.AsImageCopy(), wgpu.ToBytes(halves),
		&wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(8 * r.width), RowsPerImage: uint32(r.height)},
		&wgpu.Extent3D{Width: uint32(r.width), Height: uint32(r.height), DepthOrArrayLayers: 1})
}

// shade starts a frame and stores the scene pre-exposed and clamped. It returns the pre-exposure.
func (r *rig) shade(s scene) float64 {
	r.exposure.Advance()
	pre, err := r.exposure.ReadPre()
	require.NoError(r.t, err)
	r.upload(func(x, y int) texel {
		t := s(x, y)
		for i := range 3 {
			if t[i] = min(t[i]*float64(pre), 65504); r.flushes && t[i] < 0x1p-14 {
				t[i] = 0
			}
		}
		return t
	})
	return float64(pre)
}

// frame shades and meters, and returns the automatic exposure as a factor.
func (r *rig) frame(s scene, adaptation Adaptation) float64 {
	r.shade(s)
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error { return r.Meter(encoder, nil, r.exposure, adaptation) })
	return math.Exp2(float64(gputest.ReadBuffer[exposureState](r.t, r.exposure.states[r.exposure.newest])[0].EV))
}

// settle meters a scene as a new view does, and returns the automatic exposure as a factor.
func (r *rig) settle(s scene) float64 {
	r.frame(s, Adaptation{Instant: true})
	return r.frame(s, Adaptation{Instant: true})
}

func (r *rig) display(settings Settings) *image.RGBA {
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error { return r.Display(encoder, nil, r.exposure, settings) })
	return r.picture(r.Output)
}

func (r *rig) picture(target gpu.Target) *image.RGBA {
	return &image.RGBA{
		Pix: gputest.ReadTexture[uint8](r.t, target.Texture, 0), Stride: 4 * r.width, Rect: image.Rect(0, 0, r.width, r.height),
	}
}
