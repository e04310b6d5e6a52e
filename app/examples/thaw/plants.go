package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/scene"
)

var bark = asset.NewMaterial(rgb{0.06, 0.035, 0.03}, 0.9)

// bed is the extras of a stand-in for plants. With a Count, so many are scattered in a ring around it.
type bed struct {
	Grow       string
	Count      int
	Ring, Size [2]float32
	// Gap, in degrees, leaves the camera its view and the gates their avenue.
	Gap float32
}

type gardener struct{ *rand.Rand }

// plant replaces the garden's stand-ins.
func plant(e *engine.Engine, garden *scene.Instance) error {
	g := gardener{rand.New(rand.NewPCG(3, 4))}
	species := map[string]func(*asset.Material) []asset.Node{"fir": fir, "cherry": g.cherry, "tuft": tuft, "flower": flower}
	for standIn := range garden.With("grow") {
		var b bed
		if err := standIn.Extras(&b); err != nil {
			return err
		}
		grow := species[b.Grow]
		if grow == nil || standIn.Model() == nil {
			return fmt.Errorf("%q cannot grow a %q", standIn.Name(), b.Grow)
		}
		nodes := grow(standIn.Model().Nodes[0].Parts[0].Material)
		if b.Count > 0 {
			repeat(nodes, g.scatter(b))
		}
		standIn.SetModel(e.Add(&asset.Model{Nodes: nodes}))
	}
	return nil
}

func fir(needles *asset.Material) []asset.Node {
	tiers := node(cone(12), needles)
	tiers.Levels = []asset.Level{{Below: 0.08, Parts: []asset.Part{{Mesh: cone(6), Material: needles}}}}
	for tier := float32(0); tier < 5; tier++ {
		tiers.Copies = append(tiers.Copies, asset.At(0, 1.3+0.75*tier, 0).Turned(tier, 0).Scaled(2.8-0.5*tier, 1.6, 2.8-0.5*tier))
	}
	return []asset.Node{tiers, node(asset.Cylinder(5), bark, asset.At(0, 0.4, 0).Scaled(0.3, 0.8, 0.3))}
}

func (g gardener) cherry(petals *asset.Material) []asset.Node {
	blossom := node(faceted(7), petals)
	boughs := node(cone(5), bark, asset.At(0, 1.5, 0).Scaled(0.45, 3, 0.45))
	for i := float32(0); i < 9; i++ {
		tip, fork := around(2.4*i, 2-0.17*i).Add(mgl32.Vec3{0, 2.1 + 0.2*i, 0}), mgl32.Vec3{0, 0.8 + 0.1*i, 0}
		bough := asset.Transform{Position: tip.Add(fork).Mul(0.5), Rotation: mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, tip.Sub(fork))}
		boughs.Copies = append(boughs.Copies, bough.Scaled(0.22, tip.Sub(fork).Len(), 0.22))
		for _, puff := range g.scatter(bed{Count: 14, Ring: [2]float32{0, 0.85}, Size: [2]float32{0.35, 0.7}}) {
			puff.Position = puff.Position.Add(tip).Add(mgl32.Vec3{0, g.between(-0.15, 0.3), 0})
			blossom.Copies = append(blossom.Copies, puff)
		}
	}
	return []asset.Node{blossom, boughs}
}

func tuft(green *asset.Material) []asset.Node {
	blades := node(cone(3), green)
	for i := float32(0); i < 3; i++ {
		blades.Copies = append(blades.Copies, asset.At(0.06*i, -0.4, 0).Turned(2*i, 0.35).Scaled(0.08, 0.32, 0.08))
	}
	return []asset.Node{blades}
}

func flower(petals *asset.Material) []asset.Node {
	return []asset.Node{node(faceted(4), petals, asset.At(0, -0.35, 0).Scaled(0.2, 0.1, 0.2))}
}

// scatter returns places that are turned and sized at random.
func (g gardener) scatter(b bed) (places []asset.Transform) {
	gap := mgl32.DegToRad(b.Gap)
	for range b.Count {
		radius := float32(math.Sqrt(float64(g.between(b.Ring[0]*b.Ring[0], b.Ring[1]*b.Ring[1]))))
		at, size := around(g.between(gap, 2*math.Pi-gap), radius), g.between(b.Size[0], b.Size[1])
		if gap == 0 || mgl32.Abs(at[0]) > 4 || at[2] < -26 {
			places = append(places, asset.At(at.Elem()).Turned(g.between(0, 7), 0).Scaled(size, size, size))
		}
	}
	return places
}

// repeat puts the nodes' copies at each of some places.
func repeat(nodes []asset.Node, places []asset.Transform) {
	for i, n := range nodes {
		nodes[i].Copies = nil
		for _, place := range places {
			for _, part := range n.Copies {
				nodes[i].Copies = append(nodes[i].Copies, part.In(place))
			}
		}
	}
}

func (g gardener) between(low, high float32) float32 { return low + (high-low)*g.Float32() }

func node(mesh *asset.Mesh, material *asset.Material, copies ...asset.Transform) asset.Node {
	return asset.Node{Parent: asset.NoParent, Parts: []asset.Part{{Mesh: mesh, Material: material}}, Copies: copies}
}

// flat drops a mesh's normals, so that each facet shows.
func flat(mesh *asset.Mesh) *asset.Mesh {
	return &asset.Mesh{Positions: mesh.Positions, Indices: mesh.Indices}
}

func faceted(sides int) *asset.Mesh { return flat(asset.Sphere(sides)) }

func cone(sides int) *asset.Mesh {
	mesh := flat(asset.Cylinder(sides))
	for i, p := range mesh.Positions {
		mesh.Positions[i] = mgl32.Vec3{p[0] * (0.52 - p[1]), p[1], p[2] * (0.52 - p[1])}
	}
	return mesh
}
