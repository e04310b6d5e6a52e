// Package uastc decodes UASTC, the high-quality format of Basis Universal (Khronos Data Format Specification,
// "Universal ASTC Compressed Texture Images"). A block is 4x4 texels in 16 bytes. As in BC7, each texel has
// a weight between the two ends of one of up to three lines, so a block becomes BC7 with no search.
//
// Any 16 bytes decode: a block that is invalid is magenta, as the specification asks.
package uastc

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/sconce3d/sconce/app/internal/format/bc7"
	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/gpu/yield"
)

const blockBytes = 16

// Length returns how many bytes an image has.
func Length(size image.Point) int64 {
	count := bc7.Blocks(size)
	return int64(count.X) * int64(count.Y) * blockBytes
}

// Image is an image's blocks.
type Image struct {
	blocks []byte
	size   image.Point
}

// New checks that an image has as many blocks as it needs, and keeps them.
func New(blocks []byte, size image.Point) (*Image, error) {
	if min(size.X, size.Y) < 1 || int64(len(blocks)) != Length(size) {
		return nil, fmt.Errorf("%d bytes are not a UASTC image of %dx%d", len(blocks), size.X, size.Y)
	}
	return &Image{blocks, size}, nil
}

// Pixels decodes the image.
func (m *Image) Pixels() *image.NRGBA {
	count := bc7.Blocks(m.size)
	img := image.NewNRGBA(image.Rectangle{Max: count.Mul(4)})
	parallel.Ranges(count.X*count.Y, func(first, end int) {
		var b block
		for i := first; i < end; i++ {
			yield.Every(i)
			b.parse((*[blockBytes]byte)(m.blocks[i*blockBytes:]))
			b.paint(img.Pix[i/count.X*4*img.Stride+i%count.X*16:], img.Stride)
		}
	})
	img.Rect.Max = m.size
	return img
}

// BC7 transcodes the image.
func (m *Image) BC7() []byte {
	out := make([]byte, len(m.blocks))
	parallel.Ranges(len(out)/blockBytes, func(first, end int) {
		var b block
		for i := first; i < end; i++ {
			yield.Every(i)
			b.parse((*[blockBytes]byte)(m.blocks[i*blockBytes:]))
			b.transcode((*[bc7.BlockBytes]byte)(out[i*bc7.BlockBytes:]))
		}
	})
	return out
}

// paint writes the block's texels.
func (b *block) paint(dst []byte, stride int) {
	var lines [4][2]uint64
	for i := range b.mode.lines {
		lines[i] = [2]uint64{lanes(b.ends[i][0]), lanes(b.ends[i][1])}
	}
	shares, apart := &weightShares[b.mode.weightBits], uint64(0xffff)<<(16*b.apart&63)
	for y := range 4 {
		row := (*[16]byte)(dst[y*stride:])
		for x := range 4 {
			line, share := &lines[b.pattern.lines[4*y+x]&3], uint64(shares[b.weights[0][4*y+x]&31])
			sum := line[0]*(64-share) + line[1]*share
			if b.mode.planes == 2 {
				share = uint64(shares[b.weights[1][4*y+x]&31])
				sum = sum&^apart | (line[0]*(64-share)+line[1]*share)&apart
			}
			// This rounds as if each end had been widened to 16 bits, by repeating its byte.
			const each, bytes = 0x0001_0001_0001_0001, 0x00ff_00ff_00ff_00ff
			sum = (sum + (sum+32*each)>>8&bytes) >> 6 & bytes
			sum |= sum >> 8
			binary.LittleEndian.PutUint32(row[4*x:], uint32(sum&0xffff|sum>>16&0xffff_0000))
		}
	}
}

// lanes gives each channel 16 bits, so that one multiplication serves all four.
func lanes(c bc7.Color) uint64 {
	return uint64(c[0]) | uint64(c[1])<<16 | uint64(c[2])<<32 | uint64(c[3])<<48
}
