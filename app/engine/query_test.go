package engine

import (
	"image"
	"image/color"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
)

func TestQueriesAgreeWithBruteForceAsAWorldChanges(t *testing.T) {
	for seed := range uint64(3) {
		r, e := dice{rand.New(rand.NewPCG(seed, 0))}, quiet(60)
		tick, sources := ticker(t, e), []*asset.Model{cabinet(), namedFigure()}
		models := []*Model{e.Add(sources[0]), e.Add(sources[1])}
		random := func() (Still, *asset.Model) {
			i := r.IntN(2)
			s := Still{Model: models[i], Transform: r.transform(4), Layers: Layers(r.IntN(4))}
			if r.IntN(3) > 0 {
				s.Pose = randomPose(r.Rand)
			}
			for range r.IntN(2) * r.IntN(4) {
				s.Copies = append(s.Copies, r.transform(3))
			}
			return s, sources[i]
		}
		var stills, draws [][]facet
		var placed []*Placement
		for range 8 {
			tick(func(tick *Tick) {
				for range r.IntN(5) {
					s, source := random()
					placed = append(placed, e.Place(s))
					stills = append(stills, facetsOf(Hit{Placement: placed[len(placed)-1], Model: s.Model}, source, s, mgl32.Ident4()))
				}
				if i := r.IntN(len(placed) + 1); i < len(placed) {
					e.Remove(placed[i])
					stills[i] = nil
				}
				check := func() {
					if r.IntN(3) > 0 {
						checkQueries(t, tick, r, slices.Concat(slices.Concat(stills...), slices.Concat(draws...)))
					}
				}
				check()
				carrier, count := asset.At(r.vector(1).Elem()).Turned(r.Float32(), 0).Scaled(1, 1.3, 1), 1+r.IntN(10)
				tick.Draw(Draw{ID: 99, Transform: carrier})
				for i := range count {
					s, source := random()
					tick.Draw(Draw{ID: ID(1 + i), Parent: 99, Model: s.Model, Transform: s.Transform, Pose: s.Pose, Copies: s.Copies, Layers: s.Layers})
					if i == len(draws) {
						draws = append(draws, nil)
					}
					if draws[i] = facetsOf(Hit{Draw: ID(1 + i), Model: s.Model}, source, s, carrier.Matrix()); i == count/2 {
						check()
					}
				}
				draws = draws[:count]
			})
		}
	}
}

func checkQueries(t *testing.T, tick *Tick, r dice, all []facet) {
	for range 2 {
		layers, ignore := Layers(1+r.IntN(7)), ID(r.IntN(4))
		facets := slices.DeleteFunc(slices.Clone(all), func(f facet) bool { return f.layers&layers == 0 || ignore != 0 && f.Draw == ignore })
		for range 8 {
			origin := r.vector(6)
			checkRay(t, tick, Ray{origin, r.vector(3).Sub(origin), 12 * r.Float32() * float32(r.IntN(2)), layers, ignore, r.IntN(2) == 0}, facets)
		}
		checkOverlap(t, tick, Sphere{r.vector(4), 2 * r.Float32(), layers, ignore}, facets)
		origin := r.vector(6)
		checkSweep(t, tick, Ray{origin, r.vector(3).Sub(origin), 10, layers, ignore, false}, r.Float32()/2, facets)
	}
}

func checkRay(t *testing.T, tick *Tick, ray Ray, facets []facet) {
	origin, direction := precise.WidenVector(ray.Origin), precise.WidenVector(ray.Direction).Normalize()
	var want *facet
	least := math.Inf(1)
	if ray.Distance > 0 {
		least = float64(ray.Distance)
	}
	for i := range facets {
		f := &facets[i]
		if distance, inside := f.crossing(origin, direction); inside && distance > 0 && distance < least && (ray.BackFaces || f.twoSided || f.normal().Dot(direction) < 0) {
			want, least = f, distance
		}
	}
	hit, ok := tick.Raycast(ray)
	if require.Equal(t, want != nil, ok); ok {
		require.InDelta(t, least, hit.Distance, 1e-3)
		require.True(t, want.Hit == hit.what())
		require.InDelta(t, 0, hit.Point.Sub(ray.At(hit.Distance)).Len(), 1e-4)
		require.InDelta(t, 1, math.Abs(want.normal().Dot(precise.WidenVector(hit.Normal))), 1e-3)
		require.Negative(t, hit.Normal.Dot(ray.Direction))
	}
}

func checkOverlap(t *testing.T, tick *Tick, sphere Sphere, facets []facet) {
	want := map[Hit]float64{}
	for i := range facets {
		key, distance := facets[i].Hit, facets[i].distanceTo(precise.WidenVector(sphere.Centre))
		if key.Material = nil; distance < float64(sphere.Radius) && (want[key] == 0 || distance < want[key]) {
			want[key] = distance
		}
	}
	hits := tick.Overlap(sphere, nil)
	require.Len(t, hits, len(want))
	for i, distance := range slices.Sorted(maps.Values(want)) {
		hits[i].Material = nil
		require.InDeltaSlice(t, []float64{distance, distance}, []float64{float64(hits[i].Distance), want[hits[i].what()]}, 1e-4)
		require.InDelta(t, 0, hits[i].Point.Add(hits[i].Normal.Mul(hits[i].Distance)).Sub(sphere.Centre).Len(), 1e-4)
	}
}

// checkSweep finds each facet's first contact by steps as long as the gap that is left.
func checkSweep(t *testing.T, tick *Tick, ray Ray, radius float32, facets []facet) {
	origin, direction, least := precise.WidenVector(ray.Origin), precise.WidenVector(ray.Direction).Normalize(), float64(ray.Distance)
	for i := range facets {
		gap := func(at float64) float64 { return facets[i].distanceTo(origin.Add(direction.Mul(at))) - float64(radius) }
		for at, left := 0.0, gap(0); at < least; left = gap(at) {
			if left < 1e-7 && (at > 0 || gap(1e-6) < left) {
				least = at
			} else if left < 0 {
				break
			}
			at += left
		}
		if least == 0 {
			break
		}
	}
	hit, ok := tick.SphereCast(ray, radius)
	if require.Equal(t, least < float64(ray.Distance), ok); ok {
		require.InDelta(t, least, hit.Distance, 1e-3)
	}
	if ok && least > 0 {
		require.InDelta(t, 0, hit.Point.Add(hit.Normal.Mul(radius)).Sub(ray.At(hit.Distance)).Len(), 1e-4)
	}
}

var ahead = mgl32.Vec3{0, 0, -1}

func TestAQuerySeesEachDrawAsItWasLastMade(t *testing.T) {
	e := quiet(60)
	tick, sign := ticker(t, e), e.Add(glowing(red))
	depth := func(tick *Tick, ignore ID) float32 {
		hit, _ := tick.Raycast(Ray{Direction: ahead, Ignore: ignore})
		return hit.Distance
	}
	tick(func(tick *Tick) { tick.Draw(Draw{ID: 1, Model: sign, Transform: wall(0, -1)}) })
	tick(func(tick *Tick) {
		assert.EqualValues(t, 1, depth(tick, 0), "the first query of all sees the last tick")
		tick.Draw(Draw{ID: 1, Model: sign, Transform: asset.At(0, 0, -2)})
		assert.EqualValues(t, 2, depth(tick, 0))
		tick.Draw(Draw{Parent: 1, Model: sign, Transform: asset.At(0, 0, -1).Scaled(1, 1, 0)})
		assert.Zero(t, depth(tick, 1), "what it carries is ignored too")
	})
	tick(func(tick *Tick) {
		assert.EqualValues(t, 2, depth(tick, 0))
		tick.Draw(Draw{Model: sign, Transform: asset.At(0, 0, -4).Scaled(1, 1, 0)})
	})
	tick(func(tick *Tick) { assert.EqualValues(t, 4, depth(tick, 0), "it has no id, and is scaled flat") })
	tick(func(tick *Tick) { assert.Zero(t, depth(tick, 0)) })
	for range 1000 {
		e.Remove(e.Place(Still{Model: sign}))
	}
	assert.Empty(t, e.placements.changed, "nothing piles up once queries cease")
}

func TestQueriesMeetAModelFromWhenItIsReadyUntilItIsRemoved(t *testing.T) {
	e := quiet(1)
	var model *Model
	var placed *Placement
	var met []bool
	h := start(t, e, 1, 1, func(tick *Tick) error {
		switch tick.Index {
		case 0:
			model = e.LoadFS(files, "green.gltf")
			placed = e.Place(Still{Model: model})
			e.Place(Still{Model: e.LoadFS(files, "green.gltf"), Transform: asset.At(99, 0, 0)})
		case 2:
			e.Unload(model)
		case 4:
			e.Remove(placed)
		}
		_, ok := tick.Raycast(Ray{Direction: ahead})
		met = append(met, ok)
		return nil
	})
	require.NoError(t, h.Advance(4*time.Second))
	assert.Equal(t, []bool{false, true, true, true, false}, met)
}

func TestRaysPassThroughCutOutTexels(t *testing.T) {
	source := glowing(red)
	part := source.Nodes[0].Parts[0]
	stripes := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	stripes.SetNRGBA(1, 0, color.NRGBA{A: 255})
	part.Material.AlphaMode, part.Material.BaseColorMap = asset.Mask, asset.Map{Image: stripes, Transform: new(mgl32.Scale2D(2, 1))}
	source.Variants = []asset.Variant{{Name: "whole", Materials: map[asset.Part]*asset.Material{part: grey}}}
	e := quiet(60)
	model := e.Add(source)
	ticker(t, e)(func(tick *Tick) {
		tick.Draw(Draw{ID: 1, Model: model, Transform: wall(0, -1)})
		tick.Draw(Draw{ID: 2, Model: model, Transform: wall(0, -2), Variant: "whole"})
		for x, want := range map[float32]ID{-0.9: 2, -0.55: 2, -0.45: 1, -0.1: 1, 0.1: 2, 0.7: 1} {
			ray := Ray{Origin: mgl32.Vec3{x, 0, 0}, Direction: ahead}
			hit, _ := tick.Raycast(ray)
			assert.Equal(t, want, hit.Draw, x)
			hit, _ = tick.SphereCast(ray, 0.01)
			assert.EqualValues(t, 1, hit.Draw, "a sphere is stopped")
		}
	})
}

func TestAHitOnASkinNamesItsJoint(t *testing.T) {
	source := glowing(red)
	mesh := source.Nodes[0].Parts[0].Mesh
	mesh.Influences = slices.Repeat([]asset.Influence{{Joint: 0, Weight: 1}, {Joint: 1, Weight: 3}}, len(mesh.Positions))
	source.Nodes = append(source.Nodes, asset.Node{}, asset.Node{Transform: asset.At(0, 0, -4)})
	source.Nodes[0].Skin = &asset.Skin{Joints: []asset.Joint{{Node: 1, JointFromMesh: mgl32.Ident4()}, {Node: 2, JointFromMesh: mgl32.Ident4()}}}
	e := quiet(60)
	e.Place(Still{Model: e.Add(source)})
	ticker(t, e)(func(tick *Tick) {
		hit, _ := tick.Raycast(Ray{Direction: ahead})
		assert.Equal(t, []float32{0, 2, 3}, []float32{float32(hit.Node), float32(hit.Joint), hit.Distance})
	})
}

func TestBadNumbersHitNothingAndSpoilNothing(t *testing.T) {
	e, nan, inf := quiet(60), float32(math.NaN()), float32(math.Inf(1))
	broken := glowing(red)
	broken.Nodes[0].Parts[0].Mesh.Indices[0] = 99
	figure, sign := e.Add(namedFigure()), e.Add(glowing(red))
	ticker(t, e)(func(tick *Tick) {
		tick.Draw(Draw{ID: 1, Model: sign, Transform: wall(0, -9)})
		tick.Draw(Draw{Model: e.Add(broken)})
		for _, bad := range []float32{nan, inf, 1e30} {
			for range 5 {
				tick.Draw(Draw{Model: sign, Transform: asset.At(bad, 0, 0)})
				tick.Draw(Draw{Model: sign, Copies: []asset.Transform{asset.At(0, 0, -1).Scaled(bad, 1, 1)}})
				tick.Draw(Draw{Model: figure, Pose: asset.Pose{Mix: &asset.Mix{Overrides: []asset.Override{{Node: "0", Transform: asset.At(bad, 0, 0), Weight: 1}}}}})
			}
			for _, ray := range []Ray{{}, {Origin: mgl32.Vec3{bad}, Direction: ahead}, {Direction: mgl32.Vec3{bad}}, {Direction: ahead, Distance: -bad}} {
				_, ok := tick.Raycast(ray)
				assert.False(t, ok, ray)
			}
			assert.Empty(t, tick.Overlap(Sphere{Radius: -bad}, nil))
		}
		hit, _ := tick.Raycast(Ray{Direction: ahead, Distance: inf})
		assert.EqualValues(t, 1, hit.Draw)
	})
}

func TestAnswersStayTheSameWhileTreesAreBuiltAndRefitted(t *testing.T) {
	e, r := quiet(60), dice{rand.New(rand.NewPCG(1, 0))}
	tick, ball, flock := ticker(t, e), e.Add(asset.NewModel(asset.Sphere(32), grey)), make([]asset.Transform, 600)
	for round := range 20 {
		flock = flock[:580+round]
		for i, cell := range r.Perm(len(flock)) {
			flock[i] = asset.At(float32(cell%25), float32(cell/25), -5).Scaled(0.9, 0.9, 0.9)
		}
		tick(func(tick *Tick) {
			tick.Draw(Draw{ID: 1, Model: ball, Copies: flock})
			for i, place := range flock {
				hit, _ := tick.Raycast(Ray{Origin: place.Position.Vec2().Vec3(0), Direction: ahead})
				require.Equal(t, i, hit.Copy)
				require.InDelta(t, 0, precise.WidenVector(hit.Point.Sub(place.Position)).Sub(mgl64.Vec3{0, 0, 0.45}).Len(), 1e-2)
			}
		})
	}
}
