package meshopt

import "encoding/binary"

// decodeSequence decodes indices, each of which is a difference from one of two running values.
func decodeSequence(dst, stream []byte, size int) error {
	const tail = 4
	var last [2]uint32
	at, end := 0, len(stream)-tail
	for out := 0; out < len(dst); out += size {
		if at >= end {
			return errShort
		}
		var code uint32
		code, at = varint(stream, at)
		index := last[code&1] + unzigzag(code>>1)
		last[code&1] = index
		if size == 2 {
			binary.LittleEndian.PutUint16(dst[out:out+2:out+2], uint16(index))
		} else {
			binary.LittleEndian.PutUint32(dst[out:out+4:out+4], index)
		}
	}
	return checkEnd(at, end)
}

// varint reads an unsigned LEB128 number, and returns the offset after it. There must be five bytes to read.
func varint(stream []byte, at int) (value uint32, next int) {
	for shift := 0; ; shift += 7 {
		b := stream[at]
		at++
		if value |= uint32(b&0x7f) << (shift & 31); b < 0x80 || shift == 28 {
			return value, at
		}
	}
}

func checkEnd(at, end int) error {
	switch {
	case at > end:
		return errShort
	case at < end:
		return errLong
	}
	return nil
}
