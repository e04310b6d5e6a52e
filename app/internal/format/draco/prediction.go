package draco

import (
	"errors"
	"fmt"
)

// scheme is how a value is predicted from those before it.
type scheme int8

const (
	noPrediction       scheme = -2
	difference         scheme = 0
	parallelogram      scheme = 1
	multiParallelogram scheme = 4 // the constrained kind
	texCoords          scheme = 5 // the portable kind
	geometricNormal    scheme = 6
)

// The transforms, which say how a correction applies to a prediction.
const (
	wrapTransform       = 1
	octahedronTransform = 3 // the canonicalised kind
)

// readIntegers reads an attribute's corrections, and turns each into its value in place.
func (d *decoder) readIntegers(a *attribute) (err error) {
	components, wanted := a.Components, byte(wrapTransform)
	if a.coding == octahedral {
		components, wanted = 2, octahedronTransform
	}
	s := scheme(d.byte())
	if s != noPrediction {
		if transform := d.byte(); transform != wanted {
			return fmt.Errorf("prediction transform %d is not supported in coding %d", int8(transform), a.coding)
		}
	}
	if compressed := d.byte() != 0; compressed {
		a.integers, err = d.symbols(a.count, components)
	} else {
		a.integers, err = d.plainSymbols(a.count, components)
	}
	if err != nil {
		return err
	}
	if s == noPrediction || a.coding != octahedral {
		for i, code := range a.integers {
			a.integers[i] = int32(uint32(code)>>1) ^ -(code & 1)
		}
	}

	onSurface := a.order != nil
	switch {
	case s == noPrediction:
		return nil
	case a.coding == octahedral:
		if s == difference || s == geometricNormal && onSurface {
			return d.predictNormals(a, s)
		}
	case s == difference:
		w := d.wrap()
		for i := range a.count {
			w.correctFromLast(a, i)
		}
		return nil
	case s == parallelogram && onSurface:
		predictParallelograms(a, d.wrap())
		return nil
	case s == multiParallelogram && onSurface:
		return d.predictMultiParallelograms(a)
	case s == texCoords && onSurface && components == 2:
		return d.predictTexCoords(a)
	}
	return fmt.Errorf("prediction scheme %d is not supported for it", s)
}

// wrap is the range of an attribute's integers. A correction may go round it the shorter way.
type wrap struct{ least, most int32 }

func (r *reader) wrap() wrap {
	w := wrap{r.int32(), r.int32()}
	if w.least > w.most {
		r.fail(fmt.Errorf("its range of %d to %d is empty", w.least, w.most))
	}
	return w
}

func (w wrap) correct(predicted, correction int32) int32 {
	x := min(max(predicted, w.least), w.most) + correction
	if x > w.most {
		return x - (w.most - w.least + 1)
	}
	if x < w.least {
		return x + (w.most - w.least + 1)
	}
	return x
}

// correctFromLast predicts a value to be the one before it, or zero. Every scheme falls back on this.
func (w wrap) correctFromLast(a *attribute, value int) {
	values, n := a.integers, a.Components
	for i := value * n; i < (value+1)*n; i++ {
		var last int32
		if value > 0 {
			last = values[i-n]
		}
		values[i] = w.correct(last, values[i])
	}
}

// vector is a quantised position, or a product of some.
type vector struct{ x, y, z int64 }

func (a vector) plus(b vector) vector  { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) minus(b vector) vector { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) dot(b vector) int64    { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

var errNoPositions = errors.New("it is predicted from quantised positions, but none come before it")

// position returns that of a corner, in an attribute of positions.
func (a *attribute) position(c corner) vector {
	p := (*[3]int32)(a.integers[3*int(a.order.value(c)):])
	return vector{int64(p[0]), int64(p[1]), int64(p[2])}
}
