package asset

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// LUT is a look-up table from displayed colours to displayed colours, both sRGB-encoded and from 0 to 1.
// It has either table, or both, and must not change once it is in use.
type LUT struct {
	// Curves is the 1D table, in which each channel looks up its own column. It applies first.
	Curves LUTTable
	// Cube is the 3D table. Red changes fastest along its entries, and blue slowest.
	Cube LUTTable
}

// LUTTable is colours at evenly spaced inputs, between which it is interpolated. The zero value is no table.
type LUTTable struct {
	// Size is the number of entries along each axis.
	Size    int
	Entries []mgl32.Vec3
	// Min and Max are the inputs of the first and the last entry. Default, if both are zero: 0 and 1.
	Min, Max mgl32.Vec3
}

// Domain returns Min and Max, or their defaults.
func (t *LUTTable) Domain() (low, high mgl32.Vec3) {
	if t.Min == (mgl32.Vec3{}) && t.Max == (mgl32.Vec3{}) {
		return t.Min, mgl32.Vec3{1, 1, 1}
	}
	return t.Min, t.Max
}

// Validate reports a table whose size or domain is wrong. It does not look at the entries' values.
func (l *LUT) Validate() error {
	if l.Curves.Size == 0 && l.Cube.Size == 0 {
		return errors.New("it has no table")
	}
	if err := l.Curves.validate(limits.LUTCurveSize, l.Curves.Size); err != nil {
		return fmt.Errorf("the 1D table: %w", err)
	}
	if err := l.Cube.validate(limits.LUTCubeSize, l.Cube.Size*l.Cube.Size*l.Cube.Size); err != nil {
		return fmt.Errorf("the 3D table: %w", err)
	}
	return nil
}

func (t *LUTTable) validate(largest, entries int) error {
	if t.Size != 0 && (t.Size < 2 || t.Size > largest) {
		return fmt.Errorf("its size of %d is not from 2 to the limit of %d", t.Size, largest)
	}
	if len(t.Entries) != entries {
		return fmt.Errorf("it has %d entries, and its size of %d needs %d", len(t.Entries), t.Size, entries)
	}
	low, high := t.Domain()
	for _, width := range high.Sub(low) {
		if !(width > 0 && precise.Finite(width, 1/width)) {
			return fmt.Errorf("its domain from %v to %v is empty or not finite", low, high)
		}
	}
	return nil
}
