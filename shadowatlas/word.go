package shadowatlas

import "math/bits"

// Tile is a square region of one half of the atlas, in texels. The zero value means no tile.
type Tile struct {
	Half       Half
	X, Y, Size int
}

// Word says where a light's shadow is, in a form that is private to [Shader]. Zero means that it has none.
type Word uint32

// From its lowest bit, a word holds:
//
//	8  x / 64          1  the half
//	8  y / 64          6  the lens: 0 for a cube, else a spot's field of view
//	4  log2(size)      5  the strength

func pack(t Tile, lens uint8, strength float32) Word {
	steps := int(strength*strengths + 0.5)
	if t.Size == 0 || steps == 0 {
		return 0
	}
	return Word(t.X/cell|t.Y/cell<<8|bits.TrailingZeros(uint(t.Size))<<16|int(t.Half)<<20|int(lens)<<21) | Word(steps)<<27
}

// Tile returns the shadow's place.
func (w Word) Tile() Tile {
	if w == 0 {
		return Tile{}
	}
	return Tile{Half: Half(w >> 20 & 1), X: int(w&255) * cell, Y: int(w>>8&255) * cell, Size: 1 << (w >> 16 & 15)}
}

// Strength is 1 for a full shadow, and less for one that a full atlas is fading out.
func (w Word) Strength() float32 { return float32(w>>27) / strengths }
