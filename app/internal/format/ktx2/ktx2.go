// Package ktx2 reads the KTX 2.0 files that glTF's KHR_texture_basisu allows: one flat image and its mip
// levels, as ETC1S or as UASTC, which Zstandard may compress further.
package ktx2

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/app/internal/format/etc1s"
)

// UnsupportedError names the kind of a file that may be sound, but is not read.
type UnsupportedError string

func (e UnsupportedError) Error() string { return string(e) }

const identifier = "\xabKTX 20\xbb\r\n\x1a\n"

// Is reports whether data begins as a KTX2 file does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(identifier)) }

// File is a file's outline. It refers to the data, and is for one goroutine.
type File struct {
	Size image.Point
	// SRGB says that the colours are sRGB-encoded, and Alpha that they may be less than opaque.
	SRGB, Alpha bool

	levels [][]byte
	scheme uint32
	// greenInAlpha says that there are two channels, of which the second is stored as alpha.
	greenInAlpha bool

	// Of ETC1S.
	streams etc1s.Streams
	slices  []slices
	book    *etc1s.Codebook // nil until a level is decoded
}

type header struct {
	Identifier                         [len(identifier)]byte
	Format, TypeSize                   uint32
	Width, Height, Depth               uint32
	Layers, Faces, Levels, Scheme      uint32
	DescriptorOffset, DescriptorLength uint32
	KeysOffset, KeysLength             uint32
	GlobalOffset, GlobalLength         uint64
}

type levelEntry struct{ Offset, Length, UncompressedLength uint64 }

// The supercompression schemes.
const (
	uncompressed = iota
	basisLZ
	zstandard
)

// Parse reads all but the images. It allocates next to nothing.
func Parse(data []byte) (*File, error) {
	var h header
	if !Is(data) {
		return nil, errors.New("not a KTX2 file")
	}
	used, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil {
		return nil, errors.New("the file ends within its header")
	}
	if err := h.check(); err != nil {
		return nil, err
	}
	f := &File{Size: image.Pt(int(h.Width), int(h.Height)), scheme: h.Scheme}
	entries := make([]levelEntry, max(h.Levels, 1))
	if _, err := binary.Decode(data[used:], binary.LittleEndian, entries); err != nil {
		return nil, errors.New("the file ends within its list of levels")
	}
	for i, entry := range entries {
		level, err := part(data, entry.Offset, entry.Length, fmt.Sprint("level ", i))
		if err != nil {
			return nil, err
		}
		f.levels = append(f.levels, level)
	}
	descriptor, err := part(data, uint64(h.DescriptorOffset), uint64(h.DescriptorLength), "the format descriptor")
	if err != nil {
		return nil, err
	}
	if err := f.readDescriptor(descriptor); err != nil || f.scheme != basisLZ {
		return f, err
	}
	global, err := part(data, h.GlobalOffset, h.GlobalLength, "the codebook")
	if err != nil {
		return nil, err
	}
	return f, f.readGlobal(global)
}

func (h *header) check() error {
	switch {
	case h.Width == 0:
		return errors.New("the image has no pixels")
	case max(h.Width, h.Height) > limits.ImageSide:
		return fmt.Errorf("the image is %dx%d, past the limit of %d pixels a side", h.Width, h.Height, limits.ImageSide)
	case h.Faces != 1 && h.Faces != 6:
		return fmt.Errorf("it has %d faces, not 1 or 6", h.Faces)
	case h.Height == 0 || h.Depth > 0 || h.Layers > 1 || h.Faces > 1:
		return UnsupportedError("a KTX2 line, volume, array or cube")
	case h.Format != 0:
		return notBasis
	case h.Scheme > zstandard:
		return UnsupportedError("KTX2 that is compressed with neither BasisLZ nor Zstandard")
	case h.Levels > uint32(mipmap.Count(image.Pt(int(h.Width), int(h.Height)))):
		return fmt.Errorf("an image of %dx%d cannot have %d levels", h.Width, h.Height, h.Levels)
	}
	return nil
}

const notBasis = UnsupportedError("KTX2 that is neither ETC1S nor UASTC")

func part(data []byte, offset, length uint64, what string) ([]byte, error) {
	if offset > uint64(len(data)) || length > uint64(len(data))-offset {
		return nil, fmt.Errorf("%s is cut short", what)
	}
	return data[offset:][:length], nil
}

// Levels returns how many mip levels the file has, which may be fewer than its size allows.
func (f *File) Levels() int { return len(f.levels) }
