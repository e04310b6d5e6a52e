package draco

import "fmt"

// pointCloud reads all the connectivity that one has: the number of its points.
func (d *decoder) pointCloud() error {
	d.points = d.checkCount(d.fixed(4))
	return nil
}

// sequential reads triangles that keep their order, as do their points.
func (d *decoder) sequential() error {
	const differences, plain = 0, 1
	corners := 3 * d.count()
	d.points = d.count()
	method := d.byte()
	switch {
	case method > plain:
		return fmt.Errorf("index coding %d is unknown", method)
	case method == plain && corners > len(d.rest):
		return errShort
	}
	if err := d.reserve(corners, 4); err != nil {
		return err
	}
	d.indices = make([]uint32, corners)
	if method == differences {
		codes, err := d.symbols(corners, 1)
		if err != nil {
			return err
		}
		var index uint32
		for i, code := range codes {
			sign := -uint32(code & 1)
			index += uint32(code)>>1 ^ sign - sign
			d.indices[i] = index
		}
	} else {
		d.plainIndices()
	}
	for _, index := range d.indices {
		if index >= uint32(d.points) {
			return fmt.Errorf("index %d is past the %d points", index, d.points)
		}
	}
	return nil
}

func (d *decoder) plainIndices() {
	for i := range d.indices {
		switch {
		case d.points < 1<<8:
			d.indices[i] = d.fixed(1)
		case d.points < 1<<16:
			d.indices[i] = d.fixed(2)
		case d.points < 1<<21:
			d.indices[i] = d.varint()
		default:
			d.indices[i] = d.fixed(4)
		}
	}
}
