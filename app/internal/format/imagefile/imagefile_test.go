package imagefile

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
)

const (
	usual = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
	// orange is (1, 0.5, 0.25).
	orange = "\x80\x40\x20\x81"
	// eightPixels is a run of red, literal greens, and runs of blue and the exponent.
	eightPixels = "\x02\x02\x00\x08" + "\x88\x80" + "\x08\x00\x10\x20\x30\x40\x50\x60\x70" + "\x84\x00\x84\x40" + "\x88\x81"
)

func read(t *testing.T, file string) asset.Radiance {
	t.Helper()
	image, err := ReadHDR(strings.NewReader(file))
	require.NoError(t, err)
	return image
}

var headers = map[string]struct {
	text string
	want mgl32.Vec3
}{
	"usual":           {usual + "-Y 1 +X 1\n", mgl32.Vec3{1, 0.5, 0.25}},
	"no format":       {"#?RGBE\n\n-Y 1 +X 1\n", mgl32.Vec3{1, 0.5, 0.25}},
	"Windows":         {"\uFEFF#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 1\r\n", mgl32.Vec3{1, 0.5, 0.25}},
	"other lines":     {"#?RADIANCE\n# EXPOSURE=9\npfilt -x 1\nGAMMA=1\nPRIMARIES=0 0 0 0 0 0 0 0\n\n\n-Y  1  +X  1 \n", mgl32.Vec3{1, 0.5, 0.25}},
	"exposures":       {"#?RADIANCE\nEXPOSURE=   2.000\nEXPOSURE=2.5e-1\n\n-Y 1 +X 1\n", mgl32.Vec3{2, 1, 0.5}},
	"colour exposure": {"#?RADIANCE\nCOLORCORR=1 2 0.25\n\n-Y 1 +X 1\n", mgl32.Vec3{1, 0.25, 1}},
}

func TestReadHDRHeaders(t *testing.T) {
	for name, c := range headers {
		t.Run(name, func(t *testing.T) { assert.Equal(t, []mgl32.Vec3{c.want}, read(t, c.text+orange).Pixels) })
	}
}

func TestReadHDRConvertsXYZ(t *testing.T) {
	d65 := read(t, "#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\x7a\x80\x8b\x81").Pixels[0]
	assert.InDeltaSlice(t, []float32{1, 1, 1}, d65[:], 0.015)
}

func TestReadHDROrientations(t *testing.T) {
	for size, want := range map[string][]float32{
		"-Y 2 +X 3": {1, 2, 3, 4, 5, 6}, "-Y 2 -X 3": {3, 2, 1, 6, 5, 4},
		"+Y 2 +X 3": {4, 5, 6, 1, 2, 3}, "+Y 2 -X 3": {6, 5, 4, 3, 2, 1},
		"+X 3 -Y 2": {1, 3, 5, 2, 4, 6}, "+X 3 +Y 2": {2, 4, 6, 1, 3, 5},
		"-X 3 -Y 2": {5, 3, 1, 6, 4, 2}, "-X 3 +Y 2": {6, 4, 2, 5, 3, 1},
	} {
		file := usual + size + "\n"
		for i := range byte(6) {
			file += string([]byte{i + 1, 0, 0, exponentBias})
		}
		image := read(t, file)
		assert.Equal(t, [2]int{3, 2}, [2]int{image.Width, image.Height}, size)
		for i, pixel := range image.Pixels {
			assert.Equal(t, want[i], pixel[0], size)
		}
	}
}

func TestReadHDRMixesEncodings(t *testing.T) {
	image := read(t, usual+"-Y 3 +X 8\n"+eightPixels+strings.Repeat(orange, 8)+orange+"\x01\x01\x01\x07")
	for x := range 8 {
		assert.Equal(t, mgl32.Vec3{1, float32(x) / 8, float32(x/4) / 2}, image.Pixels[x])
	}
	assert.Equal(t, slices.Repeat([]mgl32.Vec3{{1, 0.5, 0.25}}, 16), image.Pixels[8:])

	long := read(t, usual+"-Y 1 +X 259\n"+orange+"\x01\x01\x01\x02\x01\x01\x01\x01")
	assert.Equal(t, slices.Repeat([]mgl32.Vec3{{1, 0.5, 0.25}}, 259), long.Pixels)
}

var damaged = []struct{ file, want string }{
	{"", "not a Radiance"},
	{"\x89PNG\r\n", "not a Radiance"},
	{usual, "header: the file ends early"},
	{"#?RADIANCE\nFORMAT=24-bit\n\n", "the format is neither"},
	{"#?RADIANCE\nEXPOSURE=0\n\n", `"EXPOSURE=0": not a positive number`},
	{"#?RADIANCE\nEXPOSURE=nan\n\n", "not a positive number"},
	{"#?RADIANCE\nCOLORCORR=1 1\n\n", "2 numbers, not 3"},
	{usual + "-Y 1 +Y 1\n", "not of the form"},
	{usual + "-Y -1 +X 1\n", "not of the form"},
	{usual + "-Y 0 +X 4\n", "no pixels"},
	{usual + "-Y 100000 +X 100000\n", "over the limit"},
	{usual + "-Y 1 +X 99999999999999999999999\n", "over the limit"},
	{usual + "-Y 8192 +X 16384\n", "scanline 1 of 8192: the file ends early"},
	{usual + "-Y 2 +X 8\n" + eightPixels + eightPixels[:9], "scanline 2 of 2: the file ends early"},
	{usual + "-Y 1 +X 9\n" + eightPixels, "8 pixels, not 9"},
	{usual + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00", "a run does not fit"},
	{usual + "-Y 1 +X 8\n\x02\x02\x00\x08\x00", "a run does not fit"},
	{usual + "-Y 1 +X 2\n\x01\x01\x01\x01", "a run does not fit"},
	{usual + "-Y 1 +X 2\n" + orange + "\x01\x01\x01\x02", "a run does not fit"},
}

func TestReadHDRNamesTheFault(t *testing.T) {
	for _, c := range damaged {
		_, err := ReadHDR(strings.NewReader(c.file))
		assert.ErrorContains(t, err, c.want, "%q", c.file)
	}
	_, err := ReadHDR(strings.NewReader("#?" + strings.Repeat("a", limits.HDRHeaderBytes)))
	assert.ErrorContains(t, err, "longer than the limit")

	broken := errors.New("broken disk")
	for _, start := range []string{"", usual, usual + "-Y 1 +X 1\n"} {
		_, err = ReadHDR(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)))
		assert.ErrorIs(t, err, broken)
	}
}

func TestHDRRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, width := range []int{1, 7, 8, 129, 700, 1 << 15} {
		image := asset.Radiance{Width: width, Height: 2}
		for len(image.Pixels) < 2*width {
			pixel := mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(float32(math.Pow(10, 15*random.Float64()-6)))
			count := 1
			if random.IntN(100) == 0 {
				count = random.IntN(300)
			}
			image.Pixels = append(image.Pixels, slices.Repeat([]mgl32.Vec3{pixel}, count)...)
		}
		image.Pixels = image.Pixels[:2*width]
		var file bytes.Buffer
		require.NoError(t, WriteHDR(&file, image))
		got := read(t, file.String())
		require.Equal(t, [2]int{width, 2}, [2]int{got.Width, got.Height})
		for i, want := range image.Pixels {
			require.InDeltaSlice(t, want[:], got.Pixels[i][:], 0.004*float64(slices.Max(want[:])))
		}
	}
}

func TestWriteHDRKeepsOddValuesToThemselves(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	var file bytes.Buffer
	require.NoError(t, WriteHDR(&file, asset.Radiance{Width: 4, Height: 1, Pixels: []mgl32.Vec3{{nan, 1, -1}, {inf, 0, 0}, {1e-44}, {0.9999}}}))
	assert.Equal(t, []mgl32.Vec3{{0, 1, 0}, {brightestRGBE, 0, 0}, {}, {1}}, read(t, file.String()).Pixels)
}

func TestWritePFM(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, WritePFM(&file, asset.Radiance{Width: 1, Height: 2, Pixels: []mgl32.Vec3{{1, 0, 0}, {0, 2, -2}}}))
	const zero = "\x00\x00\x00\x00"
	assert.Equal(t, "PF\n1 2\n-1.0\n"+zero+"\x00\x00\x00\x40\x00\x00\x00\xc0"+"\x00\x00\x80\x3f"+zero+zero, file.String())
}

func TestWritersReportFailure(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	for _, write := range []func(io.Writer, asset.Radiance) error{WriteHDR, WritePFM} {
		assert.ErrorContains(t, write(io.Discard, asset.Radiance{Width: 2, Height: 2}), "2x2 cannot have 0 pixels")
		assert.ErrorIs(t, write(closed, asset.UniformSky(mgl32.Vec3{}).Panorama), io.ErrClosedPipe)
	}
}

func FuzzReadHDR(f *testing.F) {
	for _, c := range headers {
		f.Add(c.text + orange)
	}
	for _, c := range damaged {
		f.Add(c.file)
	}
	f.Add(usual + "-Y 1 +X 8\n" + eightPixels)
	f.Fuzz(func(t *testing.T, file string) {
		image, err := ReadHDR(strings.NewReader(file))
		if err != nil || len(image.Pixels) > 1<<16 { // larger ones only slow the search
			return
		}
		var written strings.Builder
		require.NoError(t, WriteHDR(&written, image))
		again, err := ReadHDR(strings.NewReader(written.String()))
		require.NoError(t, err)
		require.Equal(t, []int{image.Width, image.Height}, []int{again.Width, again.Height})
		for i, pixel := range image.Pixels {
			const darkest = 1e-32 // is written as black
			require.InDeltaSlice(t, pixel[:], again.Pixels[i][:], float64(slices.Max(pixel[:]))/100+darkest)
		}
		for _, pixel := range image.Pixels {
			require.True(t, slices.Min(pixel[:]) >= 0 && slices.Max(pixel[:]) <= math.MaxFloat32)
		}
	})
}
