// Package etc1s decodes ETC1S, the small format of Basis Universal, from its BasisLZ streams (KTX File Format
// Specification, "BasisLZ/ETC1S Bitstream Specification").
//
// A block of 4x4 texels has an endpoint, which is four shades of one colour, and a selector, which picks a shade
// for each texel. A file lists all that it uses in a codebook. A slice names one of each for every block of
// an image, and alpha is the green of a second slice.
package etc1s

import (
	"errors"
	"fmt"
)

// Streams is the part of a file that all its images share.
type Streams struct {
	EndpointCount, SelectorCount uint16
	Endpoints, Selectors, Tables []byte
}

// Codebook is decoded [Streams].
type Codebook struct {
	endpoints []endpoint
	selectors []selector

	predictions, endpointSteps, selectorCodes, selectorRuns huffman
	historyLength                                           int
}

// endpoint is a colour of five bits a channel, and how far apart its shades are.
type endpoint struct {
	color     [3]uint8
	intensity uint8
}

// selector has two bits a texel, from the lowest, and a byte a row.
type selector [4]uint8

// NewCodebook decodes a codebook.
func NewCodebook(s Streams) (*Codebook, error) {
	if s.EndpointCount == 0 || s.SelectorCount == 0 {
		return nil, errors.New("the codebook is empty")
	}
	c := &Codebook{endpoints: make([]endpoint, s.EndpointCount), selectors: make([]selector, s.SelectorCount)}
	if err := c.readEndpoints(&reader{data: s.Endpoints}); err != nil {
		return nil, fmt.Errorf("endpoints: %w", err)
	}
	if err := c.readSelectors(&reader{data: s.Selectors}); err != nil {
		return nil, fmt.Errorf("selectors: %w", err)
	}
	if err := c.readTables(&reader{data: s.Tables}); err != nil {
		return nil, fmt.Errorf("tables: %w", err)
	}
	return c, nil
}

func (c *Codebook) readEndpoints(r *reader) error {
	var low, middle, high, intensities huffman
	if err := r.tables(&low, &middle, &high, &intensities); err != nil {
		return err
	}
	// Each value is a step from the last, whose size picks the table.
	next := func(last uint8) uint8 {
		steps := middle
		if last < 10 {
			steps = low
		} else if last > 21 {
			steps = high
		}
		return (last + uint8(r.symbol(steps))) & 31
	}
	grey, e := r.bits(1) == 1, endpoint{color: [3]uint8{16, 16, 16}}
	for i := range c.endpoints {
		e.intensity = (e.intensity + uint8(r.symbol(intensities))) & 7
		if red := next(e.color[0]); grey {
			e.color = [3]uint8{red, red, red}
		} else {
			e.color = [3]uint8{red, next(e.color[1]), next(e.color[2])}
		}
		c.endpoints[i] = e
	}
	return r.err()
}

func (c *Codebook) readSelectors(r *reader) error {
	if r.bits(2) != 0 {
		return errors.New("they are coded in a way that is reserved")
	}
	var changes huffman
	if raw := r.bits(1) == 1; !raw {
		if err := r.tables(&changes); err != nil {
			return err
		}
	}
	for i := range c.selectors {
		for row := range c.selectors[i] {
			if changes == nil || i == 0 {
				c.selectors[i][row] = uint8(r.bits(8))
			} else {
				c.selectors[i][row] = c.selectors[i-1][row] ^ uint8(r.symbol(changes))
			}
		}
	}
	return r.err()
}

func (c *Codebook) readTables(r *reader) error {
	if err := r.tables(&c.predictions, &c.endpointSteps, &c.selectorCodes, &c.selectorRuns); err != nil {
		return err
	}
	c.historyLength = r.bits(13)
	return r.err()
}
