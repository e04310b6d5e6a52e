package graph

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// value is a WGSL expression of from 1 to 4 floats.
type value struct {
	code string
	size int
}

var types = [...]string{1: "f32", "vec2f", "vec3f", "vec4f"}

func literal(numbers []float32) value {
	return value{fmt.Sprintf("%s(%s)", types[len(numbers)], spelled(numbers, "f")), len(numbers)}
}

func spelled(numbers []float32, suffix string) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = strconv.FormatFloat(float64(number), 'g', -1, 32) + suffix
	}
	return strings.Join(words, ", ")
}

// fitted returns a value of some size. A number fills a vector.
func (v value) fitted(size int) (value, error) {
	switch {
	case v.size == size:
		return v, nil
	case v.size == 1:
		return value{fmt.Sprintf("%s(%s)", types[size], v.code), size}, nil
	case v.size > size:
		return v, fmt.Errorf("it is given %d numbers, and takes %d; pick those by ending the wire in .%s", v.size, size, "xyzw"[:size])
	}
	return v, fmt.Errorf("it is given %d numbers, and takes %d, or 1", v.size, size)
}

// swizzled picks some of a value's numbers, by the letters xyzw or rgba.
func (v value) swizzled(letters string) (value, error) {
	picked := make([]byte, len(letters))
	for i := range picked {
		index := strings.IndexByte("xyzwrgba", letters[i])
		if index < 0 || index%4 >= v.size {
			picked = nil
			break
		}
		picked[i] = "xyzw"[index%4]
	}
	if len(picked) < 1 || len(picked) > 4 {
		return v, fmt.Errorf("%.60q is not from 1 to 4 of the letters %s, or %s", letters, "xyzw"[:v.size], "rgba"[:v.size])
	}
	if v.size == 1 {
		return v.fitted(len(picked))
	}
	return value{v.code + "." + string(picked), len(picked)}, nil
}

var placeholder = regexp.MustCompile(`\$\w+`)

// filled puts inputs, and the type of the size that they share, into a port's code.
func filled(code string, inputs map[string]value, shared int) string {
	return placeholder.ReplaceAllStringFunc(code, func(name string) string {
		if name == "$T" {
			return types[shared]
		}
		return inputs[name[1:]].code
	})
}
