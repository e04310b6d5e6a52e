package engine

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
	"github.com/sconce3d/sconce/framebuf"
)

// ticker returns a function that runs one more tick, with no GPU.
func ticker(tb testing.TB, e *Engine) func(game func(*Tick)) {
	tick, step := &Tick{engine: e}, framebuf.Step{}
	return func(game func(*Tick)) {
		require.NoError(tb, tick.run(func(t *Tick) error { game(t); return nil }, step))
		step.Index++
		e.timeline.At(0)
		for range e.timeline.Events() {
		}
	}
}

// facet is a triangle in the world, for queries by brute force. Its hit says what it belongs to.
type facet struct {
	Hit
	corners  [3]mgl64.Vec3
	layers   Layers
	twoSided bool
}

func facetsOf(of Hit, source *asset.Model, s Still, worldFromParent mgl32.Mat4) (facets []facet) {
	poser, baked := asset.NewPoser(source), deformtest.Bake(source, s.Pose, mgl64.Vec3{})
	poser.Set(s.Pose)
	for of.Node = range source.Nodes {
		node := &source.Nodes[of.Node]
		for _, part := range baked[:len(node.Parts)] {
			of.Material, of.Copy, baked = part.Material, 0, baked[1:]
			for worldFromCopy := range (&asset.Node{Copies: s.Copies}).Places(worldFromParent.Mul4(s.Transform.Matrix())) {
				of.NodeCopy = 0
				for place := range node.Places(mgl32.Ident4()) {
					own := poser.ModelFromNode(of.Node)
					m := precise.Widen(worldFromCopy).Mul4(own).Mul4(precise.Widen(place)).Mul4(own.Inv())
					for i := 0; i < len(part.Mesh.Indices) && poser.Visible(of.Node) && m.Mat3() != (mgl64.Mat3{}); i += 3 {
						f := facet{Hit: of, layers: cmp.Or(node.Layers, s.Layers, 1), twoSided: part.Material.DoubleSided}
						for k := range f.corners {
							f.corners[k] = mgl64.TransformCoordinate(precise.WidenVector(part.Mesh.Positions[part.Mesh.Indices[i+k]]), m)
						}
						if m.Det() < 0 {
							f.corners[1], f.corners[2] = f.corners[2], f.corners[1]
						}
						facets = append(facets, f)
					}
					of.NodeCopy++
				}
				of.Copy++
			}
		}
	}
	return facets
}

// crossing solves for where a line meets the facet's plane: its distance, and whether that is inside.
func (f *facet) crossing(origin, direction mgl64.Vec3) (distance float64, inside bool) {
	a := f.corners[0]
	solution := mgl64.Mat3FromCols(f.corners[1].Sub(a), f.corners[2].Sub(a), direction.Mul(-1)).Inv().Mul3x1(origin.Sub(a))
	u, v, distance := solution.Elem()
	return distance, u > 0 && v > 0 && u+v < 1
}

func (f *facet) normal() mgl64.Vec3 {
	return f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0])).Normalize()
}

func (f *facet) distanceTo(p mgl64.Vec3) float64 {
	if distance, inside := f.crossing(p, f.normal()); inside {
		return math.Abs(distance)
	}
	least := math.Inf(1)
	for i, from := range f.corners {
		along := f.corners[(i+1)%3].Sub(from)
		least = min(least, from.Add(along.Mul(mgl64.Clamp(p.Sub(from).Dot(along)/max(along.LenSqr(), 1e-30), 0, 1))).Sub(p).Len())
	}
	return least
}

// what leaves only what says which thing was hit.
func (h Hit) what() Hit {
	h.Point, h.Normal, h.Distance, h.Joint, h.key, h.layers = mgl32.Vec3{}, mgl32.Vec3{}, 0, 0, 0, 0
	return h
}

type dice struct{ *rand.Rand }

func (r dice) vector(reach float32) mgl32.Vec3 {
	return mgl32.Vec3{r.Float32() - 0.5, r.Float32() - 0.5, r.Float32() - 0.5}.Mul(2 * reach)
}

// transform may stretch, mirror or hide.
func (r dice) transform(reach float32) asset.Transform {
	scale := r.vector(0.5).Add(mgl32.Vec3{1, 1, 1}).Mul([]float32{1, 1, 1, 1, 1, -1, -1, 0}[r.IntN(8)])
	return asset.At(r.vector(reach).Elem()).Turned(r.vector(3).Vec2().Elem()).Scaled(scale.Elem())
}

// cabinet has copies in a node, a node with its own layers, one that is hidden, and a clip that moves one and hides another.
func cabinet() *asset.Model {
	sheet := asset.NewMaterial(red, 1)
	sheet.DoubleSided = true
	cube, ball, quad := asset.Cube(), asset.Sphere(16), asset.Quad()
	cube.Normals, ball.Normals, quad.Normals = nil, nil, nil
	box := []asset.Part{{Mesh: cube, Material: grey}}
	return &asset.Model{
		Nodes: []asset.Node{
			{Name: "0", Parent: asset.NoParent, Parts: []asset.Part{{Mesh: ball, Material: grey}, {Mesh: quad, Material: sheet}}},
			{Name: "1", Transform: asset.At(1, 0, 0).Turned(1, 1), Parts: box, Copies: []asset.Transform{asset.At(0, 1, 0), asset.At(0, -1, 0).Scaled(-1, 0.3, 1)}},
			{Name: "2", Transform: asset.At(-2, 0, 0), Parts: box, Layers: 4},
			{Name: "3", Transform: asset.At(0, 0, 2), Hidden: true},
			{Name: "7", Parent: 3, Parts: box},
		},
		Clips: []asset.Clip{ramp("a", asset.Channel{Node: 1}, asset.Position, 1, 0, 0, 3, 1, 1), ramp("b", asset.Channel{Node: 2}, asset.Visible, 1, 0)},
	}
}
