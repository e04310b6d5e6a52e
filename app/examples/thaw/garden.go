package main

import (
	_ "embed"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/decalfx"
)

var (
	//go:embed thaw.wgsl
	thawWGSL string
	//go:embed sprout.wgsl
	sproutWGSL string
)

type rgb = mgl32.Vec3

var (
	snow    = rgb{0.72, 0.78, 0.86}
	lacquer = asset.NewMaterial(rgb{0.6, 0.045, 0.02}, 0.45)
	bark    = asset.NewMaterial(rgb{0.06, 0.035, 0.03}, 0.9)
)

// gardener places all that stands still. Each kind of thing is one model, with many copies.
type gardener struct {
	*engine.Engine
	*rand.Rand
	thaw, sprout *decalfx.Effect
}

func plantGarden(e *engine.Engine) error {
	thaw, thawErr := decalfx.ParseEffect("thaw.wgsl", thawWGSL)
	sprout, sproutErr := decalfx.ParseEffect("sprout.wgsl", sproutWGSL)
	if err := errors.Join(thawErr, sproutErr); err != nil {
		return err
	}
	g := gardener{e, rand.New(rand.NewPCG(3, 4)), thaw, sprout}
	g.place([]asset.Transform{asset.At(0, -0.5, -20).Scaled(100, 1, 90)},
		node(asset.Cube(), g.frozen(snow, rgb{0.07, 0.2, 0.035}, rgb{0.2, 0.3, 0.04})))
	g.plantTrees()
	g.plantFlowers()
	g.build()
	return nil
}

// frozen returns a material that the lanterns' projectors turn from one colour to two others.
func (g gardener) frozen(winter, spring, patches rgb) *asset.Material {
	m := asset.NewMaterial(winter, 0.9)
	params := decalfx.Params{}.With("spring", spring[:]...).With("patches", patches[:]...)
	m.Effects = []decalfx.Listener{{Effect: g.thaw, Params: params, Volume: true}}
	return m
}

func (g gardener) plantTrees() {
	needles := g.frozen(rgb{0.3, 0.45, 0.55}, rgb{0.02, 0.12, 0.07}, rgb{0.04, 0.18, 0.08})
	fir := node(cone(12), needles)
	fir.Levels = []asset.Level{{Below: 0.08, Parts: []asset.Part{{Mesh: cone(6), Material: needles}}}}
	for tier := float32(0); tier < 5; tier++ {
		fir.Copies = append(fir.Copies, asset.At(0, 1.3+0.75*tier, 0).Turned(tier, 0).Scaled(2.8-0.5*tier, 1.6, 2.8-0.5*tier))
	}
	g.place(g.scatter(420, 0.75, lawnRadius+5.5, 38, 0.6, 1.4), fir,
		node(asset.Cylinder(5), bark, asset.At(0, 0.4, 0).Scaled(0.3, 0.8, 0.3)))

	blossom := node(faceted(7), g.frozen(snow, rgb{1, 0.36, 0.42}, rgb{1, 0.66, 0.64}))
	boughs := node(cone(5), bark, asset.At(0, 1.5, 0).Scaled(0.45, 3, 0.45))
	for i := float32(0); i < 9; i++ {
		tip, fork := around(2.4*i, 2-0.17*i).Add(mgl32.Vec3{0, 2.1 + 0.2*i, 0}), mgl32.Vec3{0, 0.8 + 0.1*i, 0}
		bough := asset.Transform{Position: tip.Add(fork).Mul(0.5), Rotation: mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, tip.Sub(fork))}
		boughs.Copies = append(boughs.Copies, bough.Scaled(0.22, distance(tip, fork), 0.22))
		for _, puff := range g.scatter(14, 0, 0, 0.85, 0.35, 0.7) {
			puff.Position = puff.Position.Add(tip).Add(mgl32.Vec3{0, g.between(-0.15, 0.3), 0})
			blossom.Copies = append(blossom.Copies, puff)
		}
	}
	var orchard []asset.Transform
	for _, angle := range []float32{1.25, 1.95, 2.6, -1.25, -1.95, -2.6} {
		orchard = append(orchard, asset.At(around(angle, lawnRadius+1.2).Elem()).Turned(5*angle, 0))
	}
	g.place(orchard, blossom, boughs)
}

// plantFlowers buries them, for sprout.wgsl to lift.
func (g gardener) plantFlowers() {
	sprouting := func(color rgb) *asset.Material {
		m := asset.NewMaterial(color, 0.8)
		m.NoShadow, m.Effects = true, []decalfx.Listener{{Effect: g.sprout, MaxMove: 0.5}}
		return m
	}
	grass := node(cone(3), sprouting(rgb{0.16, 0.36, 0.05}))
	for i := float32(0); i < 3; i++ {
		grass.Copies = append(grass.Copies, asset.At(0.06*i, -0.4, 0).Turned(2*i, 0.35).Scaled(0.08, 0.32, 0.08))
	}
	g.place(g.scatter(900, 0, 0, lawnRadius+3, 0.95, 1.05), grass)
	for _, color := range []rgb{{1, 0.85, 0.7}, {1, 0.55, 0.05}, {0.9, 0.2, 0.4}} {
		g.place(g.scatter(260, 0, 0, lawnRadius+3, 0.85, 1.15),
			node(faceted(4), sprouting(color), asset.At(0, -0.35, 0).Scaled(0.2, 0.1, 0.2)))
	}
}

// build sets up the stones, the lanterns' poles, and the gates that lead into the wood.
func (g gardener) build() {
	stone := g.frozen(rgb{0.42, 0.48, 0.58}, rgb{0.3, 0.28, 0.26}, rgb{0.16, 0.22, 0.1})
	g.place(g.scatter(150, 0, lawnRadius+0.8, lawnRadius+1.6, 0.25, 1.05),
		node(faceted(6), stone, asset.At(0, 0.1, 0).Scaled(1.2, 0.8, 1)))
	var poles, paving []asset.Transform
	for _, l := range newRound(0).lanterns {
		poles = append(poles, asset.At(l.at.Elem()))
		for share := float32(0.22); share < 0.85 && l.at.Len() > 0; share += 0.14 {
			at := l.at.Mul(share).Add(around(g.between(0, 7), 0.15))
			paving = append(paving, asset.At(at.Elem()).Turned(g.between(0, 7), 0).Scaled(g.between(0.6, 0.9), 0.12, 0.7))
		}
		paving = append(paving, asset.At(l.at.Elem()).Scaled(1.7, 0.16, 1.7))
	}
	g.place(paving, node(flat(asset.Cylinder(7)), stone))
	g.place(poles, node(asset.Cube(), lacquer,
		asset.At(-0.7, 1.3, -0.2).Scaled(0.13, 2.6, 0.13), asset.At(-0.35, 2.45, -0.1).Turned(-0.28, 0).Scaled(1.2, 0.1, 0.1)),
		node(cone(8), bark, asset.At(0, lanternHeight+0.46, 0).Scaled(0.5, 0.25, 0.5)))
	g.place([]asset.Transform{asset.At(0, 0, -12), asset.At(0, 0, -17).Scaled(0.9, 0.9, 0.9), asset.At(0, 0, -22).Scaled(0.8, 0.8, 0.8)},
		node(asset.Cylinder(12), lacquer, asset.At(-1.6, 2, 0).Scaled(0.4, 4, 0.4), asset.At(1.6, 2, 0).Scaled(0.4, 4, 0.4)),
		node(asset.Cube(), lacquer,
			asset.At(0, 3.1, 0).Scaled(4.4, 0.28, 0.2), asset.At(0, 3.95, 0).Scaled(5, 0.34, 0.45), asset.At(0, 3.5, 0).Scaled(0.3, 0.6, 0.2)),
		node(asset.Cube(), g.frozen(snow, rgb{0.03, 0.03, 0.03}, rgb{0.04, 0.04, 0.04}), asset.At(0, 4.2, 0).Scaled(5.5, 0.16, 0.65)))
}

func (g gardener) place(copies []asset.Transform, nodes ...asset.Node) {
	g.Place(engine.Still{Model: g.Add(&asset.Model{Nodes: nodes}), Copies: copies})
}

// scatter returns places in a ring, turned and sized at random. A gap, in radians, leaves the camera
// its view and the gates their avenue.
func (g gardener) scatter(count int, gap, inner, outer, small, large float32) (places []asset.Transform) {
	for len(places) < count {
		radius := float32(math.Sqrt(float64(g.between(inner*inner, outer*outer))))
		at, size := around(g.between(gap, 2*math.Pi-gap), radius), g.between(small, large)
		if gap == 0 || mgl32.Abs(at[0]) > 4 || at[2] < -26 {
			places = append(places, asset.At(at.Elem()).Turned(g.between(0, 7), 0).Scaled(size, size, size))
		}
	}
	return places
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
