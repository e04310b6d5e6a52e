package ktx2

import (
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/app/internal/format/bc7"
	"github.com/sconce3d/sconce/app/internal/format/etc1s"
	"github.com/sconce3d/sconce/app/internal/format/uastc"
)

// Level is one mip level, which has been found sound.
type Level interface {
	Pixels() *image.NRGBA
	// BC7 returns rows of blocks.
	BC7() []byte
}

// Level decompresses a level, of which 0 is the largest.
func (f *File) Level(index int) (Level, error) {
	level, err := f.decode(index, mipmap.Size(f.Size, index))
	switch {
	case err != nil:
		return nil, fmt.Errorf("level %d: %w", index, err)
	case f.greenInAlpha:
		return twoChannels{level}, nil
	}
	return level, nil
}

func (f *File) decode(index int, size image.Point) (_ Level, err error) {
	blocks := f.levels[index]
	switch f.scheme {
	case basisLZ:
		if f.book == nil {
			if f.book, err = etc1s.NewCodebook(f.streams); err != nil {
				return nil, err
			}
		}
		return f.book.Decode(f.slices[index].color, f.slices[index].alpha, size)
	case zstandard:
		if blocks, err = inflate(blocks, uastc.Length(size)); err != nil {
			return nil, fmt.Errorf("its Zstandard data: %w", err)
		}
	}
	return uastc.New(blocks, size)
}

// The decoder writes only into the room that it is given, and keeps no window of its own.
var inflater = sync.OnceValues(func() (*zstd.Decoder, error) { return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true)) })

func inflate(data []byte, length int64) ([]byte, error) {
	// At best, four bytes stand for a block of 128 KiB.
	const bestRatio = 128 << 10 / 4
	if length > bestRatio*int64(len(data)) {
		return nil, errors.New("it is too short for the image")
	}
	decoder, err := inflater()
	if err != nil {
		return nil, err
	}
	// With a little room to spare, it copies in whole words.
	return decoder.DecodeAll(data, make([]byte, 0, length+16))
}

// twoChannels is red and green that are stored as grey and alpha. Blue is 1, which changes nothing that it multiplies.
type twoChannels struct{ stored Level }

func (l twoChannels) Pixels() *image.NRGBA {
	img := l.stored.Pixels()
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		p[1], p[2], p[3] = p[3], 255, 255
	}
	return img
}

func (l twoChannels) BC7() []byte { return bc7.Encode(l.Pixels()) }
