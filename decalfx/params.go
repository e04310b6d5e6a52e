package decalfx

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Param describes a member of an effect's struct Params.
type Param struct {
	Name string
	// Size is how many numbers it holds, from 1 to 4.
	Size int
	// Default, Range and Doc come from its comment. Range is what a slider spans, or zero.
	Default mgl32.Vec4
	Range   [2]float32
	Doc     string
}

// Params holds values for an effect's parameters, by name. The zero value leaves each at its default.
// It never changes, so goroutines may share it, and it can be compared with ==.
type Params struct {
	// Each entry is the name's length and the count of numbers, as words, then the name and the numbers.
	entries string
}

// With returns a copy of p with one parameter set. A single number fills a whole vector.
func (p Params) With(name string, values ...float32) Params {
	var entries []byte
	for other, numbers := range p.all() {
		if other != name {
			entries = append(appendHead(entries, other, len(numbers)/4), numbers...)
		}
	}
	entries = appendHead(entries, name, len(values))
	for _, v := range values {
		entries = binary.LittleEndian.AppendUint32(entries, math.Float32bits(v))
	}
	return Params{string(entries)}
}

// Value returns a parameter's value in p, or its default if p does not set it or sets it to something that does not
// fit.
func (p Params) Value(param Param) mgl32.Vec4 {
	for name, numbers := range p.all() {
		if name == param.Name {
			if value, ok := param.read(numbers); ok {
				return value
			}
		}
	}
	return param.Default
}

// Validate reports the first of the values that the effect has no parameter for, or that does not fit it.
func (e *Effect) Validate(values Params) error {
	for name, numbers := range values.all() {
		if err := e.checkValue(name, numbers); err != nil {
			return err
		}
	}
	return nil
}

func (e *Effect) checkValue(name, numbers string) error {
	var names []string
	for _, param := range e.params {
		if param.Name != name {
			names = append(names, param.Name)
			continue
		}
		if count := len(numbers) / 4; count != 1 && count != param.Size {
			return fmt.Errorf("parameter %q of %s takes %s, not %d", name, e.name, countOfNumbers(param.Size), count)
		}
		if _, ok := param.read(numbers); !ok {
			return fmt.Errorf("parameter %q of %s is not finite", name, e.name)
		}
		return nil
	}
	if names == nil {
		return fmt.Errorf("%s has no parameter %q, nor any other", e.name, name)
	}
	return fmt.Errorf("%s has no parameter %q; it has %s", e.name, name, strings.Join(names, ", "))
}

func countOfNumbers(size int) string {
	if size == 1 {
		return "1 number"
	}
	return fmt.Sprint(size, " numbers")
}

func (param Param) read(numbers string) (value mgl32.Vec4, ok bool) {
	count := len(numbers) / 4
	if count != 1 && count != param.Size {
		return value, false
	}
	for i := range param.Size {
		value[i] = math.Float32frombits(word(numbers[4*(i%count):]))
		if !(mgl32.Abs(value[i]) <= math.MaxFloat32) {
			return value, false
		}
	}
	return value, true
}

// all yields each name, and the bytes of its numbers.
func (p Params) all() iter.Seq2[string, string] {
	return func(yield func(name, numbers string) bool) {
		for rest := p.entries; rest != ""; {
			middle := 8 + word(rest)
			end := middle + 4*word(rest[4:])
			if !yield(rest[8:middle], rest[middle:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func appendHead(entries []byte, name string, count int) []byte {
	entries = binary.LittleEndian.AppendUint32(entries, uint32(len(name)))
	entries = binary.LittleEndian.AppendUint32(entries, uint32(count))
	return append(entries, name...)
}

func word(s string) uint32 { return binary.LittleEndian.Uint32([]byte(s[:4])) }
