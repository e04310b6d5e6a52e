package decalfx

import (
	"encoding/binary"
	"image"
	"image/color"
	"sync"

	"golang.org/x/image/draw"

	"github.com/sconce3d/sconce/gpu/srgb"
)

// Image is a picture that projectors and effects can sample. It never changes, so goroutines may
// share it. Make it once, not in every frame: it is resampled to [ImageSize], and takes 5.6 MB.
type Image struct {
	levels [][]byte
	size   image.Point
	packed *Image // of a data image that is not opaque
}

// NewImage takes a picture whose colours are sRGB.
func NewImage(picture image.Image) *Image { return newImage(picture, srgb.Decode) }

// NewDataImage takes a picture whose channels are plain numbers, such as a normal map.
// Among a listener's Textures all four are independent, as a splat map's are.
func NewDataImage(picture image.Image) *Image {
	plain := func(v float64) float64 { return v }
	m := newImage(picture, plain)
	if solid, changed := withoutAlpha(picture); changed {
		m.packed = newImage(solid, plain)
		for level, texels := range m.packed.levels {
			for i := 3; i < len(texels); i += 4 {
				texels[i] = m.levels[level][i]
			}
		}
	}
	return m
}

func withoutAlpha(picture image.Image) (solid *image.NRGBA, changed bool) {
	solid = image.NewNRGBA(picture.Bounds())
	for y := solid.Rect.Min.Y; y < solid.Rect.Max.Y; y++ {
		for x := solid.Rect.Min.X; x < solid.Rect.Max.X; x++ {
			c := straightAt(picture, x, y)
			changed, c.A = changed || c.A != 255, 255
			solid.SetNRGBA(x, y, c)
		}
	}
	return solid, changed
}

// straightAt keeps the colour of a clear texel, which the color package's conversion of 16 bits would lose.
func straightAt(picture image.Image, x, y int) color.NRGBA {
	at := picture.At(x, y)
	if c, ok := at.(color.NRGBA64); ok {
		return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
	}
	return color.NRGBAModel.Convert(at).(color.NRGBA)
}

// Texture returns the image to upload when m is one of a listener's Textures. That is m itself, which may be nil,
// unless m is a data image that is not opaque. Then it is a copy without premultiplied alpha, and packed is true.
func (m *Image) Texture() (texture *Image, packed bool) {
	if m == nil || m.packed == nil {
		return m, false
	}
	return m.packed, true
}

// Levels returns the texels of each mip level, from the largest, as rgba8unorm-srgb with colour
// scaled by alpha. They must not be changed.
func (m *Image) Levels() [][]byte { return m.levels }

// Size returns the original picture's size in pixels, before resampling.
func (m *Image) Size() image.Point { return m.size }

func newImage(picture image.Image, decode func(float64) float64) *Image {
	var linear [256]float64
	for i := range linear {
		linear[i] = decode(float64(i) / 255)
	}
	bounds := picture.Bounds()
	source := image.NewRGBA64(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := straightAt(picture, x, y)
			alpha := float64(c.A) * 0x101
			source.SetRGBA64(x, y, color.RGBA64{
				R: uint16(linear[c.R]*alpha + 0.5), G: uint16(linear[c.G]*alpha + 0.5), B: uint16(linear[c.B]*alpha + 0.5), A: uint16(alpha),
			})
		}
	}
	m, size, own := &Image{size: bounds.Size()}, ImageSize, bounds.Size()
	for !bounds.Empty() && max(own.X, own.Y) <= size/2 {
		m.levels, size = append(m.levels, enlarge(source, size)), size/2
	}
	level := source
	if own != image.Pt(size, size) {
		level = image.NewRGBA64(image.Rect(0, 0, size, size))
		draw.BiLinear.Scale(level, level.Rect, source, bounds, draw.Src, nil)
	}
	channels := make([]uint16, len(level.Pix)/2)
	for i := range channels {
		channels[i] = binary.BigEndian.Uint16(level.Pix[2*i:])
	}
	for ; size > 0; size /= 2 {
		m.levels = append(m.levels, encodeSRGB(channels))
		channels = halve(channels, size)
	}
	return m
}

// halve averages each square of four texels.
func halve(channels []uint16, size int) []uint16 {
	half, row := size/2, 4*size
	smaller := make([]uint16, 0, 4*half*half)
	for y := range half {
		for x := range half {
			for at := 2*y*row + 8*x; at%8 < 4; at++ {
				sum := int(channels[at]) + int(channels[at+4]) + int(channels[at+row]) + int(channels[at+row+4])
				smaller = append(smaller, uint16((sum+2)/4))
			}
		}
	}
	return smaller
}

func encodeSRGB(channels []uint16) []byte {
	table, texels := srgbBytes(), make([]byte, len(channels))
	for i := 0; i < len(channels); i += 4 {
		binary.LittleEndian.PutUint32(texels[i:], table.encode(channels[i], channels[i+1], channels[i+2], channels[i+3]))
	}
	return texels
}

// An srgbTable has the sRGB byte of each linear 16-bit value.
type srgbTable [1 << 16]byte

// encode returns a texel with red in its low byte.
func (t *srgbTable) encode(r, g, b, a uint16) uint32 {
	return uint32(t[r]) | uint32(t[g])<<8 | uint32(t[b])<<16 | (uint32(a)+0x80)/0x101<<24
}

var srgbBytes = sync.OnceValue(func() *srgbTable {
	var table srgbTable
	level := 0
	for v := range table {
		if level < 255 && float64(v)/0xffff > srgb.Decode((float64(level)+0.5)/255) {
			level++
		}
		table[v] = byte(level)
	}
	return &table
})
