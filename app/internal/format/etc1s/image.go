package etc1s

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/bc7"
	"github.com/sconce3d/sconce/gpu/yield"
)

// Image is an image's blocks.
type Image struct {
	book         *Codebook
	size         image.Point
	color, alpha []block
}

// Decode reads an image's slices. An opaque image has none for alpha.
func (c *Codebook) Decode(color, alpha []byte, size image.Point) (_ *Image, err error) {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > limits.ImageSide {
		return nil, fmt.Errorf("an image of %dx%d is not from 1 to %d pixels a side", size.X, size.Y, limits.ImageSide)
	}
	m := &Image{book: c, size: size}
	if m.color, err = c.readSlice(color, bc7.Blocks(size)); err != nil {
		return nil, fmt.Errorf("colour: %w", err)
	}
	if len(alpha) > 0 {
		if m.alpha, err = c.readSlice(alpha, bc7.Blocks(size)); err != nil {
			return nil, fmt.Errorf("alpha: %w", err)
		}
	}
	return m, nil
}

// shades has a channel's four values from the darkest, for each intensity and each five bits of colour.
var shades = func() (table [8][32][4]uint8) {
	for intensity, by := range [8][2]int{{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}} {
		for base := range 32 {
			for i, offset := range [4]int{-by[1], -by[0], by[0], by[1]} {
				table[intensity][base][i] = uint8(min(max((base<<3|base>>2)+offset, 0), 255))
			}
		}
	}
	return table
}()

func (e endpoint) shades(channel int) *[4]uint8 { return &shades[e.intensity&7][e.color[channel]&31] }

// Pixels decodes the image.
func (m *Image) Pixels() *image.NRGBA {
	count := bc7.Blocks(m.size)
	img := image.NewNRGBA(image.Rectangle{Max: count.Mul(4)})
	alphas, alphaRows := [4]uint32{255 << 24}, selector{}
	for i, b := range m.color {
		yield.Every(i)
		var colors [4]uint32
		e := m.book.endpoints[b.endpoint]
		red, green, blue := e.shades(0), e.shades(1), e.shades(2)
		for s := range colors {
			colors[s] = uint32(red[s]) | uint32(green[s])<<8 | uint32(blue[s])<<16
		}
		if m.alpha != nil {
			for s, alpha := range m.book.endpoints[m.alpha[i].endpoint].shades(1) {
				alphas[s] = uint32(alpha) << 24
			}
			alphaRows = m.book.selectors[m.alpha[i].selector]
		}
		dst := img.Pix[i/count.X*4*img.Stride+i%count.X*16:]
		for y, c := range m.book.selectors[b.selector] {
			row, a := (*[16]byte)(dst[y*img.Stride:]), alphaRows[y]
			binary.LittleEndian.PutUint32(row[0:], colors[c&3]|alphas[a&3])
			binary.LittleEndian.PutUint32(row[4:], colors[c>>2&3]|alphas[a>>2&3])
			binary.LittleEndian.PutUint32(row[8:], colors[c>>4&3]|alphas[a>>4&3])
			binary.LittleEndian.PutUint32(row[12:], colors[c>>6]|alphas[a>>6])
		}
	}
	img.Rect.Max = m.size
	return img
}
