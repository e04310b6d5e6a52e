package sh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// fileContents begins a file's body. Then come its fileGrids, ReflectionProbes, Probes and Sights,
// each as its fields in order, so a change to any of those types needs a new fileVersion.
type fileContents struct {
	Scene              [32]byte
	Grids, Reflections uint32
}

type fileGrid struct {
	Box
	Counts [3]int32
}

func (b *Baked) writeBody(w io.Writer) error {
	if err := b.writable(); err != nil {
		return err
	}
	grids := make([]fileGrid, len(b.Grids))
	for i, g := range b.Grids {
		grids[i] = fileGrid{g.Box, [3]int32{int32(g.Counts[0]), int32(g.Counts[1]), int32(g.Counts[2])}}
	}
	contents := fileContents{b.Scene, uint32(len(grids)), uint32(len(b.Reflections))}
	for _, part := range []any{contents, grids, b.Reflections, b.Probes, b.Sights} {
		if err := binary.Write(w, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return nil
}

func readBody(r io.Reader) (*Baked, error) {
	var contents fileContents
	if err := binary.Read(r, binary.LittleEndian, &contents); err != nil {
		return nil, err
	}
	grids, err := readList[fileGrid](r, "grids", int64(contents.Grids), MaxGrids)
	if err != nil {
		return nil, err
	}
	b := &Baked{Scene: contents.Scene}
	for _, g := range grids {
		b.Grids = append(b.Grids, Grid{g.Box, [3]int{int(g.Counts[0]), int(g.Counts[1]), int(g.Counts[2])}})
	}
	if b.Reflections, err = readList[ReflectionProbe](r, "reflection probes", int64(contents.Reflections), MaxReflections); err != nil {
		return nil, err
	}
	if err := b.storable(); err != nil {
		return nil, err
	}
	if b.Probes, err = readList[Probe](r, "probes", int64(b.stored()), MaxProbes); err != nil {
		return nil, err
	}
	if b.Sights, err = readList[Sight](r, "probes", int64(b.stored()), MaxProbes); err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(r, make([]byte, 1)); err != io.EOF {
		return nil, errors.New("it does not end with its last probe")
	}
	return b, b.writable()
}

func readList[T any](r io.Reader, what string, count, limit int64) ([]T, error) {
	if count > limit {
		return nil, fmt.Errorf("its %d %s are past the limit of %d", count, what, limit)
	}
	if count == 0 {
		return nil, nil
	}
	// The bytes come first, so that a short file with a large count costs little.
	var entry T
	data, err := io.ReadAll(io.LimitReader(r, count*int64(binary.Size(entry))))
	if err == nil && int64(len(data)) < count*int64(binary.Size(entry)) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, fmt.Errorf("its %s: %w", what, err)
	}
	list := make([]T, count)
	_, err = binary.Decode(data, binary.LittleEndian, list)
	return list, err
}

func (l Layout) stored() (probes int) {
	for _, g := range l.Grids {
		probes += g.Probes()
	}
	return probes
}

func (l Layout) storable() error {
	for i, g := range l.Grids {
		if err := g.Validate(); err != nil {
			return fmt.Errorf("grid %d: %w", i, err)
		}
	}
	for i, p := range l.Reflections {
		if err := p.Validate(); err != nil {
			return fmt.Errorf("reflection probe %d: %w", i, err)
		}
	}
	if len(l.Grids) > MaxGrids || l.stored() > MaxProbes || len(l.Reflections) > MaxReflections {
		return fmt.Errorf("%d grids, %d probes and %d reflection probes are past the limits of %d, %d and %d",
			len(l.Grids), l.stored(), len(l.Reflections), MaxGrids, MaxProbes, MaxReflections)
	}
	return nil
}

func (b *Baked) writable() error {
	if want := b.stored(); len(b.Probes) != want || len(b.Sights) != want {
		return fmt.Errorf("the grids need %d probes, and there are %d, with %d sights", want, len(b.Probes), len(b.Sights))
	}
	for i := range b.Probes {
		if !b.Probes[i].finite() {
			return fmt.Errorf("probe %d has a number that is not finite", i)
		}
	}
	return b.storable()
}

func (p *Probe) finite() bool {
	sum := float64(p.Sun) + float64(p.Weight)
	for _, v := range append(p.Irradiance[:], p.Offset) {
		sum += float64(v[0]) + float64(v[1]) + float64(v[2])
	}
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}
