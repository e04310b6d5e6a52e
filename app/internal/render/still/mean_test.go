package still

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// meanOf averages samples, each of which is a row of texels.
func meanOf(t *testing.T, samples ...[]float32) []float16.Float16 {
	scope, width := gputest.Scope(t), len(samples[0])/4
	c, m := frame.NewContext(scope), newMean(scope)
	v, err := frame.NewView(scope.Device(), m.views)
	require.NoError(t, err)
	defer v.Release()
	v.View = command.View{Camera: asset.Camera{FovY: 1, Near: 1}, Transform: asset.At(0, 0, 0), Rect: image.Rect(0, 0, width, 1)}
	require.NoError(t, v.Aim(frame.Sampling{}))
	lit := scope.Target("lit", width, 1, frame.RadianceFormat, frame.Computed|frame.Copied)
	var resolved gpu.Target
	m.samples = len(samples)
	for m.sample = range samples {
		var halves []float16.Float16
		for _, value := range samples[m.sample] {
			halves = append(halves, float16.Fromfloat32(value))
		}
		c.Queue.WriteTexture(lit.Texture.AsImageCopy(), wgpu.ToBytes(halves), &wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(8 * width), RowsPerImage: 1},
			&wgpu.Extent3D{Width: uint32(width), Height: 1, DepthOrArrayLayers: 1})
		require.NoError(t, c.Submit(&command.Frame{}, func() {
			v.Begin(c, 0, frame.Fog{}, frame.Scalar{})
			resolved = m.Resolve(c, v, gbuffer.GBuffer{}, frame.Lit{Radiance: lit}).Radiance
			v.End(c)
		}))
	}
	return gputest.ReadTexture[float16.Float16](t, resolved.Texture, 0)
}

func TestSamplesGiveTheirMean(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{300, 1, 2, 3} {
		samples, want := make([][]float32, count), make([]float64, 4*19)
		for i := range samples {
			for k := range want {
				value := float16.Fromfloat32(float32(math.Exp2(12*random.Float64() - 8))).Float32()
				samples[i], want[k] = append(samples[i], value), want[k]+float64(value)/float64(count)
			}
		}
		for i, got := range meanOf(t, samples...) {
			require.InEpsilon(t, want[i], got.Float32(), 0x1p-10, "value %d of %d samples", i, count)
		}
	}
}

func TestABadSampleSpoilsOnlyItself(t *testing.T) {
	mean := meanOf(t, []float32{float32(math.NaN()), float32(math.Inf(1)), -6, 0}, []float32{2, 0, 2, 1})
	for i, want := range []float32{1, 65504 / 2, -2, 0.5} {
		assert.Equal(t, want, mean[i].Float32())
	}
}
