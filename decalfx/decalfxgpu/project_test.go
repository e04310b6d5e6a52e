package decalfxgpu

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
)

// scatter returns soft projectors of every kind, on layers 0 and 9. Their centres are exact far from the origin.
func scatter(seed uint64, count int) (projectors []decalfx.Projector) {
	r := rand.New(rand.NewPCG(seed, 1))
	random := func(low, high float32) vec3 {
		return vec3{r.Float32(), r.Float32(), r.Float32()}.Mul(high - low).Add(vec3{low, low, low})
	}
	for range count {
		centre := vec3{float32(r.IntN(96)-48) / 16, float32(r.IntN(48)-24) / 16, float32(r.IntN(96)-48) / 16}
		turn := mgl32.HomogRotate3D(7*r.Float32(), random(-1, 1).Normalize())
		p := decalfx.Projector{
			WorldFromShape: mgl32.Translate3D(centre.Elem()).Mul4(turn).Mul4(mgl32.Scale3D(random(0.5, 1.2).Elem())),
			Shape:          decalfx.Shape(r.IntN(2)), Layers: []decalfx.Layers{1, 1 << 9, 1 | 1<<9}[r.IntN(3)],
			Reaches: decalfx.Layers(1 + r.IntN(3)), Order: r.Int32N(3) - 1, Fade: 0.6 * r.Float32(), EdgeFade: 0.5 + 0.5*r.Float32(),
			Source: decalfx.Source{Color: random(0, 1).Vec4(0.9), UVs: r.IntN(2) == 0, Region: vec4{0.1, 0.9, 0.7, 0.2}},
		}
		if r.IntN(2) == 0 {
			p.AngleFade = decalfx.AngleFade{StartRadians: 0.3, EndRadians: 2.4}
		}
		projectors = append(projectors, p)
	}
	return projectors
}

func scaled(decal vec4) vec4 { return decal.Vec3().Mul(decal[3]).Vec4(decal[3]) }

// requireReference renders a frame, and checks its layer 0.
func requireReference(s shot, projectors []decalfx.Projector, bufferError float32) {
	var facts, decals drawing
	record(s, func(encoder *wgpu.CommandEncoder) {
		s.project(encoder)
		facts = s.draw(encoder, "still", "facts", Slice{Reaches: 1})
		decals = s.draw(encoder, "still", "read_and_query", Slice{Reaches: 1})
	})
	requireDrawn(s, projectors, 0, facts, decals, bufferError)
}

// requireDrawn compares the buffer and the query, at every pixel, with brute force on the CPU.
func requireDrawn(t testing.TB, projectors []decalfx.Projector, layer int, facts, decals drawing, bufferError float32) {
	positions, normals := facts.read(t)
	read, queried := decals.read(t)
	covered := 0
	for i, position := range positions {
		d := decalfx.Query(projectors, layer, decalfx.Point{Position: position.Vec3(), Normal: normals[i].Vec3(), Layers: decalfx.Layers(position[3])})
		want := scaled(d.Value.Vec4(d.Mask))
		if !(apart(want, scaled(queried[i])) <= 1e-4 && apart(want, scaled(read[i])) <= bufferError) {
			t.Fatalf("layer %d, pixel %d,%d: want %v, queried %v, read %v", layer, i%side, i/side, want, scaled(queried[i]), scaled(read[i]))
		}
		covered += int(word(d.Mask > 0.05))
	}
	require.Greater(t, covered, 100)
}

func TestBufferAndQueryMatchBruteForce(t *testing.T) {
	inf := float32(math.Inf(1))
	lenses := map[string]mgl32.Mat4{
		"reversed":              camera.Perspective(1, 1, 0.1, inf, camera.Reversed),
		"ordinary and shifted":  camera.Shift(camera.Perspective(1, 1, 0.5, 50, camera.Ordinary), 0.2, -0.1),
		"orthographic":          camera.Orthographic(3, 3, -1, 30, camera.Ordinary),
		"orthographic reversed": camera.Orthographic(3, 3, 0, 30, camera.Reversed),
	}
	r := newRig(t, plane(4, 1, vec3{0, -1, 0}, vec3{4, 0, 0}, vec3{0, 0, -4}), wall(2, vec3{0, 0, -2}, 3, 2), ball(3, vec3{0.5, 0, 0}))
	for name, lens := range lenses {
		t.Run(name, func(t *testing.T) {
			for seed, home := range []vec3{{}, {100_000, -20_000, 50_000}} {
				projectors := scatter(uint64(seed), 60)
				placed := slices.Clone(projectors)
				for i := range placed {
					placed[i].WorldFromShape = mgl32.Translate3D(home.Elem()).Mul4(placed[i].WorldFromShape)
				}
				r.TB, r.home = t, home
				r.set(decalfx.Listener{}, placed...)

				// Two views share an encoder, and the second is among the projectors.
				shots := []shot{r.shot(looking(home.Add(vec3{2, 3, 5}), home, lens)), r.shot(looking(home.Add(vec3{-2, 1, 2}), home, lens))}
				var facts, decals [2]drawing
				record(t, func(encoder *wgpu.CommandEncoder) {
					shots[0].project(encoder)
					shots[1].project(encoder)
					for i, s := range shots {
						facts[i] = s.draw(encoder, "still", "facts", Slice{Reaches: everything})
						decals[i] = s.draw(encoder, "still", "read_and_query", Slice{Layer: 9 * i, Reaches: everything})
					}
				})
				for i := range shots {
					// The receivers' normals have 8 bits, so are within 0.017 radians, and the fade's slope is under 1.
					requireDrawn(t, projectors, 9*i, facts[i], decals[i], 0.02)
				}
			}
		})
	}
}

func TestDepthAloneGivesAngleFades(t *testing.T) {
	r := newRig(t, plane(1, 1, vec3{0, 0, -2}, vec3{9, 0, 2}, vec3{0, 9, -3}), plane(1, 1, vec3{0, 0, 0.5}, vec3{1, 0, -0.9}, vec3{0, 1, 0}))
	r.noObjects = true
	projectors := []decalfx.Projector{{
		WorldFromShape: box(vec3{}, vec3{2, 2, 5}), Layers: 1, EdgeFade: 0.3, AngleFade: decalfx.AngleFade{StartRadians: 0.1, EndRadians: 1.5},
	}}
	r.set(decalfx.Listener{}, projectors...)
	for _, s := range []shot{r.shot(headOn), r.shot(looking(vec3{0, 0, 6}, vec3{}, camera.Perspective(0.9, 1, 0.1, 50, camera.Reversed)))} {
		requireReference(s, projectors, 2e-3)
	}
}

func TestUVsSurviveFadingAcrossMeshes(t *testing.T) {
	r := newRig(t, wall(1, vec3{-1, 0, 0.7}, 1, 2), plane(1, 1, vec3{1, 0, -0.5}, vec3{1, 0, 0.3}, vec3{0, 2, 0}))
	s := r.shot(headOn)
	for _, opacity := range []float32{1, 0.5, 0.2, 0.05} {
		r.set(decalfx.Listener{}, decalfx.Projector{
			WorldFromShape: box(vec3{}, vec3{2, 2, 2}), Layers: 1, Fade: 1 - opacity, Source: decalfx.Source{UVs: true},
		})
		read, _ := s.render("still", "read_and_query")
		for i, got := range read {
			want := vec4{(float32(i%side) + 0.5) / side, (float32(i/side) + 0.5) / side, 1, opacity}
			require.LessOrEqual(t, apart(want, got), float32(1.0/4096), "pixel %d at opacity %v", i, opacity)
		}
	}
}

func TestAllLayersOverlapWithoutDisturbance(t *testing.T) {
	r := newRig(t, wall(everything, vec3{}, 2, 2))
	var projectors []decalfx.Projector
	for layer := range decalfx.LayerCount {
		projectors = append(projectors, decalfx.Projector{
			WorldFromShape: mgl32.Ident4(), Layers: 1 << layer, Fade: float32(layer) / 20, Source: decalfx.Source{Color: vec4{float32(layer) / 16, 0, 0, 1}},
		})
	}
	r.set(decalfx.Listener{}, projectors...)
	s := r.shot(headOn)
	var drawings [decalfx.LayerCount]drawing
	record(t, func(encoder *wgpu.CommandEncoder) {
		s.project(encoder)
		for layer := range drawings {
			drawings[layer] = s.draw(encoder, "still", "read_and_query", Slice{Layer: layer, Reaches: 1})
		}
	})
	for layer, d := range drawings {
		read, _ := d.read(t)
		assert.Less(t, apart(vec4{float32(layer) / 16, 0, 0, 1 - float32(layer)/20}, read[headOnPixel(0, 0)]), float32(1e-4))
		assert.Zero(t, read[headOnPixel(1.5, 0)])
	}
}

func TestLookupFindsAPointsPixel(t *testing.T) {
	r := newRig(t, ball(1, vec3{}))
	r.set(decalfx.Listener{}, decalfx.Projector{WorldFromShape: box(vec3{}, vec3{9, 9, 9}), Layers: 1, Source: decalfx.Source{UVs: true}})
	s := r.shot(looking(vec3{0, 1, 6}, vec3{}, camera.Perspective(0.6, 1, 0.1, 50, camera.Ordinary)))
	read, _ := s.render("still", "read_and_query")
	looked, pixels := s.render("still", "look_up")
	assert.Equal(t, read, looked)
	const x, y = 40, 27
	assert.Less(t, apart(vec4{x + 0.5, y + 0.5, 0, 1}, pixels[y*side+x]), float32(0.01), "only the inset finds the rim")
}

func TestTheCameraMayBeInsideAProjector(t *testing.T) {
	r := newRig(t, plane(1, 1, vec3{0, -1, -2}, vec3{4, 0, 0}, vec3{0, 0, -1.5}), wall(1, vec3{0, 0, -3}, 9, 9))
	// A corridor that passes through the near plane, once around the camera and once beside it.
	for _, x := range []float32{0, 1.3} {
		projectors := []decalfx.Projector{{WorldFromShape: box(vec3{x, 0, 0}, vec3{1.2, 2, 500}), Layers: 1, EdgeFade: 0.2}}
		r.set(decalfx.Listener{}, projectors...)
		s := r.shot(looking(vec3{}, vec3{0.1, -0.2, -1}, camera.Perspective(1.5, 1, 1e-5, 50, camera.Reversed)))
		requireReference(s, projectors, 1e-3)
	}
}

func TestOnlyLayersInViewArePlanned(t *testing.T) {
	r := newRig(t, wall(1, vec3{}, 2, 2))
	small := vec3{0.25, 0.25, 0.25}
	r.set(decalfx.Listener{},
		decalfx.Projector{WorldFromShape: box(vec3{1, 1, 0}, small), Layers: 1 | 2},
		decalfx.Projector{WorldFromShape: box(vec3{1, 0, 0}, small), Layers: 1, Reaches: 8},
		decalfx.Projector{WorldFromShape: box(vec3{9, 0, 0}, small), Layers: 4},
		decalfx.Projector{WorldFromShape: box(vec3{0, 0, 6}, small), Layers: 4})
	view := r.shot(headOn).view
	planned, err := view.Plan(headOn, side, side, 1|4)
	require.NoError(t, err)
	require.Len(t, planned, 1)
	assert.Equal(t, Slice{0, 1 | 2 | 8, true, planned[0].Rect}, planned[0])
	assert.Equal(t, [4]int32{44 - 3, 12 - 3, 53 + 3, 37 + 3}, sides(planned[0].Rect))
	assert.ErrorContains(t, view.Project(nil, nil, 2, Receivers{}), "layer 2 is not among")

	for range patience + 1 {
		require.NotNil(t, view.buffer.view)
		planned, err = view.Plan(headOn, side, side, 4)
		require.NoError(t, err)
		require.Empty(t, planned)
	}
	assert.Nil(t, view.buffer.view, "the memory is given back")
}

func TestBadInputSpoilsOnlyItself(t *testing.T) {
	r := newRig(t, wall(1, vec3{}, 2, 2))
	good := decalfx.Projector{WorldFromShape: mgl32.Ident4(), Layers: 1, Source: decalfx.Source{Color: vec4{1, 0, 0, 1}}}
	white := decalfx.Projector{WorldFromShape: mgl32.Ident4(), Layers: 1}
	projectors := []decalfx.Projector{good, white, white, white, white, white}
	projectors[1].WorldFromShape[12] = float32(math.NaN())
	projectors[2].EdgeFade = float32(math.Inf(1))
	projectors[3].WorldFromShape[5] = 0
	projectors[4].Source.Effect = parse(t, "fn source(in: DecalSample) -> vec4f {\n return oops; }")
	projectors[5].Source.Effect = r.effect
	err := r.Set(decalfx.Frame{Projectors: projectors, Listeners: []decalfx.Listener{{}, {Effect: r.effect, Layer: 16}}})
	assert.ErrorContains(t, err, "mine.wgsl:2:")
	assert.ErrorContains(t, err, "layer 16")
	s := r.shot(headOn)
	read, _ := s.render("still", "read_and_query")
	assert.Equal(t, vec4{1, 0, 0, 1}, read[headOnPixel(0, 0)])

	assert.ErrorContains(t, r.Set(decalfx.Frame{Projectors: slices.Repeat(projectors[:1], decalfx.MaxProjectors+1)}), "from 32768 on")
	_, err = s.view.Plan(headOn, 1<<20, 1, 1)
	assert.ErrorContains(t, err, "decal buffer")
	r.Release()
	assert.ErrorIs(t, r.Set(decalfx.Frame{}), gpu.ErrReleased)
	_, err = s.view.Plan(headOn, side, side, 1)
	assert.ErrorIs(t, err, gpu.ErrReleased)
}
