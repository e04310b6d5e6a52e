package imagefile

import "bytes"

// jpegOutline is what a JPEG image's markers say, without any decoding.
type jpegOutline struct {
	frame []byte // the body of its first frame header
	scans int
	adobe bool // it has the segment that names the colours of four components
	// heightFollows says that the height comes after the first scan, as a scanner writes it.
	heightFollows bool
	ended         bool
}

// outlineJPEG walks the markers. Like the decoder, it passes over bytes that are none.
func outlineJPEG(data []byte) (o jpegOutline) {
	const restart, startOfImage, endOfImage, startOfScan, numberOfLines, adobe = 0xd0, 0xd8, 0xd9, 0xda, 0xdc, 0xee
	const frames, huffmanTables, arithmeticTables = 0xc0, 0xc4, 0xcc // the tables stand among the 16 kinds of frame
	for {
		_, data, _ = bytes.Cut(data, []byte{0xff})
		if o.ended = len(data) > 0 && data[0] == endOfImage; o.ended || len(data) < 3 {
			return o
		}
		marker, length := data[0], int(data[1])<<8|int(data[2])
		if marker == 0 || marker == 0xff || marker >= restart && marker <= startOfImage {
			continue // these have no length
		}
		end := min(1+length, len(data))
		switch body := data[min(3, end):end]; {
		case marker == startOfScan:
			o.scans++
		case marker == numberOfLines:
			o.heightFollows = true
		case marker == adobe:
			o.adobe = o.adobe || bytes.HasPrefix(body, []byte("Adobe"))
		case marker&0xf0 == frames && marker != huffmanTables && marker != arithmeticTables && o.frame == nil:
			o.frame = body
		}
		data = data[end:]
	}
}

// components returns their number, or 0 unless the image is whole and its frame header is well formed.
func (o jpegOutline) components() int {
	const fixed, each = 6, 3 // bytes of the header
	if !o.ended || o.scans == 0 || len(o.frame) < fixed {
		return 0
	}
	bits, count := o.frame[0], int(o.frame[fixed-1])
	if bits < 2 || bits > 16 || len(o.frame) != fixed+each*count {
		return 0
	}
	return count
}
