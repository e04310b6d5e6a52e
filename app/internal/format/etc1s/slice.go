package etc1s

import (
	"errors"
	"image"

	"github.com/sconce3d/sconce/gpu/yield"
)

// block is an index into each of the codebook's lists.
type block struct{ endpoint, selector uint16 }

// Where a block's endpoint comes from.
const (
	fromLeft = iota
	fromAbove
	fromAboveLeft
	fromStep
)

// sliceReader is what carries over from block to block.
type sliceReader struct {
	reader
	*Codebook
	endpoint int

	// A prediction has two bits for each block of a square of four.
	squares                    []uint8
	prediction, predictionsDue int

	// history has selectors that were met lately. New ones go round its second half, and work forward with use.
	history            []uint16
	newest, repeatsDue int
}

func (c *Codebook) readSlice(data []byte, count image.Point) ([]block, error) {
	s := sliceReader{
		reader: reader{data: data}, Codebook: c,
		squares: make([]uint8, (count.X+1)/2), history: make([]uint16, c.historyLength), newest: c.historyLength / 2,
	}
	blocks := make([]block, count.X*count.Y)
	var above []block
	for y := range count.Y {
		yield.IfDue()
		row := blocks[y*count.X:][:count.X]
		sound := s.readRow(row, above, y%2)
		if err := s.err(); err != nil {
			return nil, err
		}
		if !sound {
			return nil, errors.New("a block refers to something that is not there")
		}
		above = row
	}
	return blocks, nil
}

func (s *sliceReader) readRow(row, above []block, half int) (sound bool) {
	for x := range row {
		if half == 0 && x%2 == 0 {
			s.squares[x/2] = s.readPrediction()
		}
		switch from := s.squares[x/2] >> ((4*half + 2*(x&1)) & 7) & 3; {
		case from == fromStep:
			if s.endpoint += s.symbol(s.endpointSteps); s.endpoint >= len(s.endpoints) {
				s.endpoint -= len(s.endpoints)
			}
		case from == fromLeft && x > 0:
		case from == fromAbove && above != nil:
			s.endpoint = int(above[x].endpoint)
		case from == fromAboveLeft && above != nil && x > 0:
			s.endpoint = int(above[x-1].endpoint)
		default:
			return false
		}
		selector := s.readSelector()
		if s.endpoint >= len(s.endpoints) || selector < 0 {
			return false
		}
		row[x] = block{uint16(s.endpoint), uint16(selector)}
	}
	return true
}

func (s *sliceReader) readPrediction() uint8 {
	const run, shortestRun = 256, 3
	if s.predictionsDue > 0 {
		s.predictionsDue--
	} else if symbol := s.symbol(s.predictions); symbol == run {
		s.predictionsDue = s.count(4) + shortestRun - 1
	} else {
		s.prediction = symbol
	}
	return uint8(s.prediction)
}

// readSelector returns -1 for one that is not there. The symbols are the selectors, the places in the history, and a run of its first.
func (s *sliceReader) readSelector() int {
	const longRun, shortestRun = 63, 3
	place := 0
	if s.repeatsDue > 0 {
		s.repeatsDue--
	} else if symbol := s.symbol(s.selectorCodes); symbol < len(s.selectors) {
		if len(s.history) > 0 {
			s.history[s.newest] = uint16(symbol)
			if s.newest++; s.newest == len(s.history) {
				s.newest /= 2
			}
		}
		return symbol
	} else if place = symbol - len(s.selectors); place == len(s.history) {
		length := s.symbol(s.selectorRuns)
		if length == longRun {
			length = s.count(7)
		}
		place, s.repeatsDue = 0, length+shortestRun-1
	}
	if place >= len(s.history) {
		return -1
	}
	selector := s.history[place]
	s.history[place], s.history[place/2] = s.history[place/2], selector
	return int(selector)
}
