package kit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Leaves is a mesh of leaves, each folded along its rib. It needs a double-sided material.
type Leaves struct{ asset.Mesh }

// Add grows a leaf from its stalk to its tip, facing one way as well as it can.
func (l *Leaves) Add(stalk, toTip, facing mgl32.Vec3) {
	side := unit(toTip.Cross(facing))
	normal, length, first := unit(side.Cross(toTip)), toTip.Len(), uint32(len(l.Positions))
	for _, p := range [...]mgl32.Vec2{{0, 0}, {0.34, 0.42}, {0, 1}, {-0.34, 0.42}} {
		at := stalk.Add(toTip.Mul(p.Y())).Add(side.Mul(length * p.X())).Add(normal.Mul(0.3 * length * mgl32.Abs(p.X())))
		addVertex(&l.Mesh, at, unit(normal.Sub(side.Mul(p.X()))), p)
	}
	l.Indices = append(l.Indices, first, first+1, first+2, first, first+2, first+3)
}

// scatter returns a point in the cube from -1 to 1 that depends only on its arguments.
func scatter(a, b int) mgl32.Vec3 {
	return mgl32.Vec3{2*Random(a, 3*b) - 1, 2*Random(a, 3*b+1) - 1, 2*Random(a, 3*b+2) - 1}
}

var up = mgl32.Vec3{0, 1, 0}

// Tree is a broad tree about 6 m high that stands on the origin. Its leaves come in three lots, for three colours.
type Tree struct {
	Wood   asset.Mesh
	Leaves [3]Leaves
}

// NewTree grows the tree of a seed.
func NewTree(seed int) *Tree {
	t := &Tree{}
	t.branch(seed, 0, mgl32.Vec3{}, mgl32.Vec3{0.1, 1.7, 0}, 0.19)
	return t
}

func (t *Tree) branch(seed, depth int, from, span mgl32.Vec3, radius float32) {
	const forks, twigDepth, steps, taper = 3, 4, 4, 0.62
	ahead, bow := unit(span), scatter(seed, 0).Mul(0.4*span.Len())
	path := func(along float32) mgl32.Vec3 { return from.Add(span.Mul(along)).Add(bow.Mul(along * (1 - along))) }
	right := unit(ahead.Cross(mgl32.Vec3{0.1, 0, 1}))
	around := func(turns float32) mgl32.Vec3 {
		cos, sin := Circle(turns)
		return right.Mul(cos).Add(ahead.Cross(right).Mul(sin))
	}
	sides := max(12>>depth, 4)
	join(&t.Wood, Sheet(sides, steps, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		along := float32(row) / steps
		return path(1.04 * along).Add(around(float32(column) / float32(sides)).Mul(radius * (1 - (1-taper)*along))), mgl32.Vec2{}
	}))
	for i := range 90 * max(depth-twigDepth+2, 0) / 2 {
		spray := scatter(seed, 2*i+1)
		stalk := path(0.3 + 0.8*Random(seed, -i)).Add(mgl32.Vec3{0.45 * spray[0], 0.2 * spray[1], 0.45 * spray[2]})
		toTip := unit(mgl32.Vec3{spray[0], -0.45, spray[2]}).Mul(0.15 + 0.07*Random(i, seed))
		t.Leaves[int(2*Random(seed, 1<<20)+Random(i, -seed))].Add(stalk, toTip, up.Add(scatter(seed, 2*i+2).Mul(0.8)))
	}
	for i := 0; i < forks && depth < twigDepth; i++ {
		child := forks*seed + i + 1
		out := around(float32(i)/forks + Random(seed, 1<<21)).Mul(0.5 + 0.4*Random(child, 1<<22))
		length := 1.55 * float32(math.Pow(0.76, float64(depth))) * (0.8 + 0.4*Random(child, 1<<23))
		t.branch(child, depth+1, path(1-0.06*float32(i)), unit(ahead.Add(out).Add(up.Mul(0.08))).Mul(length), radius*taper*0.95)
	}
}

func join(to, mesh *asset.Mesh) {
	for _, index := range mesh.Indices {
		to.Indices = append(to.Indices, index+uint32(len(to.Positions)))
	}
	to.Positions, to.Normals, to.UVs[0] = append(to.Positions, mesh.Positions...), append(to.Normals, mesh.Normals...), append(to.UVs[0], mesh.UVs[0]...)
}

// Vine returns the leaves of a creeper that lies along the X axis, and trails down on the side of +Z.
func Vine(seed int, width, drop float32) *asset.Mesh {
	var leaves Leaves
	strands := int(width / 0.07)
	for strand := range strands {
		across := float32(strand)/float32(strands-1) - 0.5
		luck := Random(seed, strand)
		length := 0.25 + drop*(1-4*across*across)*(0.15+0.85*luck*luck)
		for i := range int(length / 0.04) {
			down, jog := 0.04*float32(i), scatter(seed<<10+strand, 2*i)
			stalk := mgl32.Vec3{width * across, 0.12 - down, 0.3*Smooth(-0.1, 0.35, down) - 0.1}.Add(jog.Mul(0.1 - 0.07*down/length))
			leaves.Add(stalk, unit(mgl32.Vec3{jog[0], -0.8, 0.5}).Mul(0.15-0.05*down/length), mgl32.Vec3{0, 0.6, 1}.Add(scatter(seed<<10+strand, 2*i+1).Mul(0.6)))
		}
	}
	return &leaves.Mesh
}

// Bush returns the leaves of a clipped ball of radius 1.
func Bush() *asset.Mesh {
	const count = 1000
	var leaves Leaves
	for i := range count {
		y := 2*(float32(i)+0.5)/count - 1
		cos, sin := Circle(float32(i) / math.Phi)
		level := float32(math.Sqrt(float64(1 - y*y)))
		out := mgl32.Vec3{level * cos, y, level * sin}
		leaves.Add(out.Mul(0.8+0.17*Random(i, 0)), unit(out.Cross(scatter(i, 1))).Add(out.Mul(0.5)).Mul(0.2), out)
	}
	return &leaves.Mesh
}
