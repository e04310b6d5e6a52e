package material

import (
	"image"
	"math"
	"os"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const copyLevels = `
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> texels: array<u32>;

@compute @workgroup_size(1)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    var first = 0u;
    for (var level = 0u; level < textureNumLevels(image); level++) {
        let size = textureDimensions(image, level);
        if all(id.xy < size) {
            texels[first + id.y * size.x + id.x] = pack4x8unorm(textureLoad(image, id.xy, level));
        }
        first += size.x * size.y;
    }
}`

// uploaded returns the format of a test file's texture, and the bytes that a shader reads from all its levels.
func uploaded(t *testing.T, name string, use mipmap.Use, takesBC7 bool) (wgpu.TextureFormat, []uint8) {
	data, err := os.ReadFile("../../../format/ktx2/testdata/" + name + ".ktx2")
	require.NoError(t, err)
	scope := gputest.Scope(t)
	store := NewStore(scope, nil)
	store.textures.takesBC7 = store.textures.takesBC7 && takesBC7
	texture, err := store.textures.acquire(textureKey{compressed: &asset.CompressedImage{KTX2: data}, use: use})
	require.NoError(t, err)
	scope.Adopt(texture.scope)
	require.NoError(t, store.Flush())

	size, count := image.Pt(int(texture.Texture.GetWidth()), int(texture.Texture.GetHeight())), 0
	for level := range mipmap.Count(size) {
		count += mipmap.Size(size, level).X * mipmap.Size(size, level).Y
	}
	texels := scope.Buffer("texels", 4*count, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	layout := scope.Layout("copy", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D), gpu.WritableStorage()))
	pipeline := scope.ComputePipeline(scope.Shader("copy", wgsl.File("copy", copyLevels)), "copy", layout)
	group := scope.BindGroup("copy", layout, gpu.Entries(0, gpu.Bind(texture.View), gpu.Bind(texels)))
	require.NoError(t, scope.Err())
	gputest.Dispatch(t, pipeline, uint32(size.X), uint32(size.Y), group)
	return texture.Texture.GetFormat(), gputest.ReadBuffer[uint8](t, texels)
}

// The GPU's own decoder judges the blocks.
func TestBlocksShowWhatPixelsDo(t *testing.T) {
	blocks := wgpu.TextureFormatRGBA8Unorm
	if gpu.HasFeature(gputest.Device(t), wgpu.FeatureNameTextureCompressionBC) {
		blocks = wgpu.TextureFormatBC7RGBAUnorm
	}
	mask := mipmap.Use{SeeThrough: true, Cutoff: 0.5}
	for _, c := range []struct {
		file           string
		use            mipmap.Use
		format         wgpu.TextureFormat
		first          int // how many texels the worst error is of; the typical one is of all
		worst, typical float64
	}{
		// Random blocks make smaller levels that no line fits.
		{"uastc-modes", mipmap.Use{}, blocks, 120 * 76, 8, 14},
		{"uastc", mipmap.Use{}, blocks, 24 * 48, 4, 1},
		{"uastc-flat", mipmap.Use{}, blocks, 32 * 32, 1, 1},
		{"uastc-fence", mask, blocks, 512 * 32, 1, 1},
		{"etc1s", mipmap.Use{}, blocks, 48 * 64, 16, 2},
		{"etc1s-alpha", mipmap.Use{}, blocks, 32 * 20, 16, 2},
		{"etc1s-alpha", mask, blocks, 0, 0, 9},
		{"etc1s-fence", mask, blocks, 512 * 32, 1, 1},
		{"uastc-odd", mask, wgpu.TextureFormatRGBA8Unorm, 0, 0, 0},
	} {
		format, got := uploaded(t, c.file, c.use, true)
		plain, want := uploaded(t, c.file, c.use, false)
		assert.Equal(t, []wgpu.TextureFormat{c.format, wgpu.TextureFormatRGBA8Unorm}, []wgpu.TextureFormat{format, plain}, c.file)
		var worst, squares float64
		for i := range want {
			miss := math.Abs(float64(got[i]) - float64(want[i]))
			if squares += miss * miss; i < 4*c.first {
				worst = max(worst, miss)
			}
		}
		assert.LessOrEqual(t, worst, c.worst, c.file)
		assert.LessOrEqual(t, math.Sqrt(squares/float64(len(want))), c.typical, c.file)
	}
}
