package gltf

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// numbers is an optional vector or matrix. A plain slice would read null as 0, and null is how
// JavaScript writes NaN.
type numbers []float32

// UnmarshalJSON turns what is not a number into NaN, for fill to report with its place.
func (n *numbers) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	comma := []byte(",")
	list, _ := bytes.CutPrefix(text, []byte("["))
	list = bytes.TrimSpace(bytes.TrimSuffix(list, []byte("]")))
	*n = make(numbers, 0, bytes.Count(list, comma)+1)
	if len(list) == 0 {
		return nil
	}
	for item := range bytes.SplitSeq(list, comma) {
		x, err := strconv.ParseFloat(string(bytes.TrimSpace(item)), 32)
		if err != nil {
			x = math.NaN()
		}
		*n = append(*n, float32(x))
	}
	return nil
}

// fill copies a field, if it is present, over its default.
func fill(dst []float32, name string, field numbers) error {
	if field != nil && len(field) != len(dst) {
		return fmt.Errorf("%s must be a list of %d numbers, not of %d", name, len(dst), len(field))
	}
	for i, x := range field {
		if !finite(x) {
			return fmt.Errorf("%s[%d] is not a finite number", name, i)
		}
		dst[i] = x
	}
	return nil
}
