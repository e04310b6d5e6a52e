package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// The court lies about the origin, and is longest along Z. The arcades around it are one bay deep.
const (
	cloisterBay              = 3.0
	courtWidth, courtLength  = 3 * cloisterBay, 6 * cloisterBay
	lowerStorey, upperStorey = 4.8, 3.5
	eavesHeight              = lowerStorey + upperStorey
	springHeight             = 2.85 // of the lower arches
	arcadeStep               = 0.12
)

// cloister is the atrium's building: vaulted arcades below, and a gallery with twice as many arches above.
type cloister struct {
	stone, plaster, wood, tile, bronze, opal *asset.Material

	column, arch, archivolt, vault, roundel, block *asset.Mesh
	colonnette, smallArch, baluster, rod, globe    *asset.Mesh
}

func newCloister() *cloister {
	c := &cloister{
		stone: kit.Stone(0xe4dccb, 0.7), plaster: kit.Plain(0xf0eadd, 0.9), wood: kit.Plain(0x9a6c44, 0.6), tile: kit.Plain(0xa8583a, 0.8),
		bronze: kit.Metal(0x8a6a3c, 0.4), opal: kit.Glow(mgl32.Vec3{1, 0.66, 0.34}, 3),

		column: kit.Column(springHeight-0.5, 0.2), arch: kit.Arch(cloisterBay-0.5, lowerStorey-springHeight, 0.5),
		archivolt: kit.Sweep(20, 0.5, outline(1.24, 0.27, 1.24, -0.27, 1.38, -0.27, 1.38, -0.3, 1.45, -0.3, 1.45, 0.3, 1.38, 0.3, 1.38, 0.27, 1.24, 0.27)...),
		vault:     kit.Vault(cloisterBay), roundel: asset.Torus(12, 0.2),
		colonnette: kit.Lathe(14, outline(0.16, 0, 0.16, 0.06, 0.11, 0.1, 0.11, 0.6, 0.09, 1.22, 0.115, 1.24, 0.09, 1.27, 0.11, 1.36, 0.17, 1.45)...),
		smallArch:  kit.Arch(cloisterBay/2-0.3, 1, 0.3),
		baluster:   kit.Lathe(6, outline(0.05, 0, 0.035, 0.08, 0.07, 0.22, 0.03, 0.55, 0.05, 0.72)...),
		rod:        asset.Cylinder(6), globe: asset.Sphere(16), block: asset.Cube(),
	}
	c.bronze.NoShadow = true // a globe's light is too soft for its fittings to cast any
	return c
}

// outline pairs radii and heights.
func outline(numbers ...float32) (points []mgl32.Vec2) {
	for i := 0; i < len(numbers); i += 2 {
		points = append(points, mgl32.Vec2{numbers[i], numbers[i+1]})
	}
	return points
}

// atriumWing returns the set as one side of the court has it, and how many bays it has. Its columns
// stand on the X axis, and the court is at +Z. Side 0 is at the world's -Z, and side 1 at its -X.
func atriumWing(set kit.Set, side int) (wing kit.Set, bays int) {
	length, away := float32(courtWidth), float32(courtLength/2)
	if side%2 == 1 {
		length, away = courtLength, courtWidth/2
	}
	return set.In(origin.Turned(float32(side)*math.Pi/2, 0)).In(asset.At(0, 0, -away)), int(length / cloisterBay)
}

func (c *cloister) build(set kit.Set) {
	floor, paving := kit.Marble(0xb9a78e, 0xdcd4c5, 0.75, 0.12), kit.Marble(0xdcd2c0, 0xe2dacb, 0.75, 0.16)
	set.Box(floor, asset.At(0, -0.3, 0), courtWidth+2*cloisterBay+2, 0.6, courtLength+2*cloisterBay+2)
	red, teal := kit.Stone(0xd4694a, 0.8), kit.Stone(0x58a8b0, 0.8)
	ochre := kit.Stone(0xecbc6a, 0.8)
	for side := range 4 {
		wing, bays := atriumWing(set, side)
		length := cloisterBay * float32(bays)
		// Each wing takes the corner on its left, so that no two surfaces coincide.
		slab := func(material *asset.Material, bottom, top, overhang float32) {
			wing.Box(material, asset.At((-cloisterBay-0.6-overhang)/2, (bottom+top)/2, (overhang-cloisterBay-0.6)/2), length+cloisterBay+0.6-overhang, top-bottom, cloisterBay+0.6+overhang)
		}
		slab(paving, -0.1, arcadeStep, 0.45)
		slab(c.stone, lowerStorey-0.02, lowerStorey+0.24, 0.42)
		slab(c.wood, eavesHeight+0.14, eavesHeight+0.4, 0.62)
		wing.Box([]*asset.Material{teal, red}[side%2], asset.At(0, lowerStorey/2, -cloisterBay-0.25), length+2*cloisterBay+1, lowerStorey, 0.6)
		wing.Box(ochre, asset.At(0, lowerStorey+upperStorey/2+0.1, -cloisterBay-0.25), length+2*cloisterBay+1, upperStorey+0.2, 0.6)
		wing.Box(c.stone, asset.At(0, 0.3, -cloisterBay), length+2*cloisterBay, 0.6, 0.2)
		wing.Box(c.stone, asset.At(0, lowerStorey-0.1, 0), length, 0.2, 0.64)
		wing.Box(c.stone, asset.At(0, lowerStorey+1, 0), length, 0.11, 0.36)
		wing.Box(c.stone, asset.At(0, eavesHeight+0.06, 0), length, 0.2, 0.44)
		for i := -1; i < bays; i++ {
			bay := wing.In(asset.At(cloisterBay*float32(i)-length/2, 0, 0))
			c.vaulted(bay)
			if i%3 == 1 {
				c.door(bay.In(asset.At(cloisterBay/2, 0, -cloisterBay)))
			}
			if i >= 0 {
				c.arcade(bay)
				c.gallery(bay.In(asset.At(0, lowerStorey+0.24, 0)))
			}
		}
	}
}

// vaulted is the room behind a bay, which runs from the origin along X, and its lamp.
func (c *cloister) vaulted(set kit.Set) {
	set.Box(c.stone, asset.At(cloisterBay, springHeight/2, 0.05-cloisterBay), 0.44, springHeight, 0.3)
	set.Box(c.stone, asset.At(cloisterBay, springHeight-0.08, 0.05-cloisterBay), 0.6, 0.18, 0.5)
	set.Add(c.archivolt, c.stone, asset.At(cloisterBay, springHeight, -cloisterBay/2).Turned(math.Pi/2, math.Pi/2).Scaled(1, 0.6, 1))
	set = set.In(asset.At(cloisterBay/2, springHeight, -cloisterBay/2))
	set.Add(c.vault, c.plaster, origin.Scaled(1, 0.9, 1))
	set.Add(c.rod, c.bronze, asset.At(0, 1.2, 0).Scaled(0.02, 1.5, 0.02))
	set.Add(c.rod, c.bronze, asset.At(0, 0.46, 0).Scaled(0.13, 0.06, 0.13))
	set.Add(c.globe, c.opal, asset.At(0, 0.3, 0).Scaled(0.3, 0.3, 0.3))
	set.Light(kit.Point(0xffd0a0, 0.35, 3.5), asset.At(0, 0.3, 0))
}

func (c *cloister) door(set kit.Set) {
	set.Box(c.stone, asset.At(0, 2.74, 0), 1.9, 0.12, 0.56)
	set.Box(c.stone, asset.At(0, 2.55, 0), 1.7, 0.3, 0.4)
	for _, side := range []float32{-1, 1} {
		set.Box(c.stone, asset.At(0.72*side, 1.2, 0), 0.22, 2.4, 0.38)
		set.Add(c.block, c.wood, asset.At(0.31*side, 1.2, 0).Scaled(0.61, 2.4, 0.24))
		for _, y := range []float32{0.72, 1.8} {
			set.Add(c.block, c.wood, asset.At(0.3*side, y, 0.11).Scaled(0.38, 0.9, 0.08))
		}
	}
}

func (c *cloister) arcade(set kit.Set) {
	set.Box(c.stone, asset.At(0, 0.2, 0), 0.62, 0.24, 0.62)
	set.Add(c.column, c.stone, asset.At(0, 0.32, 0))
	set.Box(c.stone, asset.At(0, springHeight-0.09, 0), 0.66, 0.18, 0.66)
	set.Add(c.block, c.plaster, asset.At(0, (springHeight+lowerStorey)/2, 0).Scaled(0.5, lowerStorey-springHeight, 0.5))
	set.Add(c.roundel, c.stone, asset.At(0, 4.15, 0.26).Turned(0, math.Pi/2).Scaled(0.5, 0.5, 0.5))
	set = set.In(asset.At(cloisterBay/2, springHeight, 0))
	set.Add(c.arch, c.plaster, origin)
	set.Add(c.archivolt, c.stone, origin.Turned(0, math.Pi/2))
}

func (c *cloister) gallery(set kit.Set) {
	const spring = upperStorey - 0.24 - 1
	for half := range 2 {
		at := set.In(asset.At(cloisterBay/2*float32(half), 0, 0))
		at.Add(c.block, c.stone, asset.At(0, 0.36, 0).Scaled(0.3, 0.72, 0.3))
		at.Add(c.colonnette, c.stone, asset.At(0, spring-1.45, 0))
		at.Add(c.block, c.plaster, asset.At(0, spring+0.5, 0).Scaled(0.3, 1, 0.3))
		at.Add(c.smallArch, c.plaster, asset.At(cloisterBay/4, spring, 0))
		for i := range 4 {
			at.Add(c.baluster, c.stone, asset.At(0.33+0.28*float32(i), 0, 0))
		}
		for i := range 5 {
			at.Add(c.rod, c.tile, asset.At(0.3*float32(i), spring+1.56, 0.05).Turned(0, math.Pi/2+0.3).Scaled(0.26, 1.4, 0.2))
		}
	}
}
