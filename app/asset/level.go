package asset

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/sconce3d/sconce/instancing"
)

// MaxLevels is the most [Node.Levels], not counting the node's own Parts.
const MaxLevels = instancing.MaxLevels - 1

// Level is a level of detail (LOD): a coarser way to draw a node. Each view picks a level for each of the node's
// copies.
type Level struct {
	// Below is the screen size under which this level replaces the earlier ones. Screen size is the longest side of the
	// bounding box of the node's own Parts, as a fraction of the image's height.
	Below float32
	// Parts are placed, skinned and morphed as the node's own are. With none, the node vanishes.
	Parts []Part
}

// AllParts yields the node's own parts as level 0, and then those of each of its Levels from 1.
func (n *Node) AllParts() iter.Seq2[int, Part] {
	return func(yield func(int, Part) bool) {
		for level := range 1 + len(n.Levels) {
			parts := n.Parts
			if level > 0 {
				parts = n.Levels[level-1].Parts
			}
			for _, part := range parts {
				if !yield(level, part) {
					return
				}
			}
		}
	}
}

// validateLevels needs valid parts.
func (n *Node) validateLevels() error {
	switch {
	case len(n.Levels) == 0:
		return nil
	case len(n.Levels) > MaxLevels:
		return fmt.Errorf("it has %d levels, and the limit is %d", len(n.Levels), MaxLevels)
	case len(n.Parts) == 0:
		return errors.New("it has levels, but no parts of its own to measure")
	}
	most := float32(math.MaxFloat32)
	for i, level := range n.Levels {
		if !(0 <= level.Below && level.Below <= most) {
			return fmt.Errorf("Levels[%d].Below is %v, but must be finite, not negative, and no more than the one before", i, level.Below)
		}
		most = level.Below
	}
	for _, part := range n.AllParts() {
		if n.Skins(part.Mesh) != n.Skins(n.Parts[0].Mesh) {
			return errors.New("it has levels, so its skin must place all of its parts or none")
		}
	}
	return nil
}
