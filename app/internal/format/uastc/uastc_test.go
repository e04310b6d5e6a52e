package uastc

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Package ktx2 compares every mode and pattern with the maker's transcoder.

func TestInvalidBlocksAreMagenta(t *testing.T) {
	for name, start := range map[string][]byte{"the reserved mode": {0x45}, "mode 3 with pattern 11": {0x03, 0, 11 << 4}} {
		m, err := New(append(start, make([]byte, blockBytes-len(start))...), image.Pt(4, 4))
		require.NoError(t, err)
		assert.Equal(t, bytes.Repeat(magenta[:], 16), m.Pixels().Pix, name)
	}
}

func FuzzImage(f *testing.F) {
	for i := range modes {
		f.Add(append([]byte{byte(modes[i].code)}, bytes.Repeat([]byte{0x21}, 2*blockBytes-1)...), uint8(7), uint8(3))
	}
	f.Fuzz(func(t *testing.T, blocks []byte, width, height uint8) {
		size := image.Pt(int(width), int(height))
		if m, err := New(blocks, size); err == nil {
			require.Equal(t, size, m.Pixels().Rect.Size())
			require.Len(t, m.BC7(), len(blocks))
		}
	})
}

// Random blocks are the worst case, as no mode can be foreseen.
func BenchmarkRandomBlocks(b *testing.B) {
	size := image.Pt(1024, 1024)
	blocks := make([]byte, Length(size))
	_, _ = rand.NewChaCha8([32]byte{}).Read(blocks)
	m, err := New(blocks, size)
	require.NoError(b, err)
	for name, convert := range map[string]func(){"BC7": func() { m.BC7() }, "RGBA": func() { m.Pixels() }} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				convert()
			}
		})
	}
}
