package shadowatlas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// turning is how a sun has moved since the last plan, and how far that can carry a shadow.
type turning struct {
	angle float32
	throw float32 // the longest way from a caster to its shadow
}

// chord returns the longest stretch of a line that lies in a box.
func chord(b *aabb.Box, direction mgl32.Vec3) float32 {
	longest := float32(math.Inf(1))
	for i, speed := range direction {
		if speed != 0 {
			longest = min(longest, (b.Max[i]-b.Min[i])/mgl32.Abs(speed))
		}
	}
	return longest
}

// hides reports whether turning a cascade by an angle would move no shadow by more than a texel. Nothing
// hides once the sun stands still, so that a picture does not depend on how it came there.
func (t turning) hides(angle float32, f *face, texels float32) bool {
	half := 1 / max(f.right.Len(), f.up.Len())
	// Even under a flat scene there may be ground that casts nothing.
	return t.angle > 0 && angle*max(t.throw, half/2) <= half/texels
}
