package clustergpu_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu/camera"
)

// convex is a shape, known by its farthest point along any unit direction.
type convex func(direction mgl64.Vec3) mgl64.Vec3

func (s solid) farthest(direction mgl64.Vec3) mgl64.Vec3 {
	centre := widen(s.centre)
	if s.kind >= cluster.ReflectionProbe {
		for i := range 3 {
			axis := widen(s.axes.Col(i))
			centre = centre.Add(axis.Mul(math.Copysign(1, axis.Dot(direction))))
		}
		return centre
	}
	axis, best := widen(s.direction), direction
	if sin, cos := math.Sincos(float64(s.angle)); s.kind == cluster.SpotLight && axis.Dot(direction) < cos {
		best = axis.Mul(cos).Add(axis.Cross(direction).Cross(axis).Normalize().Mul(sin))
	}
	if best.Dot(direction) < 0 {
		return centre
	}
	return centre.Add(best.Mul(float64(s.radius)))
}

func hull(points []mgl64.Vec3) convex {
	return func(direction mgl64.Vec3) mgl64.Vec3 {
		best := points[0]
		for _, point := range points {
			if point.Dot(direction) > best.Dot(direction) {
				best = point
			}
		}
		return best
	}
}

// overlap runs Gilbert's algorithm (1966), which walks towards the nearest point of a minus b.
// Shapes that barely graze are neither touching nor apart.
func overlap(a, b convex) (touching, apart bool) {
	difference := func(direction mgl64.Vec3) mgl64.Vec3 { return a(direction).Sub(b(direction.Mul(-1))) }
	nearest := difference(mgl64.Vec3{0, 0, 1})
	for range 300 {
		if nearest.Len() < 1e-6 {
			return true, false
		}
		next := difference(nearest.Normalize().Mul(-1))
		if next.Dot(nearest) > 0 {
			return false, true
		}
		step := next.Sub(nearest)
		nearest = nearest.Add(step.Mul(min(1, -nearest.Dot(step)/step.Dot(step))))
	}
	return false, false
}

// everyCell returns a query in the middle of each cell between the first slice and the last, and its volume.
func everyCell(t *testing.T, view *clustergpu.View, s shot, tile int) (queries []query, volumes []convex) {
	near, far := s.Range()
	sweep := make([]query, 4096)
	for i := range sweep {
		sweep[i].ViewDistance = near + (far-near)*float32(i)/float32(len(sweep)-1)
	}
	var starts []float32
	for _, cell := range ask(t, view, sweep) {
		if cell.Slice > 0 {
			starts = append(starts, cell.SliceStart)
		}
	}
	starts = slices.Compact(starts)
	require.Greater(t, len(starts), 60)
	for slice := range len(starts) - 1 {
		for y := 0; y < s.height; y += tile {
			for x := 0; x < s.width; x += tile {
				var corners []mgl64.Vec3
				for i := range 8 {
					across, down := float32(x+tile*(i&1))/float32(s.width), float32(y+tile*(i>>1&1))/float32(s.height)
					corners = append(corners, widen(s.at(2*across-1, 1-2*down, starts[slice+i>>2])))
				}
				middle := mgl32.Vec2{float32(x + tile/2), float32(y + tile/2)}
				queries = append(queries, query{Pixel: middle, ViewDistance: (starts[slice] + starts[slice+1]) / 2})
				volumes = append(volumes, hull(corners))
			}
		}
	}
	return queries, volumes
}

func TestCellsHoldWhatTouchesThemAndLittleElse(t *testing.T) {
	c := newClusterer(t, cluster.Config{})
	view := newView(t, c)
	for kind, most := range map[cluster.Kind]float64{cluster.PointLight: 0.005, cluster.SpotLight: 0.03, cluster.ProbeGrid: 0.04} {
		held, needless := 0, 0
		for seed, lens := range []lens{perspective(60, 0.5, 30), orthographic(8, -5, 30)} {
			r := seeded(seed)
			s := shot{camera.View{ViewFromWorld: r.rotation(), ClipFromView: lens(1.6, camera.Reversed)}, 256, 160}
			solids := r.scatter(s, 40, -2, 32, 0.5, 6)
			for i, old := range solids {
				solids[i] = r.solid(kind, old.centre, old.radius)
				if kind == cluster.SpotLight {
					solids[i].angle = r.between(0.1, math.Pi/2)
				}
			}
			replace(t, c, solids.elements()...)
			fill(t, view, s)

			queries, volumes := everyCell(t, view, s, 16)
			for i := range queries {
				queries[i].Kind = uint32(kind)
			}
			for i, cell := range ask(t, view, queries) {
				for index := range solids {
					touching, apart := overlap(solids[index].farthest, volumes[i])
					listed := slices.Contains(cell.indices, uint32(index))
					if touching && !listed {
						t.Fatalf("the cell %+v lacks element %d: %+v", cell.answer, index, solids[index])
					}
					if listed && apart {
						needless++
					}
				}
				held += len(cell.indices)
			}
		}
		share := float64(needless) / float64(held)
		t.Logf("%v: %d of %d entries are needless (%.1f%%)", kind, needless, held, 100*share)
		require.Less(t, share, most, kind.String())
	}
}
