package render_test

import (
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

func compressedMap(t *testing.T, name string, repeats float32) asset.Map {
	data, err := os.ReadFile("../format/ktx2/testdata/" + name + ".ktx2")
	require.NoError(t, err)
	m, err := imagefile.DecodeMap(data)
	require.NoError(t, err)
	tiled := mgl32.Scale2D(repeats, repeats)
	// Lavapipe decodes a block again for each texel that its anisotropic filter visits.
	m.Transform, m.Sampler.NearestMip = &tiled, true
	return m
}

// A quarter of each is yellow, and the rest is clear and black.
func TestCompressedMasksKeepCoverageAndColour(t *testing.T) {
	for _, name := range []string{"etc1s-fence", "uastc-fence"} {
		for _, mode := range []asset.AlphaMode{asset.Mask, asset.Blend} {
			for _, repeats := range []float32{1.0 / 16, 0.25, 1, 40} {
				m := unlit(white)
				m.AlphaMode, m.AlphaCutoff, m.BaseColorMap = mode, 0.5, compressedMap(t, name, repeats)
				var mean mgl32.Vec3
				for _, pixel := range develop(t, headOn(47).draw(asset.Quad(), unlit(blue), asset.At(0, 0, -1).Scaled(4, 4, 1)).draw(asset.Quad(), m, wall), 4).Pixels {
					require.InDelta(t, 1, pixel[0]+pixel[2], 0.03, "%s has a fringe in mode %d, %v times", name, mode, repeats)
					mean = mean.Add(pixel.Mul(1.0 / (47 * 47)))
				}
				near(t, mgl32.Vec3{0.25, 0.25, 0.75}, mean, 0.03, name, mode, repeats)
			}
		}
	}
}

func TestAFileWithOneLevelGetsTheOthers(t *testing.T) {
	m := unlit(white)
	m.BaseColorMap = compressedMap(t, "uastc-flat", 2.3) // black and white texels in turn
	mean, deviation := develop(t, headOn(16).draw(asset.Quad(), m, wall), 1).spread(0)
	assert.InDeltaSlice(t, []float64{0.5, 0}, []float64{mean, deviation}, 0.01)
}

func TestUpdatingACompressedTextureIsRefused(t *testing.T) {
	m := unlit(white)
	m.BaseColorMap = compressedMap(t, "uastc-flat", 1)
	develop(t, headOn(2).draw(asset.Quad(), m, wall), 1)
	var updates command.Updates
	updates.Images.Set(m.BaseColorMap.Image, image.NewNRGBA(m.BaseColorMap.Image.Rect))
	assert.ErrorContains(t, renderer(t).Update(updates), "KTX2")
}

func TestANewImageTakesACompressedOnesPlace(t *testing.T) {
	m := unlit(white)
	m.BaseColorMap = compressedMap(t, "uastc-flat", 1)
	m.BaseColorMap.Image = imageOf(1, color.NRGBA{R: 255, A: 255})
	near(t, red, develop(t, headOn(2).draw(asset.Quad(), m, wall), 1).at(0, 0), 0.005)
}
