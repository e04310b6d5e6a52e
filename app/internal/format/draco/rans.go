package draco

import (
	"errors"
	"fmt"
)

// rans is the state of an asymmetric numeral system (Duda, 2013). It takes its bytes from the end.
type rans struct {
	data  []byte
	state uint32
}

// rans reads a block whose state stays at or above a floor. Its last byte says how many hold the first state.
func (r *reader) rans(floor uint32) rans {
	data := r.block()
	if len(data) == 0 || int(data[len(data)-1]>>6) >= len(data) {
		r.fail(errors.New("an rANS block is too short for its state"))
		return rans{}
	}
	size := int(data[len(data)-1]>>6) + 1
	end := reader{rest: data[len(data)-size:]}
	state := end.fixed(size)&(1<<(8*size-2)-1) + floor
	if state >= floor<<8 {
		r.fail(errors.New("an rANS block starts in an impossible state"))
	}
	return rans{data[:len(data)-size], state}
}

// flags is a stream of bits that have one probability.
type flags struct {
	rans
	ones uint32 // in 256
}

const flagsFloor = 4096

func (r *reader) flags() flags {
	zeros := r.byte()
	return flags{r.rans(flagsFloor), uint32(-zeros)}
}

func (f *flags) next() bool {
	if last := len(f.data) - 1; f.state < flagsFloor && last >= 0 {
		f.state, f.data = f.state<<8|uint32(f.data[last]), f.data[:last]
	}
	slot, scaled := f.state&255, f.state>>8*f.ones
	if slot < f.ones {
		f.state = scaled + slot
		return true
	}
	f.state -= scaled + f.ones
	return false
}

// share is a symbol's range of the slots, whose number is its probability.
type share struct{ symbol, start, slots uint32 }

// shares reads the probabilities of the symbols that occur. They add up to total.
func (d *decoder) shares(total uint32) ([]share, error) {
	const zeroRun = 3
	symbols := d.count()
	most := min(symbols, len(d.rest))
	if err := d.reserve(most, 12); err != nil {
		return nil, err
	}
	shares, sum := make([]share, 0, most), uint32(0)
	for symbol := 0; symbol < symbols && sum <= total && d.err == nil; symbol++ {
		first := d.byte()
		if more := int(first & 3); more == zeroRun {
			symbol += int(first >> 2)
		} else if slots := uint32(first>>2) | d.fixed(more)<<6; slots > 0 {
			shares = append(shares, share{uint32(symbol), sum, slots})
			sum += slots
		}
	}
	if sum != total {
		return nil, fmt.Errorf("the symbols' probabilities do not add up to %d", total)
	}
	return shares, nil
}

// ransSymbols fills out from a table of probabilities that have so many bits, and the block after it.
func (d *decoder) ransSymbols(out []int32, precision uint32) error {
	total := uint32(1) << precision
	shares, err := d.shares(total)
	if err != nil {
		return err
	}
	floor := 4 * total
	stream := d.rans(floor)
	if err := d.reserve(int(total), 4); err != nil {
		return err
	}
	owners := make([]uint32, total)
	for i, s := range shares {
		for slot := range s.slots {
			owners[s.start+slot] = uint32(i)
		}
	}
	data, state := stream.data, stream.state
	for i := range out {
		for state < floor && len(data) > 0 {
			state, data = state<<8|uint32(data[len(data)-1]), data[:len(data)-1]
		}
		slot := state & (total - 1)
		s := &shares[owners[slot]]
		state = state>>(precision&31)*s.slots + slot - s.start
		out[i] = int32(s.symbol)
	}
	return nil
}
