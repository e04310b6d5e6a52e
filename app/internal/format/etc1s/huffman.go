package etc1s

import (
	"errors"
	"math/bits"
)

// huffman has an entry for every value of the longest code's bits: a symbol, above five bits of its length.
type huffman []uint32

const longestCode = 16

// newHuffman gives each symbol with a length its canonical code, as Deflate does.
func newHuffman(lengths []uint8) (huffman, error) {
	var counts, next [longestCode + 1]int
	for _, length := range lengths {
		counts[length]++
	}
	code, longest := 0, 0
	for length := 1; length <= longestCode; length++ {
		next[length] = 2 * code
		if code = 2*code + counts[length]; code > 1<<length {
			return nil, errors.New("a Huffman table has too many short codes")
		}
		if counts[length] > 0 {
			longest = length
		}
	}
	table := make(huffman, 1<<longest)
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		for i := int(bits.Reverse16(uint16(next[length])) >> (16 - length)); i < len(table); i += 1 << length {
			table[i] = uint32(symbol)<<5 | uint32(length)
		}
		next[length]++
	}
	return table, nil
}

// The code lengths are themselves coded. Symbols above the longest stand for runs.
var (
	lengthOrder = [...]int{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16}
	lengthRuns  = [...]struct {
		bits    uint
		least   int
		repeats bool // the last length, and not 0
	}{{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}}
)

// tables reads one into each place.
func (r *reader) tables(places ...*huffman) (err error) {
	for _, place := range places {
		if *place, err = r.table(); err != nil {
			return err
		}
	}
	return r.err()
}

func (r *reader) table() (huffman, error) {
	lengths := make([]uint8, r.bits(14))
	if len(lengths) == 0 {
		return newHuffman(nil)
	}
	count := r.bits(5)
	if count < 1 || count > len(lengthOrder) {
		return nil, errors.New("a Huffman table's header is damaged")
	}
	var own [len(lengthOrder)]uint8
	for _, symbol := range lengthOrder[:count] {
		own[symbol] = uint8(r.bits(3))
	}
	codes, err := newHuffman(own[:])
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(lengths); {
		symbol := r.symbol(codes)
		if symbol <= longestCode {
			lengths[i] = uint8(symbol)
			i++
			continue
		}
		run := lengthRuns[symbol-longestCode-1]
		end := i + run.least + r.bits(run.bits)
		if end > len(lengths) || (run.repeats && (i == 0 || lengths[i-1] == 0)) {
			return nil, errors.New("a run does not fit its Huffman table")
		}
		for ; run.repeats && i < end; i++ {
			lengths[i] = lengths[i-1]
		}
		i = end
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	return newHuffman(lengths)
}
