package clustergpu_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
)

var inf = float32(math.Inf(1))

// shot is a camera and the size of its picture.
type shot struct {
	camera.View
	width, height int
}

func plainShot(width, height int) shot {
	lens := camera.Perspective(math.Pi/3, float32(width)/float32(height), 0.1, 100, camera.Reversed)
	return shot{camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: lens}, width, height}
}

// locate projects a point in double precision, and reports whether it is in the picture.
func (s shot) locate(point mgl32.Vec3) (q query, visible bool) {
	inView := widen4(s.ViewFromWorld).Mul4x1(widen(point).Vec4(1))
	clip := widen4(s.ClipFromView).Mul4x1(inView)
	x, y, z := clip[0]/clip[3], clip[1]/clip[3], clip[2]/clip[3]
	q.Pixel = mgl32.Vec2{float32((1 + x) / 2 * float64(s.width)), float32((1 - y) / 2 * float64(s.height))}
	q.ViewDistance = float32(-inView[2])
	return q, clip[3] > 0 && math.Abs(x) <= 1 && math.Abs(y) <= 1 && z >= 0 && z <= 1
}

// at returns the point of the world that appears at x and y in normalised device coordinates.
func (s shot) at(x, y, distance float32) mgl32.Vec3 {
	return narrow(widen4(s.ViewFromWorld).Inv().Mul4x1(widen(s.Unproject(x, y, distance)).Vec4(1)).Vec3())
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func widen4(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i, x := range m {
		wide[i] = float64(x)
	}
	return wide
}

type random struct{ *rand.Rand }

func seeded(seed int) random { return random{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (r random) between(low, high float32) float32 { return low + (high-low)*r.Float32() }

// scale is as likely to be in one decade as in another.
func (r random) scale(low, high float32) float32 {
	return low * float32(math.Pow(float64(high/low), r.Float64()))
}

func (r random) direction() mgl32.Vec3 {
	return narrow(mgl64.Vec3{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Normalize())
}

func (r random) rotation() mgl32.Mat4 {
	return mgl32.HomogRotate3D(r.between(0, 2*math.Pi), r.direction())
}

func pick[T any](r random, options ...T) T { return options[r.IntN(len(options))] }

// solid is an element as the tests know it, apart from the library's own form.
type solid struct {
	kind              cluster.Kind
	centre, direction mgl32.Vec3
	radius, angle     float32
	axes              mgl32.Mat3
}

func (r random) solid(kind cluster.Kind, centre mgl32.Vec3, size float32) solid {
	s := solid{kind: kind, centre: centre, direction: r.direction(), radius: size, angle: math.Pi}
	if kind == cluster.SpotLight {
		s.angle = pick(r, r.scale(0.002, 0.3), r.between(0.3, 1.5), r.between(0.3, 1.5), math.Pi/2, r.between(1.6, math.Pi))
	}
	sides := mgl32.Scale3D(size*r.scale(0.02, 1), size*r.scale(0.2, 1), size*pick[float32](r, -1, 1))
	s.axes = r.rotation().Mul4(sides).Mul4(pick(r, mgl32.Ident4(), r.rotation())).Mat3()
	return s
}

func (s solid) element() cluster.Element {
	switch s.kind {
	case cluster.PointLight:
		return cluster.Point(s.centre, s.radius)
	case cluster.SpotLight:
		return cluster.Spot(s.centre, s.direction, s.radius, s.angle)
	}
	worldFromBox := s.axes.Mat4()
	worldFromBox.SetCol(3, s.centre.Vec4(1))
	return cluster.Box(s.kind, worldFromBox)
}

// within returns a point of the solid, most often on its surface, where an error would show.
func (r random) within(s solid) mgl32.Vec3 {
	edge := func() float32 { return pick(r, 0.99999, 0.99999, r.Float32()) }
	if s.kind >= cluster.ReflectionProbe {
		side := func() float32 { return edge() * pick[float32](r, -1, 1) }
		return s.centre.Add(s.axes.Mul3x1(mgl32.Vec3{side(), side(), side()}))
	}
	direction := r.direction()
	if s.kind == cluster.SpotLight {
		sin, cos := math.Sincos(float64(s.angle * edge()))
		direction = s.direction.Mul(float32(cos)).Add(s.direction.Cross(direction).Normalize().Mul(float32(sin)))
	}
	if s.radius > 1e5 {
		return s.centre.Add(direction.Mul(r.scale(0.01, 1e5)))
	}
	return s.centre.Add(direction.Mul(s.radius * edge()))
}

type scene []solid

func (s scene) elements() []cluster.Element {
	elements := make([]cluster.Element, len(s))
	for i := range s {
		elements[i] = s[i].element()
	}
	return elements
}

// scatter places solids of all kinds in and around the picture, between two distances.
func (r random) scatter(s shot, count int, near, far, smallest, largest float32) scene {
	solids := make(scene, count)
	for i := range solids {
		centre := s.at(r.between(-1.3, 1.3), r.between(-1.3, 1.3), r.between(near, far))
		solids[i] = r.solid(cluster.Kind(r.IntN(4)), centre, r.scale(smallest, largest))
	}
	return solids
}

func onCPU(t testing.TB) bool {
	return gputest.Context(t).Adapter.GetInfo().AdapterType == wgpu.AdapterTypeCPU
}

func newClusterer(t testing.TB, config cluster.Config) *clustergpu.Clusterer {
	t.Helper()
	c, err := clustergpu.New(gputest.Device(t), config)
	require.NoError(t, err)
	t.Cleanup(c.Release)
	return c
}

func newView(t testing.TB, c *clustergpu.Clusterer) *clustergpu.View {
	t.Helper()
	view, err := c.NewView()
	require.NoError(t, err)
	return view
}

func replace(t testing.TB, c *clustergpu.Clusterer, elements ...cluster.Element) {
	t.Helper()
	c.Truncate(0)
	require.NoError(t, c.Set(0, elements))
}

// fill runs a frame, and waits for its feedback.
func fill(t testing.TB, view *clustergpu.View, s shot) {
	t.Helper()
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return view.Fill(encoder, nil, s.View, s.width, s.height) })
	view.Submitted()
	gputest.Device(t).Poll(true, nil)
}

// requireComplete checks points of each solid against brute force: every element that contains a
// point is in its cell, under its own kind. It returns how many such pairs there were.
func requireComplete(t testing.TB, view *clustergpu.View, s shot, solids scene, pointsEach int) (pairs int) {
	t.Helper()
	r, elements := seeded(len(solids)), solids.elements()
	var points []mgl32.Vec3
	var queries []query
	for _, solid := range solids {
		for range pointsEach {
			point := r.within(solid)
			if q, visible := s.locate(point); visible {
				q.Kind = uint32(solid.kind)
				if solid.kind <= cluster.SpotLight && r.IntN(2) == 0 {
					q.Kind = uint32(bothLights)
				}
				points, queries = append(points, point), append(queries, q)
			}
		}
	}
	for i, cell := range ask(t, view, queries) {
		asked := cluster.Kind(queries[i].Kind)
		wanted := func(kind cluster.Kind) bool { return kind == asked || asked == bothLights && kind <= cluster.SpotLight }
		for _, index := range cell.indices {
			if !wanted(solids[index].kind) {
				t.Fatalf("asked for %v and got element %d, a %v", asked, index, solids[index].kind)
			}
		}
		for index := range elements {
			if wanted(solids[index].kind) && elements[index].Contains(points[i]) {
				pairs++
				if _, found := slices.BinarySearch(cell.indices, uint32(index)); !found {
					t.Fatalf("the cell %+v of %+v lacks element %d: %+v", cell.answer, queries[i], index, solids[index])
				}
			}
		}
	}
	return pairs
}
