package instancing

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/gpu/camera"
)

// View is what a camera or a light can see.
type View struct {
	// Frustum bounds the view. A plane of (0, 0, 0, 1) lets everything through, as suits the
	// near plane of a shadow map whose depth is clamped.
	Frustum camera.Frustum
	// Layers is a bit mask. The view sees the instances whose Layers have a bit in common with it.
	Layers uint32
	// Gauge picks the levels of detail, with no hysteresis. Default: the finest.
	Gauge Gauge
}

// Cull returns the instances in a view, in the order of drawing: those whose mesh's box, transformed,
// is not wholly behind one of the planes. The mesh of a LOD is that of the level that the gauge picks.
// It is the simple reference for the GPU, which also keeps instances that miss by a rounding error.
func (s *Scene) Cull(view View) []InstanceID {
	var seen []InstanceID
	for _, b := range slices.SortedFunc(maps.Values(s.batches.byKey), compareBatches) {
		for _, m := range b.members {
			r := &s.records.rows[m.slot()]
			if r.layers&view.Layers != 0 && s.level(r, view.Gauge, NoLevel) == m.level() &&
				touches(&view.Frustum, &r.rows, &s.bounds.rows[b.key.mesh]) {
				seen = append(seen, InstanceID{s.instances.ref(m.slot())})
			}
		}
	}
	return seen
}

func touches(frustum *camera.Frustum, worldFromMesh *affine, bounds *box) bool {
	var corners [8]mgl64.Vec4
	for i := range corners {
		local := mgl64.Vec4{3: 1}
		for axis := range 3 {
			local[axis] = float64(bounds.centre[axis]) + float64(bounds.halfSize[axis])*float64(i>>axis&1*2-1)
		}
		corners[i] = mgl64.Vec4{dot(worldFromMesh[0], local), dot(worldFromMesh[1], local), dot(worldFromMesh[2], local), 1}
	}
	for _, plane := range frustum {
		farthest := math.Inf(-1)
		for _, corner := range corners {
			farthest = max(farthest, dot(plane, corner))
		}
		if farthest < 0 {
			return false
		}
	}
	return true
}

func dot(a mgl32.Vec4, b mgl64.Vec4) float64 {
	return b.Dot(mgl64.Vec4{float64(a[0]), float64(a[1]), float64(a[2]), float64(a[3])})
}
