package draco

import "fmt"

// symbols decodes count groups of entropy-coded numbers, which are unsigned.
func (d *decoder) symbols(count, components int) ([]int32, error) {
	const tagged, raw = 0, 1
	if err := d.reserve(count, 4*components); err != nil || count == 0 {
		return nil, err
	}
	out := make([]int32, count*components)
	switch scheme := d.byte(); scheme {
	case tagged:
		return out, d.taggedSymbols(out, components)
	case raw:
		width := uint32(d.byte())
		if width < 1 || width > 18 {
			return nil, fmt.Errorf("symbols have %d bits, not 1 to 18", width)
		}
		return out, d.ransSymbols(out, min(max(3*width/2, 12), 20))
	default:
		return nil, fmt.Errorf("symbol coding %d is unknown", scheme)
	}
}

// taggedSymbols decodes numbers that are stored as plain bits. Only each group's width is entropy-coded.
func (d *decoder) taggedSymbols(out []int32, components int) error {
	widths := out[len(out)-len(out)/components:] // each is read before a value takes its place
	if err := d.ransSymbols(widths, 12); err != nil {
		return err
	}
	bits := bitReader{data: d.rest}
	for i, width := range widths {
		if width > 32 {
			return fmt.Errorf("a symbol has %d bits, more than 32", width)
		}
		for k := range components {
			out[i*components+k] = int32(bits.read(uint32(width)))
		}
	}
	d.bytes(bits.bytesRead())
	return d.err
}

// plainSymbols reads count groups of numbers that all have one size in bytes.
func (d *decoder) plainSymbols(count, components int) ([]int32, error) {
	size := int(d.byte())
	if size < 1 || size > 4 {
		return nil, fmt.Errorf("integers have %d bytes, not 1 to 4", size)
	}
	if count > len(d.rest)/size/components {
		return nil, errShort
	}
	if err := d.reserve(count, 4*components); err != nil {
		return nil, err
	}
	out := make([]int32, count*components)
	for i := range out {
		out[i] = int32(d.fixed(size))
	}
	return out, nil
}
