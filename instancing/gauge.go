package instancing

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/gpu/camera"
)

// Hysteresis is how far an instance's screen size must pass a threshold before its level of detail changes, as a
// fraction of the smaller of the two. It applies only where the previous level is known.
const Hysteresis = 0.1

// NoLevel is the previous level of an instance that a view has not met before.
const NoLevel = -1

// Gauge measures the screen size of spheres, to select levels of detail. It uses distance and not depth, so rotating a
// camera changes no level. The zero value always selects the finest level.
type Gauge struct {
	// Position is where the distance is measured from.
	Position mgl32.Vec3
	// Scale is the size of a sphere one metre across and one metre away. More gives finer levels.
	Scale float32
	// Orthographic makes the size the same at any distance.
	Orthographic bool
}

// GaugeOf returns a gauge by which a sphere as tall as the camera's picture has a size of about 1.
func GaugeOf(view camera.View) Gauge {
	scale := mgl32.Abs(view.ClipFromView[5]) / 2
	if view.Orthographic() {
		return Gauge{Scale: scale, Orthographic: true}
	}
	return Gauge{Position: view.Position(), Scale: scale}
}

func (g Gauge) measure(worldFromMesh *affine, l *lodRecord) float64 {
	if g.Scale == 0 {
		return math.Inf(1)
	}
	var offset, squares mgl64.Vec3
	for i, row := range worldFromMesh {
		offset[i] = dot(row, mgl64.Vec4{float64(l.centre[0]), float64(l.centre[1]), float64(l.centre[2]), 1}) - float64(g.Position[i])
		for axis := range squares {
			squares[axis] += float64(row[axis]) * float64(row[axis])
		}
	}
	size := 2 * float64(l.radius) * math.Sqrt(max(squares[0], squares[1], squares[2])) * float64(g.Scale)
	if g.Orthographic {
		return size
	}
	return size / max(offset.Len(), 1e-18)
}

func (l *lodRecord) levelAt(size float64) (level int) {
	for level < MaxLevels && size < float64(l.minSizes[level]) {
		level++
	}
	return level
}

// Level returns the index of the level that a gauge picks for an instance: the number of its levels
// if it has vanished, and 0 if it has no LOD. Previous is the last answer, or [NoLevel] for no
// hysteresis. It is the reference for the GPU, and serves instances that the host draws directly.
func (s *Scene) Level(h InstanceID, gauge Gauge, previous int) (int, error) {
	if s.instances.find(h.ref) == nil {
		return 0, ErrStaleHandle
	}
	return s.level(&s.records.rows[h.index], gauge, previous), nil
}

func (s *Scene) level(r *record, gauge Gauge, previous int) int {
	if r.lod() == 0 {
		return 0
	}
	l := &s.lodRecords.rows[r.lod()]
	size := gauge.measure(&r.rows, l)
	if previous < 0 {
		return l.levelAt(size)
	}
	return min(max(previous, l.levelAt(size*(1+Hysteresis))), l.levelAt(size/(1+Hysteresis)))
}
