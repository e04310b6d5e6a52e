package meshopt

import (
	"encoding/binary"
	"fmt"

	"github.com/sconce3d/sconce/gpu/yield"
)

const (
	maxStride  = 256
	maxBlock   = 256  // elements
	blockBytes = 8192 // at most
)

// The bits a value for each of the four codes in a group's header. In version 1 a plane's control bits choose the row.
var (
	version0Widths = [4]uint8{0, 2, 4, 8}
	version1Widths = [2][4]uint8{{0, 1, 2, 4}, {1, 2, 4, 8}}
)

// The control bits of the planes that have no groups.
const (
	zeroPlane    = 2
	literalPlane = 3
)

func decodeAttributes(dst, stream []byte, f Format, version1 bool) error {
	stride, channels := f.ByteStride, f.ByteStride/4
	tail, padded := stride, max(stride, 32)
	if version1 {
		tail, padded = stride+channels, max(stride+channels, groupReach)
	}
	end := len(stream) - padded
	if end < 0 {
		return errShort
	}
	var previous [maxStride / 4]uint32
	var modes [maxStride / 4]channelMode
	for c, baseline := 0, stream[len(stream)-tail:]; c < channels; c++ {
		previous[c] = binary.LittleEndian.Uint32(baseline[4*c:])
		if version1 {
			if modes[c] = channelMode(baseline[stride+c]); !modes[c].valid() {
				return fmt.Errorf("channel mode %#02x is unknown", modes[c])
			}
		}
	}

	var deltas channel
	columns := make([]column, channels)
	at, full := 0, min(blockBytes/stride&^(groupSize-1), maxBlock)
	for left := f.Count; left > 0; left -= full {
		yield.IfDue()
		count, controls := min(left, full), stream[at:]
		if version1 {
			at += channels
		}
		for c := range channels {
			for i := range deltas {
				if at > end {
					return errShort
				}
				if !version1 {
					at = deltas[i].readGroups(stream, at, count, &version0Widths)
					continue
				}
				switch control := controls[c] >> (2 * i) & 3; control {
				case zeroPlane:
					deltas[i] = plane{}
				case literalPlane:
					copy(deltas[i][:count], stream[at:])
					at += count
				default:
					at = deltas[i].readGroups(stream, at, count, &version1Widths[control])
				}
			}
			if at > end {
				return errShort
			}
			previous[c] = deltas.accumulate(&columns[c], uint(count), previous[c], modes[c])
		}
		f.Filter.apply(dst[(f.Count-left)*stride:][:count*stride], columns)
	}
	return checkEnd(at, end)
}
