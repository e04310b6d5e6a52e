package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// A house has its door on the side of +Z.
const (
	houseWidth, houseDepth, houseStorey, houseWall = 8, 6.4, 2.9, 0.3
	doorWidth, doorHeight                          = 1.1, 2.15
	windowWidth, windowSill                        = 1.3, 0.85
)

// houses builds hollow houses, which share their meshes.
type houses struct {
	plasters, tiles, shutters []*asset.Material
	floor, ceiling            *asset.Material
	gable                     *asset.Mesh
}

func newHouses() *houses {
	h := &houses{floor: kit.Wood(0x7a5232, 0xa87848), ceiling: kit.Plain(0xeee8dc, 0.9), gable: &asset.Mesh{
		Positions: []mgl32.Vec3{{-1, 0, -1}, {-1, 0, 1}, {-1, 1, 0}, {1, 0, -1}, {1, 0, 1}, {1, 1, 0}},
		Indices:   []uint32{0, 1, 2, 4, 3, 5},
	}}
	for _, color := range []uint32{0xece2d0, 0xe4c490, 0xdca888, 0xf0ece4, 0xd8c8a8} {
		h.plasters = append(h.plasters, kit.Stone(color, 0.9))
	}
	for _, color := range []uint32{0xb45c38, 0x9c5038, 0xc07850} {
		h.tiles = append(h.tiles, kit.Paint(64, 1.2, func(u, v float32) kit.Texel {
			return kit.Texel{Color: asset.SRGB(color).Mul(0.7 + 0.5*kit.Noise(u, v, 4, 3)), Roughness: 0.8, Height: 0.03 * wave(4*u)}
		}))
	}
	for _, color := range []uint32{0x2c6478, 0x486c3c, 0x6c3c28, 0x8898a0} {
		h.shutters = append(h.shutters, kit.Plain(color, 0.6))
	}
	return h
}

// add builds one on the origin, in the colours of a seed. Only that of seed 0 has an open doorway.
func (h *houses) add(set kit.Set, seed int, tall bool) {
	plaster, shutters := h.plasters[seed%len(h.plasters)], h.shutters[seed%len(h.shutters)]
	set.Box(h.floor, asset.At(0, -0.1, 0), houseWidth-houseWall, 0.2, houseDepth-houseWall)
	storey := func(set kit.Set, front ...opening) {
		const inset = houseWall / 2
		addWall(set.In(asset.At(0, 0, houseDepth/2-inset)), plaster, shutters, houseWidth, front...)
		addWall(set.In(asset.At(0, 0, inset-houseDepth/2)), plaster, shutters, houseWidth)
		addWall(set.In(asset.At(inset-houseWidth/2, 0, 0).Turned(-math.Pi/2, 0)), plaster, shutters, houseDepth-houseWall, window(-1.3), window(1.3))
		addWall(set.In(asset.At(houseWidth/2-inset, 0, 0).Turned(math.Pi/2, 0)), plaster, shutters, houseDepth-houseWall, window(0))
		set.Box(h.ceiling, asset.At(0, houseStorey-0.1, 0), houseWidth-houseWall, 0.2, houseDepth-houseWall)
	}
	if storey(set, window(-2.4), opening{0, doorWidth, 0}, window(2.4)); seed != 0 {
		set.Box(shutters, asset.At(0, doorHeight/2, houseDepth/2-houseWall), doorWidth, doorHeight, 0.06)
	}
	if tall {
		set = set.In(asset.At(0, houseStorey, 0))
		storey(set, window(-2.4), window(2.4))
	}
	const rise, eaves = 1.6, 0.5
	set.Add(h.gable, plaster, asset.At(0, houseStorey, 0).Scaled(houseWidth/2, rise, houseDepth/2))
	pitch, slope := float32(math.Atan2(rise, houseDepth/2)), float32(math.Hypot(rise, houseDepth/2))
	for _, yaw := range []float32{0, math.Pi} {
		set.In(asset.At(0, houseStorey+rise, 0).Turned(yaw, pitch)).Box(h.tiles[seed%len(h.tiles)], asset.At(0, 0.03, (slope+eaves)/2), houseWidth+eaves, 0.14, slope+eaves)
	}
	set.Box(plaster, asset.At(2.2, houseStorey+rise, -1), 0.7, 1.5, 0.6)
}

// opening is a hole in a wall, from a sill up to the height of a door.
type opening struct{ at, width, sill float32 }

func window(at float32) opening { return opening{at, windowWidth, windowSill} }

// addWall builds one along X whose outside faces +Z. Its openings go from left to right.
func addWall(set kit.Set, plaster, shutters *asset.Material, length float32, openings ...opening) {
	// Blocks overlap, or light would pass between their rounded edges.
	block := func(left, right, bottom, top, thickness float32) {
		set.Box(plaster, asset.At((left+right)/2, (bottom+top)/2, 0), right-left, top-bottom, thickness)
	}
	const lap, recessed = 0.05, houseWall - 0.04
	from := -length / 2
	for _, o := range openings {
		left, right := o.at-o.width/2, o.at+o.width/2
		block(from, left, -0.2, houseStorey+lap, houseWall)
		block(left-lap, right+lap, doorHeight, houseStorey+lap, recessed)
		if from = right; o.sill > 0 {
			const height = doorHeight - windowSill
			block(left-lap, right+lap, -0.2, o.sill, recessed)
			middle := set.In(asset.At(o.at, o.sill+height/2, 0))
			middle.Box(shutters, origin, 0.05, height, 0.05)
			middle.Box(shutters, asset.At(0, 0.2, 0), o.width, 0.04, 0.04)
			for _, side := range []float32{-1, 1} {
				middle.Box(shutters, asset.At(side*0.7*o.width, 0, houseWall/2+0.03), 0.4*o.width, height, 0.04)
			}
		}
	}
	block(from, length/2, -0.2, houseStorey+lap, houseWall)
}
