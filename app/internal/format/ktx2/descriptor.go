package ktx2

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/app/internal/format/etc1s"
)

// readDescriptor reads the Khronos Data Format Descriptor, which says what the blocks are.
func (f *File) readDescriptor(data []byte) error {
	const (
		model, transfer, firstSample, sampleBytes, channel = 12, 14, 28, 16, 3 // offsets
		modelETC1S, modelUASTC, transferSRGB               = 163, 166, 2
		uastcRGBA, uastcRRRG, etc1sGGG, etc1sAAA           = 3, 5, 4, 15 // channels
	)
	if len(data) < firstSample+sampleBytes {
		return errors.New("the format descriptor is cut short")
	}
	f.SRGB = data[transfer] == transferSRGB
	switch {
	case data[model] != modelETC1S && data[model] != modelUASTC:
		return notBasis
	case (data[model] == modelETC1S) != (f.scheme == basisLZ):
		return errors.New("ETC1S needs BasisLZ compression, and nothing else can have it")
	case data[model] == modelUASTC:
		id := data[firstSample+channel] & 15
		f.Alpha, f.greenInAlpha = id == uastcRGBA, id == uastcRRRG
	case len(data) >= firstSample+2*sampleBytes:
		id := data[firstSample+sampleBytes+channel] & 15
		f.Alpha, f.greenInAlpha = id == etc1sAAA, id == etc1sGGG
	}
	return nil
}

// slices is the two parts of a level of ETC1S.
type slices struct{ color, alpha []byte }

// readGlobal reads BasisLZ's global data.
func (f *File) readGlobal(data []byte) error {
	var h struct {
		EndpointCount, SelectorCount uint16
		Lengths                      [3]uint32
		_                            uint32
	}
	images := make([]struct{ Flags, ColorOffset, ColorLength, AlphaOffset, AlphaLength uint32 }, len(f.levels))
	used, err := binary.Decode(data, binary.LittleEndian, &h)
	if err == nil {
		data = data[used:]
		used, err = binary.Decode(data, binary.LittleEndian, images)
	}
	if err != nil {
		return errors.New("the codebook is cut short")
	}
	f.streams = etc1s.Streams{EndpointCount: h.EndpointCount, SelectorCount: h.SelectorCount}
	for i, stream := range []*[]byte{&f.streams.Endpoints, &f.streams.Selectors, &f.streams.Tables} {
		if *stream, err = part(data, uint64(used), uint64(h.Lengths[i]), "the codebook"); err != nil {
			return err
		}
		used += len(*stream)
	}
	f.slices = make([]slices, len(images))
	for i, m := range images {
		const predicted = 2
		if m.Flags&predicted != 0 {
			return UnsupportedError("a frame of a KTX2 video")
		}
		what, to := fmt.Sprint("level ", i), &f.slices[i]
		if to.color, err = part(f.levels[i], uint64(m.ColorOffset), uint64(m.ColorLength), what); err != nil {
			return err
		}
		if to.alpha, err = part(f.levels[i], uint64(m.AlphaOffset), uint64(m.AlphaLength), what); err != nil {
			return err
		}
		f.Alpha = f.Alpha || (len(to.alpha) > 0 && !f.greenInAlpha)
	}
	return nil
}
