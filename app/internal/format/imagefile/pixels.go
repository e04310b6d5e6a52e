package imagefile

import (
	"image"
	"image/color"
	"image/draw"
)

// toNRGBA converts what a decoder returned. An image with alpha never passes through image/draw,
// which premultiplies: that loses the colour under alpha 0, and maps keep other data in alpha.
func toNRGBA(src image.Image, format string) *image.NRGBA {
	switch src := src.(type) {
	case *image.NRGBA:
		return src
	case *image.RGBA: // decoders use it only for opaque images
		return (*image.NRGBA)(src)
	case *image.NRGBA64:
		dst := image.NewNRGBA(src.Rect)
		for i := range dst.Pix {
			dst.Pix[i] = uint8((uint32(src.Pix[2*i])<<8 + uint32(src.Pix[2*i+1]) + 128) / 257)
		}
		return dst
	case *image.Paletted:
		return fromPaletted(src)
	case *image.NYCbCrA:
		dst := fromVideoRange(&src.YCbCr)
		for y := range dst.Rect.Dy() {
			for x, alpha := range src.A[y*src.AStride:][:dst.Rect.Dx()] {
				dst.Pix[y*dst.Stride+4*x+3] = alpha
			}
		}
		return dst
	case *image.YCbCr:
		if format == "webp" {
			return fromVideoRange(src)
		}
	}
	opaque := image.NewRGBA(src.Bounds())
	draw.Draw(opaque, opaque.Rect, src, opaque.Rect.Min, draw.Src)
	return (*image.NRGBA)(opaque)
}

func fromPaletted(src *image.Paletted) *image.NRGBA {
	var palette [256][4]uint8
	for i, entry := range src.Palette {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		palette[i] = [4]uint8{c.R, c.G, c.B, c.A}
	}
	dst := image.NewNRGBA(src.Rect)
	for y := range dst.Rect.Dy() {
		for x, entry := range src.Pix[y*src.Stride:][:dst.Rect.Dx()] {
			*(*[4]uint8)(dst.Pix[y*dst.Stride+4*x:]) = palette[entry]
		}
	}
	return dst
}

// fromVideoRange converts a lossy WebP, whose luma runs from 16 to 235 as in BT.601. Package image
// takes it for JPEG's 0 to 255, which turns black grey and tilts normal maps.
func fromVideoRange(src *image.YCbCr) *image.NRGBA {
	const one = 1 << 16
	channel := func(x int32) uint8 { return uint8(min(max((x+one/2)>>16, 0), 255)) }
	dst := image.NewNRGBA(src.Rect)
	for y := range dst.Rect.Dy() {
		for x, luma := range src.Y[y*src.YStride:][:dst.Rect.Dx()] {
			chroma := y/2*src.CStride + x/2 // always 4:2:0
			grey, cb, cr := 76309*(int32(luma)-16), int32(src.Cb[chroma])-128, int32(src.Cr[chroma])-128
			*(*[4]uint8)(dst.Pix[y*dst.Stride+4*x:]) = [4]uint8{
				channel(grey + 104597*cr), channel(grey - 25675*cb - 53279*cr), channel(grey + 132201*cb), 255,
			}
		}
	}
	return dst
}
