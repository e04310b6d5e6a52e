package decalfx

import (
	"encoding/binary"
	"image"
)

// A tap is the two texels that a point lies between, and the second's weight out of 1<<16.
type tap struct {
	first, second int
	weight        uint64
}

// taps places the centres of some texels on an axis that has no more than that.
func taps(from, to int) []tap {
	all := make([]tap, to)
	for i := range all {
		at := max((float64(i)+0.5)*float64(from)/float64(to)-0.5, 0)
		first := int(at)
		all[i] = tap{first, min(first+1, from-1), uint64((at - float64(first)) * (1 << 16))}
	}
	return all
}

// A wideTexel has 32 bits for each 16-bit channel, so that one multiplication weighs two.
type wideTexel struct{ redGreen, blueAlpha uint64 }

func wideTexelAt(picture *image.RGBA64, x, y int) wideTexel {
	c := picture.RGBA64At(picture.Rect.Min.X+x, picture.Rect.Min.Y+y)
	return wideTexel{uint64(c.R) | uint64(c.G)<<32, uint64(c.B) | uint64(c.A)<<32}
}

func (t tap) mix(a, b wideTexel) wideTexel {
	const half, channels = 0x8000_0000_8000, 0xffff_0000_ffff
	rest := 1<<16 - t.weight
	return wideTexel{
		(a.redGreen*rest + b.redGreen*t.weight + half) >> 16 & channels,
		(a.blueAlpha*rest + b.blueAlpha*t.weight + half) >> 16 & channels,
	}
}

// enlarge returns the texels of a level that is larger than its picture, by bilinear interpolation.
// Unlike a general resampler it makes no large intermediate picture, so it costs little more than writing the result.
func enlarge(picture *image.RGBA64, size int) []byte {
	from := picture.Rect.Size()
	rows, across := make([]wideTexel, 0, size*from.Y), taps(from.X, size)
	for y := range from.Y {
		for _, t := range across {
			rows = append(rows, t.mix(wideTexelAt(picture, t.first, y), wideTexelAt(picture, t.second, y)))
		}
	}
	table, texels := srgbBytes(), make([]byte, 0, 4*size*size)
	for _, t := range taps(from.Y, size) {
		below := rows[size*t.second:][:size]
		for x, above := range rows[size*t.first:][:size] {
			c := t.mix(above, below[x])
			texel := table.encode(uint16(c.redGreen), uint16(c.redGreen>>32), uint16(c.blueAlpha), uint16(c.blueAlpha>>32))
			texels = binary.LittleEndian.AppendUint32(texels, texel)
		}
	}
	return texels
}
