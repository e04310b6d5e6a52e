package demo

import (
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// atriumTree is where the tree stands: at the far end of the pool.
var atriumTree = asset.At(0, 0.4, -4.5)

// atriumAutumn is the colours of its leaves.
var atriumAutumn = []uint32{0xf2c230, 0xf09c20, 0xdc6420}

// furnishAtrium adds all that has colour, but for the walls.
func furnishAtrium(set kit.Set) {
	stone := kit.Plain(0xe4dccb, 0.45)
	addPool(set.In(asset.At(0, 0, 1.5)), stone)
	addTree(set.In(atriumTree), stone)

	green, clay, pole := foliage(0x527d2c), kit.Plain(0xc47c54, 0.75), kit.Metal(0x8a6a3c, 0.4)
	cloths := []*asset.Material{kit.Woven(0xcc3030, 0xf0c060, 4), kit.Woven(0x2468b4, 0xe8dcc0, 4)}
	banner, rod, rug, bush := kit.Banner(1.1, 3.9), asset.Cylinder(8), asset.Cube(), kit.Bush()
	vines := []*asset.Mesh{kit.Vine(1, 1.9, 2.4), kit.Vine(2, 1.4, 1.5)}
	pot := kit.Lathe(16, outline(0, 0, 0.19, 0, 0.3, 0.3, 0.32, 0.5, 0.36, 0.52, 0.36, 0.58, 0.29, 0.58, 0.29, 0.5, 0, 0.5)...)
	for _, side := range []int{1, 3} {
		wing, _ := atriumWing(set, side)
		for i := range 5 {
			at := wing.In(asset.At(cloisterBay*float32(i-2), 0, 0))
			if i%2 == 0 {
				flag := at.In(asset.At(0, 7.6, 0.15).Turned(-math.Pi/2, 0))
				flag.Add(rod, pole, asset.At(0.75, 0, 0).Turned(math.Pi/2, math.Pi/2).Scaled(0.04, 1.5, 0.04))
				flag.Add(banner, cloths[(i/2+side/2+1)%2], asset.At(0.86, 0, 0))
				at.Add(rug, cloths[(i/2+side/2+1)%2], asset.At(0, arcadeStep, -1.38).Turned(math.Pi/2, 0).Scaled(2.05, 0.03, 5.4))
				continue
			}
			at.Add(vines[(i/2+side/2)%2], green, asset.At(0, lowerStorey+1.1, 0.25))
			at.Add(pot, clay, asset.At(0, 0, 0.95))
			at.Add(bush, green, asset.At(0, 0.92, 0.95).Scaled(0.46, 0.46, 0.46))
		}
	}
}

func foliage(color uint32) *asset.Material {
	m := kit.Plain(color, 0.55)
	m.DoubleSided = true
	return m
}

func addPool(set kit.Set, stone *asset.Material) {
	const width, length, kerb = 2.2, 7.4, 0.28
	water := kit.Paint(128, 2, func(u, v float32) kit.Texel {
		return kit.Texel{Color: asset.SRGB(0x1d737c), Roughness: 0.06, Height: 0.012 * kit.Noise(u, v, 3, 3)}
	})
	set.Box(water, origin, width+kerb, 0.2, length+kerb)
	for _, side := range []float32{-1, 1} {
		set.Box(stone, asset.At(side*(width+kerb)/2, 0, 0), kerb, 0.32, length)
		set.Box(stone, asset.At(0, 0, side*(length+kerb)/2), width+2*kerb, 0.32, kerb)
	}
}

func addTree(set kit.Set, stone *asset.Material) {
	set.Add(kit.Lathe(32, outline(1.4, -0.4, 1.4, -0.3, 1.33, -0.3, 1.33, 0, 1.45, 0, 1.45, 0.09, 1.05, 0.09, 1.05, 0)...), stone, origin)
	bark, tree := kit.Plain(0x6a5440, 0.9), kit.NewTree(3)
	set.Add(asset.Cylinder(16), bark, origin.Scaled(2.3, 0.04, 2.3))
	set.Add(&tree.Wood, bark, origin)
	for i, color := range atriumAutumn {
		set.Add(&tree.Leaves[i].Mesh, foliage(color), origin)
	}
}
