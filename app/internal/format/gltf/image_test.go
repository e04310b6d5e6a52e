package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func dataURI(data []byte) string { return "data:;base64," + base64.StdEncoding.EncodeToString(data) }

func encodePNG(picture image.Image) []byte {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		panic(err)
	}
	return encoded.Bytes()
}

func filled(picture draw.Image, c color.Color) image.Image {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			picture.Set(x, y, c)
		}
	}
	return picture
}

func onePixelPNG(c color.NRGBA) []byte {
	return encodePNG(filled(image.NewNRGBA(image.Rect(0, 0, 1, 1)), c))
}

// pngClaiming returns a tiny PNG whose header claims a size.
func pngClaiming(side uint32) []byte {
	data := onePixelPNG(white)
	binary.BigEndian.PutUint32(data[16:], side)
	binary.BigEndian.PutUint32(data[20:], side)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

// Three by three pixels of red 200, green 30 and blue 0, written by cwebp -exact.
const (
	lossyWebP      = "UklGRkIAAABXRUJQVlA4IDYAAABQAgCdASoDAAMAAAAAJaACdLoB+AH6AfwAB5AA/v9jnT/8sPx/Unn/yxD//fwFSZyjt/9+eAA="
	lossyClearWebP = "UklGRmYAAABXRUJQVlA4WAoAAAAQAAAAAgAAAgAAQUxQSAkAAAABBxAREYiI/gcAVlA4IDYAAABQAgCdASoDAAMAAAAAJaACdLoB+AH6AfwAB5AA/v9jnT/8sPx/Unn/yxD//fwFSZyjt/9+eAA="
	exactClearWebP = "UklGRhwAAABXRUJQVlA4TA8AAAAvAoAAEAdQjyJHBCKi/wEA"
)

func TestImageFormats(t *testing.T) {
	square, solid, hidden := image.Rect(0, 0, 3, 3), color.NRGBA{200, 30, 0, 255}, color.NRGBA{200, 30, 0, 0}
	var photo bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, filled(image.NewRGBA(square), solid), &jpeg.Options{Quality: 100}))
	for name, test := range map[string]struct {
		uri       string
		want      color.NRGBA
		tolerance float64
	}{
		"RGB":              {dataURI(encodePNG(filled(image.NewRGBA(square), solid))), solid, 0},
		"RGBA":             {dataURI(encodePNG(filled(image.NewNRGBA(square), hidden))), hidden, 0},
		"RGB, 16 bits":     {dataURI(encodePNG(filled(image.NewRGBA64(square), solid))), solid, 0},
		"RGBA, 16 bits":    {dataURI(encodePNG(filled(image.NewNRGBA64(square), color.NRGBA64{200 * 257, 30 * 257, 0, 0}))), hidden, 0},
		"palette":          {dataURI(encodePNG(image.NewPaletted(square, color.Palette{hidden}))), hidden, 0},
		"grey":             {dataURI(encodePNG(filled(image.NewGray(square), grey))), grey, 0},
		"JPEG":             {dataURI(photo.Bytes()), solid, 2},
		"lossy WebP":       {"data:image/webp;base64," + lossyWebP, solid, 2},
		"lossy WebP alpha": {"data:image/webp;base64," + lossyClearWebP, hidden, 2},
		"lossless WebP":    {"data:image/webp;base64," + exactClearWebP, hidden, 0},
	} {
		got := newFile().textured(fmt.Sprintf(`{"uri":%q,"mimeType":"image/png"}`, test.uri)).part(t).Material.BaseColorMap.Image
		require.Equal(t, square, got.Rect, name)
		assert.InDeltaSlice(t, bytes.Repeat([]byte{test.want.R, test.want.G, test.want.B, test.want.A}, 9), got.Pix, test.tolerance, name)
	}
}

func TestImagesAreSharedAndOnlyUsedOnesRead(t *testing.T) {
	f := newFile().with("models/a.png", onePixelPNG(grey)).with("models/junk.png", []byte("junk"))
	m := f.material(`{"normalTexture":{"index":0},"emissiveTexture":{"index":1},"occlusionTexture":{"index":2}}`).
		set("textures", `[{"source":0},{"source":1},{"source":2},{"source":3}]`).
		set("images", `[{"uri":"a.png"},{"uri":"../models/%%61.png"},{"bufferView":%d},{"uri":"junk.png"}]`, addView(f, onePixelPNG(black), "")).
		part(t).Material
	assert.Same(t, m.NormalMap.Image, m.EmissiveMap.Image)
	assert.Equal(t, grey, m.NormalMap.Image.NRGBAAt(0, 0))
	assert.Equal(t, black, m.OcclusionMap.Image.NRGBAAt(0, 0))
}

func TestAnUnsupportedImageIsOneWarningAndAStandIn(t *testing.T) {
	var photo bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, image.NewRGBA(image.Rect(0, 0, 3, 3)), nil))
	thirds := bytes.Replace(photo.Bytes(), []byte("\x03\x01\x22"), []byte("\x03\x01\x31"), 1) // the luma's sampling
	m := newFile().with("models/a.jpg", thirds).material(`{"normalTexture":{"index":0},"emissiveTexture":{"index":1}}`).
		set("textures", `[{"source":0},{"source":1}]`).set("images", `[{"uri":"a.jpg"},{"uri":"./a.jpg"}]`).
		part(t, `images[0]: "a.jpg": the image is of a kind that is not supported: a JPEG with an unusual luma/chroma subsampling ratio; a plain colour stands in`).Material
	assert.Equal(t, flatNormal, m.NormalMap.Image.NRGBAAt(0, 0))
	assert.Equal(t, black, m.EmissiveMap.Image.NRGBAAt(0, 0))
}

func TestKTX2StaysCompressedAndHasAThumbnail(t *testing.T) {
	data, err := os.ReadFile("../ktx2/testdata/uastc-fence.ktx2")
	require.NoError(t, err)
	with := func(data []byte) *file {
		return newFile().with("models/a.ktx2", data).material(`{"emissiveTexture":{"index":0}}`).set("samplers", `[{"wrapS":33071}]`).
			set("textures", `[{"source":1,"sampler":0,"extensions":{"KHR_texture_basisu":{"source":0}}}]`).set("images", `[{"uri":"a.ktx2"},{"uri":"unread.png"}]`)
	}
	m := with(data).part(t).Material.EmissiveMap
	assert.Equal(t, data, m.Compressed.KTX2)
	assert.Same(t, m.Image, m.Compressed.Thumbnail)
	assert.Equal(t, asset.Clamp, m.Sampler.WrapU)
	assert.Equal(t, image.Pt(256, 32), m.Image.Rect.Size())
	assert.Equal(t, []color.NRGBA{{255, 255, 0, 255}, {}}, []color.NRGBA{m.Image.NRGBAAt(8, 0), m.Image.NRGBAAt(10, 0)})

	data[36] = 6 // faces
	m = with(data).part(t, `images[0]: "a.ktx2": the image is of a kind that is not supported: a KTX2 line, volume, array or cube; a plain colour stands in`).Material.EmissiveMap
	assert.Nil(t, m.Compressed)
}
