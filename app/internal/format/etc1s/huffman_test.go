package etc1s

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Package ktx2 has whole files, with which it compares, fuzzes and benchmarks this one.

func TestCodesAreCanonical(t *testing.T) {
	// The codes are 10, 0 and 110, and 111 is unused.
	table, err := newHuffman([]uint8{2, 1, 0, 3})
	require.NoError(t, err)
	r := reader{data: []byte{0b11_011_0_01, 0b1}}
	assert.Equal(t, []int{0, 1, 3}, []int{r.symbol(table), r.symbol(table), r.symbol(table)})
	require.NoError(t, r.err())
	r.symbol(table)
	assert.ErrorContains(t, r.err(), "not in its Huffman table")
	r.bits(11)
	assert.ErrorContains(t, r.err(), "ends early")

	_, err = newHuffman([]uint8{1, 2, 1})
	assert.ErrorContains(t, err, "too many short codes")
}
