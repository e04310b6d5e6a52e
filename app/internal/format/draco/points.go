package draco

import (
	"encoding/binary"
	"fmt"
	"math"
)

// finish gives each point its value of an attribute, in the attribute's own type.
func (d *decoder) finish(a *attribute) error {
	if err := d.reserve(d.points, a.valueBytes()); err != nil {
		return err
	}
	result := a.Attribute
	result.Data = make([]byte, d.points*a.valueBytes())
	var err error
	switch a.coding {
	case verbatim:
		for point, size := 0, a.valueBytes(); point < d.points; point++ {
			copy(result.Data[point*size:][:size], a.Data[d.valueAt(a, point)*size:])
		}
	case integer:
		d.narrow(result.Data, a)
	case quantized:
		err = d.dequantize(result.Data, a)
	case octahedral:
		err = d.unitVectors(result.Data, a)
	}
	d.decoded = append(d.decoded, result)
	return err
}

// valueAt returns the number of a point's value.
func (d *decoder) valueAt(a *attribute, point int) int {
	if a.order == nil {
		return point
	}
	return int(a.order.value(d.surface.pointCorners[point]))
}

func (d *decoder) narrow(out []byte, a *attribute) {
	size, at := a.Type.Size(), 0
	for point := range d.points {
		for _, x := range a.integers[d.valueAt(a, point)*a.Components:][:a.Components] {
			switch size {
			case 1:
				out[at] = byte(x)
			case 2:
				binary.LittleEndian.PutUint16(out[at:], uint16(x))
			default:
				binary.LittleEndian.PutUint32(out[at:], uint32(x))
			}
			at += size
		}
	}
}

// dequantize reads the cube that an attribute's integers divide.
func (d *decoder) dequantize(out []byte, a *attribute) error {
	least := make([]float32, a.Components)
	for k := range least {
		least[k] = d.float32()
	}
	side, bits := d.float32(), d.byte()
	if bits < 1 || bits > 30 {
		return fmt.Errorf("it is quantised to %d bits, not 1 to 30", bits)
	}
	step, at := side/float32(int32(1)<<bits-1), 0
	for point := range d.points {
		for k, x := range a.integers[d.valueAt(a, point)*len(least):][:len(least)] {
			// The conversion forbids a fused multiply-add, so every machine gets the same bits.
			putFloat(out[at:], float32(float32(x)*step)+least[k])
			at += 4
		}
	}
	return nil
}

func (d *decoder) unitVectors(out []byte, a *attribute) error {
	o, err := newOctahedron(int(d.byte()))
	if err != nil {
		return err
	}
	for point := range d.points {
		value := a.integers[2*d.valueAt(a, point):]
		for k, x := range o.unitVector(value[0], value[1]) {
			putFloat(out[12*point+4*k:], x)
		}
	}
	return nil
}

func putFloat(out []byte, x float32) { binary.LittleEndian.PutUint32(out, math.Float32bits(x)) }
