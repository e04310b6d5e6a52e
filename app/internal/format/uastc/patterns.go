package uastc

import (
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/format/bc7"
)

// pattern divides a block's texels among its lines.
type pattern struct {
	lines [16]uint8
	// short is 1 for each line's first texel, whose weight has no top bit.
	short [16]uint8
	// partition divides them alike in BC7, or more finely. Sources has our line for each of its own.
	partition *bc7.Partition
	sources   [3]uint8
}

// newPattern takes a BC7 partition, as its number and its rows, and our line for each of its own.
func newPattern(number int, rows string, sources ...uint8) (p pattern) {
	var theirs [16]uint8
	for i, digit := range strings.ReplaceAll(rows, " ", "") {
		theirs[i] = uint8(digit - '0')
		if p.lines[i] = sources[theirs[i]]; !slices.Contains(p.lines[:i], p.lines[i]) {
			p.short[i] = 1
		}
	}
	copy(p.sources[:], sources)
	p.partition = bc7.NewPartition(number, theirs)
	return p
}

var oneLine = []pattern{newPattern(0, "0000 0000 0000 0000", 0)}

var oneLineAsTwo = []pattern{newPattern(0, "0011 0011 0011 0011", 0, 0)}

var twoLines = []pattern{
	newPattern(0, "0011 0011 0011 0011", 0, 1),
	newPattern(1, "0001 0001 0001 0001", 0, 1),
	newPattern(2, "0111 0111 0111 0111", 1, 0),
	newPattern(3, "0001 0011 0011 0111", 0, 1),
	newPattern(4, "0000 0001 0001 0011", 1, 0),
	newPattern(5, "0011 0111 0111 1111", 0, 1),
	newPattern(6, "0001 0011 0111 1111", 1, 0),
	newPattern(7, "0000 0001 0011 0111", 1, 0),
	newPattern(8, "0000 0000 0001 0011", 0, 1),
	newPattern(9, "0011 0111 1111 1111", 1, 0),
	newPattern(10, "0000 0001 0111 1111", 0, 1),
	newPattern(11, "0000 0000 0001 0111", 1, 0),
	newPattern(12, "0001 0111 1111 1111", 1, 0),
	newPattern(13, "0000 0000 1111 1111", 1, 0),
	newPattern(14, "0000 1111 1111 1111", 0, 1),
	newPattern(15, "0000 0000 0000 1111", 1, 0),
	newPattern(17, "0111 0001 0000 0000", 1, 0),
	newPattern(18, "0000 0000 1000 1110", 1, 0),
	newPattern(19, "0111 0011 0001 0000", 0, 1),
	newPattern(20, "0011 0001 0000 0000", 0, 1),
	newPattern(21, "0000 1000 1100 1110", 0, 1),
	newPattern(22, "0000 0000 1000 1100", 1, 0),
	newPattern(23, "0111 0011 0011 0001", 1, 0),
	newPattern(24, "0011 0001 0001 0000", 0, 1),
	newPattern(25, "0000 1000 1000 1100", 1, 0),
	newPattern(26, "0110 0110 0110 0110", 0, 1),
	newPattern(29, "0000 1111 1111 0000", 1, 0),
	newPattern(32, "0101 0101 0101 0101", 1, 0),
	newPattern(33, "0000 1111 0000 1111", 1, 0),
	newPattern(52, "0110 1100 1001 0011", 1, 0),
}

var threeLines = []pattern{
	newPattern(4, "0000 0000 1122 1122", 0, 1, 2),
	newPattern(8, "0000 0000 1111 2222", 1, 0, 2),
	newPattern(9, "0000 1111 1111 2222", 1, 0, 2),
	newPattern(10, "0000 1111 2222 2222", 1, 2, 0),
	newPattern(11, "0012 0012 0012 0012", 1, 2, 0),
	newPattern(12, "0112 0112 0112 0112", 0, 1, 2),
	newPattern(13, "0122 0122 0122 0122", 0, 2, 1),
	newPattern(20, "0111 0111 0222 0222", 2, 0, 1),
	newPattern(35, "0120 0120 0120 0120", 2, 0, 1),
	newPattern(36, "0000 1111 2222 0000", 1, 0, 2),
	newPattern(57, "0022 0011 0011 0022", 0, 1, 2),
}

var twoLinesAsThree = []pattern{
	newPattern(10, "0000 1111 2222 2222", 0, 1, 0),
	newPattern(11, "0012 0012 0012 0012", 0, 1, 0),
	newPattern(0, "0011 0011 0221 2222", 1, 0, 0),
	newPattern(2, "0000 2001 2211 2211", 0, 1, 0),
	newPattern(8, "0000 0000 1111 2222", 1, 0, 1),
	newPattern(13, "0122 0122 0122 0122", 0, 1, 0),
	newPattern(1, "0001 0011 2211 2221", 0, 1, 1),
	newPattern(33, "0222 0022 0012 0011", 0, 1, 1),
	newPattern(40, "0011 1122 2200 0011", 1, 0, 0),
	newPattern(20, "0111 0111 0222 0222", 0, 1, 0),
	newPattern(21, "0001 0001 2221 2221", 0, 0, 1),
	newPattern(58, "0022 1122 1122 0022", 1, 0, 0),
	newPattern(3, "0222 0022 0011 0111", 0, 0, 1),
	newPattern(32, "0000 0002 1122 1222", 0, 1, 1),
	newPattern(59, "0000 0000 0000 2112", 1, 1, 0),
	newPattern(34, "0011 0012 0022 0222", 1, 0, 0),
	newPattern(20, "0111 0111 0222 0222", 1, 1, 0),
	newPattern(14, "0011 0112 1122 1222", 0, 1, 0),
	newPattern(31, "0000 2000 2211 2221", 1, 0, 0),
}
