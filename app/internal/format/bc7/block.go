// Package bc7 writes BC7, the block-compressed format that desktop GPUs sample (Khronos Data Format
// Specification, "BPTC Compressed Texture Image Formats"). A block is 4x4 texels in 16 bytes. Each texel has
// an index, which picks a colour on the line between two ends.
package bc7

import (
	"encoding/binary"
	"image"
)

// BlockBytes is the size of a block.
const BlockBytes = 16

// Blocks returns how many blocks cover an image, across and down.
func Blocks(size image.Point) image.Point { return size.Add(image.Pt(3, 3)).Div(4) }

// Color is red, green, blue and alpha.
type Color = [4]uint8

// Block is a block before it is packed.
type Block struct {
	Mode int // 1 to 7
	// Partition divides the texels among two or three subsets, in the modes that have them. Each has a line between
	// two endpoints.
	Partition *Partition
	// Rotation, from 1 to 3, has red, green or blue change places with alpha after decoding, in modes 4 and 5.
	Rotation uint8
	// Ends has each line's two endpoints, which are rounded to what the mode can hold.
	Ends [3][2]Color
	// Indices has each texel's index on its line, row by row from the lowest bits. Modes 4 and 5 have separate ones
	// for alpha.
	Indices, AlphaIndices uint64
}

type mode struct {
	lines                     int
	colorBits, alphaBits      uint
	indexBits, alphaIndexBits uint
	// pBits is how many further low bits a line has: one for both its ends, or one for each.
	pBits int
}

var modes = [8]mode{
	1: {2, 6, 0, 3, 0, 1},
	2: {3, 5, 0, 2, 0, 0},
	3: {2, 7, 0, 2, 0, 2},
	4: {1, 5, 6, 2, 3, 0},
	5: {1, 7, 8, 2, 2, 0},
	6: {1, 7, 7, 4, 0, 2},
	7: {2, 5, 5, 2, 0, 2},
}

// IndexBits returns the width of a mode's indices.
func IndexBits(mode int) uint { return modes[mode].indexBits }

// Pack writes the block, which it changes on the way.
func (b *Block) Pack(dst *[BlockBytes]byte) {
	m := &modes[b.Mode]
	b.round()
	if m.alphaIndexBits != 0 {
		b.packApart(dst)
		return
	}
	w, partition := writer{lo: 1 << b.Mode, used: uint(b.Mode) + 1}, whole
	if m.lines > 1 {
		partition = b.Partition
		w.put(uint64(partition.number), 6)
	}
	// The top bit of one index in each line is left out, so it must be 0.
	lines, indices := b.Ends[:m.lines], b.Indices
	for i := range lines {
		if indices>>((partition.anchors[i]+1)*m.indexBits-1)&1 != 0 {
			lines[i][0], lines[i][1] = lines[i][1], lines[i][0]
			indices ^= partition.masks[m.indexBits][i]
		}
	}
	for c := range 3 + min(m.alphaBits, 1) {
		var ends uint64
		for i := len(lines) - 1; i >= 0; i-- {
			ends = (ends<<(m.colorBits&7)|uint64(lines[i][1][c]>>((8-m.colorBits)&7)))<<(m.colorBits&7) | uint64(lines[i][0][c]>>((8-m.colorBits)&7))
		}
		w.put(ends, 2*uint(len(lines))*m.colorBits)
	}
	for i := range lines {
		for end := range m.pBits {
			w.put(uint64(lines[i][end][0]>>(7-m.colorBits)&1), 1)
		}
	}
	for _, anchor := range partition.descending[:m.lines] {
		indices = without(indices, (anchor+1)*m.indexBits-1)
	}
	w.put(indices, 0)
	w.store(dst)
}

// packApart writes a block whose alpha has its own indices.
func (b *Block) packApart(dst *[BlockBytes]byte) {
	m, low, high := &modes[b.Mode], b.Ends[0][0], b.Ends[0][1]
	indices, alphaIndices := b.Indices, b.AlphaIndices
	if indices>>(m.indexBits-1)&1 != 0 {
		low, high, indices = Color{high[0], high[1], high[2], low[3]}, Color{low[0], low[1], low[2], high[3]}, indices^whole.masks[m.indexBits][0]
	}
	if alphaIndices>>(m.alphaIndexBits-1)&1 != 0 {
		low[3], high[3], alphaIndices = high[3], low[3], alphaIndices^whole.masks[m.alphaIndexBits][0]
	}
	// Mode 4's eighth bit stays 0, which gives alpha the wider indices.
	w := writer{lo: (1 | uint64(b.Rotation)<<1) << b.Mode, used: 8}
	for c, width := range [4]uint{m.colorBits, m.colorBits, m.colorBits, m.alphaBits} {
		w.put(uint64(low[c]>>(8-width))|uint64(high[c]>>(8-width))<<width, 2*width)
	}
	w.put(without(indices, m.indexBits-1), 16*m.indexBits-1)
	w.put(without(alphaIndices, m.alphaIndexBits-1), 0)
	w.store(dst)
}

// without takes out a bit that is 0, and closes the gap.
func without(bits uint64, at uint) uint64 {
	below := bits & (1<<(at&63) - 1)
	return below | (bits-below)>>1
}

// writer fills 128 bits from the lowest.
type writer struct {
	lo, hi uint64
	used   uint
}

func (w *writer) put(value uint64, width uint) {
	if w.used < 64 {
		w.lo, w.hi = w.lo|value<<w.used, value>>((64-w.used)&63)
	} else {
		w.hi |= value << (w.used & 63)
	}
	w.used += width
}

func (w *writer) store(dst *[BlockBytes]byte) {
	binary.LittleEndian.PutUint64(dst[:], w.lo)
	binary.LittleEndian.PutUint64(dst[8:], w.hi)
}
