package draco

import "errors"

// symbol says which of a triangle's neighbours the encoder had met before it.
type symbol = int32

const (
	symbolC symbol = iota // none, and its tip was new
	symbolS               // none, and it split the rest in two
	symbolL               // the left
	symbolR               // the right
	symbolE               // both
)

const minValence, maxValence = 2, 7

// symbolSource gives symbols from a prefix code, or from a stack for each valence of the vertex that is next.
type symbolSource struct {
	bits     bitReader
	contexts *[maxValence - minValence + 1][]symbol
}

func (d *decoder) valenceContexts(s *symbolSource, symbols int) (err error) {
	s.contexts = new([maxValence - minValence + 1][]symbol)
	for i := range s.contexts {
		count := d.count()
		if symbols -= count; symbols < 0 {
			return errors.New("there are more symbols by valence than in all")
		}
		if s.contexts[i], err = d.symbols(count, 1); err != nil {
			return err
		}
	}
	return nil
}

// next returns none if there are no more. Before the first triangle, the valence is 0.
func (s *symbolSource) next(valence int32) symbol {
	if s.contexts == nil {
		if s.bits.at/8 >= uint64(len(s.bits.data)) {
			return none
		}
		code := symbol(s.bits.peek() & 7)
		s.bits.at += uint64(1 + 2*(code&1))
		return (1 + code>>1) & -(code & 1)
	}
	if valence == 0 {
		return symbolE
	}
	stack := &s.contexts[min(max(valence, minValence), maxValence)-minValence]
	if len(*stack) == 0 {
		return none
	}
	return pop(stack)
}
