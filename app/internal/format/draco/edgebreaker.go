package draco

import (
	"errors"
	"fmt"
)

// edgebreaker reads connectivity that has a symbol for each triangle.
func (d *decoder) edgebreaker() error {
	const standard, valence = 0, 2
	coding, vertices, faces, seamed := d.byte(), d.count(), d.count(), int(d.byte())
	symbols, merges := d.count(), d.count()
	switch {
	case coding != standard && coding != valence:
		return fmt.Errorf("coding %d of Edgebreaker is unknown", coding)
	case symbols > faces || faces > symbols+symbols/3 || merges > symbols || vertices > 3*faces:
		return fmt.Errorf("%d symbols with %d splits cannot make %d faces with %d vertices", symbols, merges, faces, vertices)
	}
	splits, err := d.topologySplits(symbols)
	if err != nil {
		return err
	}
	var source symbolSource
	if coding == standard {
		source.bits.data = d.block()
	}
	closed := d.flags()
	seams := make([]flags, seamed)
	for i := range seams {
		seams[i] = d.flags()
	}
	if coding == valence {
		if err := d.valenceContexts(&source, symbols); err != nil {
			return err
		}
	}

	const faceBytes, vertexBytes = 3*12 + 4, 12 + 4 + 4 + 5 // the builder's and the surface's
	if err := d.reserve(faces, faceBytes); err != nil {
		return err
	}
	if err := d.reserve(vertices+merges, vertexBytes); err != nil {
		return err
	}
	b := newBuilder(faces, vertices+merges, merges)
	if err := b.grow(&source, symbols, splits); err != nil {
		return err
	}
	if err := b.close(&closed); err != nil {
		return err
	}
	if d.surface, err = newSurface(b.opposite, b.leftmostCorners(seamed == 0), b.vertex); err != nil {
		return err
	}
	return d.cutSeams(seams)
}

// topologySplit is an edge that one triangle leaves open for a later S symbol, where a mesh has a handle or a hole.
type topologySplit struct {
	source, target int32 // faces, as they are decoded
	right          bool  // which of the source's edges
}

// topologySplits reads them in the encoder's order, which is backwards.
func (d *decoder) topologySplits(symbols int) ([]topologySplit, error) {
	count := d.count()
	if count > len(d.rest)/2 {
		return nil, errShort
	}
	if err := d.reserve(count, 12+32); err != nil { // with the builder's map
		return nil, err
	}
	splits, source := make([]topologySplit, count), symbols-1
	for i := range splits {
		source -= d.count()
		target := source + d.count()
		if source < 0 || target >= symbols {
			return nil, errors.New("a topology split names a face that does not exist")
		}
		splits[i] = topologySplit{source: int32(source), target: int32(target)}
	}
	edges := bitReader{data: d.bytes((count + 7) / 8)}
	for i := range splits {
		splits[i].right = edges.read(1) == 1
	}
	return splits, nil
}
