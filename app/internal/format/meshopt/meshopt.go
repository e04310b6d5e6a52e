package meshopt

import (
	"errors"
	"fmt"
)

// Mode is a stream's codec, as glTF spells it.
type Mode string

const (
	attributes Mode = "ATTRIBUTES"
	triangles  Mode = "TRIANGLES"
	indices    Mode = "INDICES"
)

// Format describes a stream, which does not describe itself. Its fields are those of the extension's JSON.
type Format struct {
	Mode       Mode
	Filter     Filter // empty for none
	Count      int    // of elements
	ByteStride int    // the size of each
}

var (
	errShort = errors.New("the data ends too soon")
	errLong  = errors.New("there is data left after the last element")
)

// Check reports a format that is not allowed, or that has more elements than a stream of this length can hold.
func (f Format) Check(streamBytes int) error {
	var densest int // elements a byte
	switch f.Mode {
	case attributes:
		if f.ByteStride < 4 || f.ByteStride > maxStride || f.ByteStride%4 != 0 {
			return fmt.Errorf("byteStride is %d, not a multiple of 4 from 4 to %d", f.ByteStride, maxStride)
		}
		if err := f.Filter.check(f.ByteStride); err != nil {
			return err
		}
		densest = maxBlock
	case triangles, indices:
		switch {
		case f.ByteStride != 2 && f.ByteStride != 4:
			return fmt.Errorf("byteStride is %d, but an index has 2 or 4 bytes", f.ByteStride)
		case f.Filter != "" && f.Filter != none:
			return fmt.Errorf("indices cannot have the filter %.20q", f.Filter)
		case f.Mode == triangles && f.Count%3 != 0:
			return fmt.Errorf("count is %d, which is not a whole number of triangles", f.Count)
		}
		densest = 3
	default:
		return fmt.Errorf("mode %.20q is unknown", f.Mode)
	}
	if f.Count < 0 || f.Count/densest > streamBytes {
		return fmt.Errorf("%d bytes cannot hold %d elements", streamBytes, f.Count)
	}
	return nil
}

// Decode fills dst, which must have Count times ByteStride bytes.
func Decode(dst, stream []byte, f Format) error {
	if err := f.Check(len(stream)); err != nil {
		return err
	}
	if len(dst)/f.ByteStride != f.Count || len(dst)%f.ByteStride != 0 {
		return fmt.Errorf("%d elements of %d bytes are not %d bytes", f.Count, f.ByteStride, len(dst))
	}
	if len(stream) == 0 {
		return errShort
	}
	switch header, body := stream[0], stream[1:]; {
	case f.Mode == attributes && (header == 0xa0 || header == 0xa1):
		return decodeAttributes(dst, body, f, header == 0xa1)
	case f.Mode == triangles && header == 0xe1:
		return decodeTriangles(dst, body, f.ByteStride)
	case f.Mode == indices && header == 0xd1:
		return decodeSequence(dst, body, f.ByteStride)
	default:
		return fmt.Errorf("the data starts with %#02x, which is no known version of %s", header, f.Mode)
	}
}
