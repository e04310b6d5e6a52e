package material

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// The images fill several batches, some fit in none, and some are freed before they are sent.
func TestUploadsArriveWhole(t *testing.T) {
	scope, random := gputest.Scope(t), rand.NewChaCha8([32]byte{})
	u := &uploads{scope: gpu.NewScope(scope.Device())}
	defer u.Release()
	sheet := image.NewNRGBA(image.Rect(0, 0, 700, 700))
	_, _ = random.Read(sheet.Pix)
	sent := map[*wgpu.Texture]*image.NRGBA{}
	for i, side := range []int{1, 3, 65, 300, 300, 300, 7, 512, 600, 2, 300, 5} {
		part := sheet.SubImage(image.Rect(i, i, i+side, i+side)).(*image.NRGBA)
		texture := &Texture{scope: gpu.NewScope(scope.Device())}
		scope.Adopt(texture.scope)
		texture.Target = texture.scope.Target("map", side, side, wgpu.TextureFormatRGBA8Unorm, wgpu.TextureUsageCopyDst|wgpu.TextureUsageCopySrc)
		require.NoError(t, u.image(texture, part))
		_, err := u.uniform(texture.scope, "between images", make([]byte, 48))
		require.NoError(t, err)
		if i%5 == 4 {
			texture.scope.Release()
		} else {
			sent[texture.Texture] = part
		}
	}
	require.NoError(t, u.flush())
	for texture, part := range sent {
		var want []byte
		for y := range part.Rect.Dy() {
			want = append(want, part.Pix[y*part.Stride:][:4*part.Rect.Dx()]...)
		}
		require.Equal(t, want, gputest.ReadTexture[byte](t, texture, 0), "%v", part.Rect)
	}
}

// The time for each texture should not grow with their number.
func BenchmarkManyTinyTextures(b *testing.B) {
	for _, count := range []int{1000, 4000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			scope := gputest.Scope(b)
			for b.Loop() {
				store := NewStore(scope, nil)
				for range count {
					m := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
					m.BaseColorMap.Image = image.NewNRGBA(image.Rect(0, 0, 4, 4))
					_, err := store.Acquire(m)
					require.NoError(b, err)
				}
				require.NoError(b, store.Flush())
				scope.Device().Poll(true, nil)
				store.Release()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/texture")
		})
	}
}
