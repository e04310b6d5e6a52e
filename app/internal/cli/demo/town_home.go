package demo

import (
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// furnishHome fills the house on the origin. By day only the sun and the sky light it.
func furnishHome(set kit.Set) {
	const back = houseWall - houseDepth/2
	oak, brass := kit.Wood(0x5c3c22, 0x8c6238), kit.Metal(0xd8b060, 0.2)
	set.Add(asset.Cube(), kit.Woven(0xb03028, 0xe8c878, 3), asset.At(-1.2, 0, -0.3).Turned(math.Pi/2, 0).Scaled(2.4, 0.03, 3.4))

	table := set.In(asset.At(-1.2, 0, -0.3))
	addLegged(table, oak, 1.8, 0.76, 0.95)
	table.Add(kit.Lathe(32, outline(0, 0, 0.07, 0, 0.13, 0.12, 0.12, 0.2, 0.05, 0.3, 0.07, 0.36, 0.055, 0.36, 0.04, 0.3)...), brass, asset.At(-0.35, 0.76, 0))
	table.Add(kit.Lathe(32, outline(0, 0, 0.08, 0, 0.2, 0.08, 0.19, 0.085, 0.07, 0.015, 0, 0.015)...), kit.Plain(0x2860a8, 0.1), asset.At(0.35, 0.76, 0.05))
	for i, at := range []asset.Transform{asset.At(-0.45, 0, -0.7), asset.At(0.45, 0, -0.75), asset.At(-0.4, 0, 0.8)} {
		chair := table.In(at.Turned(float32(i/2)*math.Pi+0.4*kit.Random(i, 1)-0.2, 0))
		addLegged(chair, oak, 0.44, 0.45, 0.42)
		for _, side := range []float32{-0.18, 0.18} {
			chair.Box(oak, asset.At(side, 0.68, -0.19), 0.04, 0.5, 0.04)
		}
		chair.Box(oak, asset.At(0, 0.84, -0.19), 0.4, 0.12, 0.025)
	}

	addBookcase(set.In(asset.At(0.7, 0, back+0.17)), oak)
	set.Box(brass, asset.At(-1.9, 1.55, back+0.02), 1.9, 1.2, 0.04)
	set.Add(asset.Cube(), kit.Metal(0xf4f4f4, 0), asset.At(-1.9, 1.55, back+0.04).Scaled(1.78, 1.08, 0.02))
	set.Box(kit.Plain(0x2c6478, 0.35), asset.At(-1.9, 0.4, back+0.25), 1.9, 0.8, 0.48)
	set.Add(kit.Lathe(16, outline(0, 0, 0.16, 0, 0.24, 0.42, 0.2, 0.42, 0, 0.38)...), kit.Plain(0xc47c54, 0.75), asset.At(-3.25, 0, back+0.9))
	set.Add(kit.Bush(), foliage(0x527d2c), asset.At(-3.25, 0.8, back+0.9).Scaled(0.36, 0.46, 0.36))
	for i := range 5 {
		set.Box(oak, asset.At(1.5*float32(i-2), houseStorey-0.27, 0), 0.14, 0.16, houseDepth-houseWall)
	}
}

// addLegged adds a top on four legs.
func addLegged(set kit.Set, wood *asset.Material, width, height, depth float32) {
	set.Box(wood, asset.At(0, height-0.02, 0), width, 0.04, depth)
	for i := range 4 {
		set.Box(wood, asset.At(float32(i%2*2-1)*(width/2-0.05), height/2-0.02, float32(i/2*2-1)*(depth/2-0.05)), 0.05, height-0.04, 0.05)
	}
}

func addBookcase(set kit.Set, wood *asset.Material) {
	const width, shelves, apart = 1.6, 5, 0.4
	var bindings []*asset.Material
	for _, color := range []uint32{0x982c24, 0x2c4c7c, 0xd0b880, 0x386040, 0x503028} {
		bindings = append(bindings, asset.NewMaterial(asset.SRGB(color), 0.7))
	}
	for _, side := range []float32{-1, 1} {
		set.Box(wood, asset.At(side*width/2, shelves*apart/2+0.05, 0), 0.04, shelves*apart+0.1, 0.32)
	}
	book := asset.Cube()
	for shelf := range shelves + 1 {
		y := 0.08 + apart*float32(shelf)
		set.Box(wood, asset.At(0, y, 0), width, 0.03, 0.32)
		for i, x := 0, float32(0.04-width/2); shelf < shelves && x < width*(0.4*kit.Random(shelf, 0)); i++ {
			thickness, height := 0.03+0.04*kit.Random(shelf, i+1), 0.2+0.11*kit.Random(i+1, shelf+9)
			set.Add(book, bindings[int(100*kit.Random(i, shelf+20))%len(bindings)], asset.At(x+thickness/2, y+height/2, 0.02).Scaled(thickness-0.004, height, 0.2))
			x += thickness
		}
	}
}
