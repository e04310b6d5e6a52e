package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/gpu/yield"
)

// The columns stand on a hexagonal grid, in rows from the near end of the gorge.
const (
	columnWidth             = 0.9
	rowDepth                = columnWidth * 0.8660254
	gorgeAcross, gorgeAlong = 720, 1400
	gorgeStart              = 120
)

// riverAt returns where the river crosses a depth.
func riverAt(z float32) float32 { return 26*wave(z/330) + 9*wave(z/140+0.3) }

func columnAt(index int) (x, z float32) {
	row := index / gorgeAcross
	return (float32(index%gorgeAcross-gorgeAcross/2) + float32(row%2)/2) * columnWidth, gorgeStart - float32(row)*rowDepth
}

// groundAt is a shore, three cliffs with ledges between them, and hills. The river's level is 0.
func groundAt(x, z float32) float32 {
	u, v := x/1200, z/1200
	rough := kit.Noise(u, v, 60, 60) - 0.5
	aside := mgl32.Abs(x - riverAt(z))
	out := aside + 46*(kit.Noise(u, v, 16, 16)-0.5) + 9*rough
	out *= 1 + 2*kit.Smooth(-520, -800, z)
	cliffs := 13*kit.Smooth(27, 31, out) + 22*kit.Smooth(42, 47, out) + 26*kit.Smooth(62, 69, out)
	hills := 170 * kit.Smooth(75, 300, out) * kit.Noise(u, v, 7, 7)
	return 0.2*(min(out, 90)-14) + cliffs + hills + 6*rough - 4*kit.Smooth(14, 4, aside)
}

// gorge returns a model of a number of instances.
func gorge(instances int) *asset.Model {
	tops := make([]float32, gorgeAcross*gorgeAlong)
	parallel.Ranges(len(tops), func(first, end int) {
		for i := first; i < end; i++ {
			yield.Every(i)
			tops[i] = groundAt(columnAt(i)) + 0.5*kit.Random(i, 1)
		}
	})
	stones, trees := columns(), autumnTrees()
	instances-- // the river
	for i := 0; instances > 0; i++ {
		yield.Every(i)
		top, foot := tops[i], tops[i]
		if top < 0 {
			continue
		}
		for _, step := range [...]int{1, gorgeAcross - 1, gorgeAcross, gorgeAcross + 1} {
			foot = min(foot, tops[max(i-step, 0)], tops[min(i+step, len(tops)-1)])
		}
		x, z := columnAt(i)
		stone := &stones[stoneFor(i, top, top-foot)]
		stone.Copies = append(stone.Copies, asset.At(x, top, z).Scaled(columnWidth, top-foot+0.4, columnWidth))
		if instances--; instances > 0 && top > 2 && top-foot < 0.9 && kit.Random(i, 2) < 0.022 {
			if grove := kit.Noise(x/600, z/600, 14, 14); grove > 0.47 {
				tree, size := &trees[int(9*grove+1.7*kit.Random(i, 3))%len(trees)], 3+4*kit.Random(i, 4)
				tree.Copies = append(tree.Copies, sized(asset.At(x, top, z).Turned(7*kit.Random(i, 5), 0), size))
				instances--
			}
		}
	}
	const length = gorgeAlong * rowDepth
	river := asset.NewModel(asset.Quad(), kit.Plain(0x0c6c70, 0.22))
	river.Nodes[0].Transform = asset.At(0, 0, gorgeStart-length/2).Turned(0, -math.Pi/2).Scaled(200, length, 1)
	return &asset.Model{Nodes: append(append(stones, trees...), river.Nodes...)}
}

// stoneColors has the sides and the top of each kind of column: wet, bare in three tones, mossy and grassy.
var stoneColors = [...][2]uint32{
	{0x30343e, 0x40464e}, {0x4c4e5a, 0x6c6c74}, {0x5e5a62, 0x807870}, {0x786860, 0x988464}, {0x484a52, 0x547434}, {0x565458, 0x84883c},
}

func stoneFor(index int, top, drop float32) int {
	luck := kit.Random(index, 6)
	switch {
	case top < 0.6+luck:
		return 0
	case drop < 0.5+0.8*luck && top > 2+3*luck:
		return 4 + int(min(top/70+0.6*kit.Random(index, 7), 1))
	}
	return 1 + int(min(top/45+1.1*luck, 2))
}

// columns returns a node for each kind. Far away a column loses its bevel.
func columns() (nodes []asset.Node) {
	material := kit.Plain(0xffffff, 0.8)
	for _, colors := range stoneColors {
		side, top := asset.SRGB(colors[0]), asset.SRGB(colors[1])
		nodes = append(nodes, asset.Node{
			Parent: asset.NoParent, Transform: origin, Copies: []asset.Transform{},
			Parts:  []asset.Part{{Mesh: prism(side, top, 0.1), Material: material}},
			Levels: []asset.Level{{Below: 0.025, Parts: []asset.Part{{Mesh: prism(side, top, 0), Material: material}}}},
		})
	}
	return nodes
}

// prism is a hexagon 1 m across, which reaches 1 m down from the origin and darkens on the way.
func prism(side, top mgl32.Vec3, bevel float32) *asset.Mesh {
	const radius, sides = 0.57735, 6
	mesh := &asset.Mesh{}
	ring := func(radius, y float32, color mgl32.Vec3) {
		for i := range sides {
			cos, sin := kit.Circle(float32(i) / sides)
			mesh.Positions, mesh.Colors = append(mesh.Positions, mgl32.Vec3{radius * sin, y, radius * cos}), append(mesh.Colors, color.Vec4(1))
		}
	}
	join := func() {
		high := uint32(len(mesh.Positions) - sides)
		for i := range uint32(sides) {
			a, b := high+i, high+(i+1)%sides
			mesh.Indices = append(mesh.Indices, a-sides, b-sides, b, a-sides, b, a)
		}
	}
	ring(radius, -1, side.Mul(0.55))
	ring(radius, -bevel/2, side)
	join()
	if ring(radius*(1-1.5*bevel), 0, top); bevel > 0 {
		join()
	}
	lid := uint32(len(mesh.Positions) - sides)
	for i := range uint32(sides - 2) {
		mesh.Indices = append(mesh.Indices, lid, lid+i+1, lid+i+2)
	}
	return mesh
}

// autumnTrees returns a node for each colour of tree, which is 1 m high.
func autumnTrees() (nodes []asset.Node) {
	fine, coarse, far := fir(9, 6), fir(6, 3), fir(4, 1)
	for _, color := range []uint32{0x2c5438, 0x486c34, 0xe0a828, 0xd07820, 0x34603c} {
		leaves := kit.Plain(color, 1)
		nodes = append(nodes, asset.Node{
			Parent: asset.NoParent, Transform: origin, Copies: []asset.Transform{}, Parts: []asset.Part{{Mesh: fine, Material: leaves}},
			Levels: []asset.Level{
				{Below: 0.04, Parts: []asset.Part{{Mesh: coarse, Material: leaves}}},
				{Below: 0.012, Parts: []asset.Part{{Mesh: far, Material: leaves}}},
			},
		})
	}
	return nodes
}

// fir is a trunk under some tiers of boughs.
func fir(sides, tiers int) *asset.Mesh {
	outline := []mgl32.Vec2{{0.025, -0.1}}
	for tier := range tiers {
		up := float32(tier) / float32(tiers)
		outline = append(outline, mgl32.Vec2{0.02 + 0.5*up*(1-up), 0.16 + 0.84*up}, mgl32.Vec2{0.24 * (1 - 0.9*up), 0.12 + 0.84*up})
	}
	mesh := kit.Lathe(sides, append(outline, mgl32.Vec2{0, 1})...)
	mesh.Normals = nil // facets, like the stone's
	return mesh
}
