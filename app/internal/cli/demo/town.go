package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

const (
	// townWalk is the seconds from the hills to the far corner of the house.
	townWalk = 40
	// The door of that house starts to open this long into the walk.
	townDoorOpens = 25
	// townDay is the seconds from one morning to the next. The second walk is at dusk, and the third ends at dawn.
	townDay = 3 * townWalk
)

// town is a valley of 4 km with some hundred houses. The first camera comes down from the hills, along the main
// street, and into the one at its end.
func town() *script.Scene {
	set, houses := kit.NewSet(), newHouses()
	set.Add(valley(), meadow(), origin)
	lamps := newTownLamps()
	addStreets(set, houses, lamps)
	houses.add(set, 0, false)
	furnishHome(set)
	lamps.addToHouse(set, origin, 0, false)

	walk := camera("walk", 55, origin)
	walk.Move = script.Formula(func(seconds float64, now script.State) script.State {
		now.Transform, now.Segment = townWalkAt(math.Mod(seconds, townWalk)), int(seconds/townWalk)
		return now
	})
	door := kit.NewSet()
	door.Box(houses.shutters[0], asset.At(doorWidth/2, doorHeight/2, 0), doorWidth, doorHeight, 0.06)
	return &script.Scene{
		Things: append([]*script.Thing{
			{Transform: origin, Model: set.Model()},
			{Transform: asset.At(-doorWidth/2, 0, houseDepth/2-houseWall), Model: door.Model(), Move: script.Formula(func(seconds float64, now script.State) script.State {
				opened := kit.Smooth(townDoorOpens, townDoorOpens+2, float32(math.Mod(seconds, townWalk)))
				now.Transform, now.Segment = now.Transform.Turned(1.9*opened, 0), int(seconds/townWalk)
				return now
			})},
			walk,
			camera("street", 50, kit.Aim(1.5, 1.7, 34, -0.5, 2.6, 0)),
			camera("home", 62, townWalkAt(townWalk)),
		}, lamps.things()...),
		Sky: townSky(), Seconds: townWalk,
	}
}

// townWalkAt slows as it nears the house, so that the view changes at an even pace.
func townWalkAt(seconds float64) asset.Transform {
	const arrives = townDoorOpens + 4
	away := float32(5 * (math.Exp(4*(1-seconds/arrives)) - 1))
	if away < 0 {
		away = 1.4 * float32(math.Tanh(float64(away/1.4)))
	}
	high, aside := kit.Smooth(20, 300, away), kit.Smooth(arrives+2, townWalk, float32(seconds))
	eye := mgl32.Vec3{120*high*high + 2.7*aside, 1.6 + 48*high, houseDepth/2 + away}
	return asset.At(eye.Elem()).LookingAt(kit.Mix(mgl32.Vec3{0, 1.5 + 8*high, -3 + 70*high}, mgl32.Vec3{-2.2, 1.1, -1.4}, aside))
}

// valley is level under the town, and rises to hills around it.
func valley() *asset.Mesh {
	const steps, side = 128, 4000
	return kit.Sheet(steps+1, steps+1, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		u, v := float32(column)/steps, float32(row)/steps
		at := mgl32.Vec2{u - 0.5, 0.5 - v}.Mul(side)
		height := kit.Smooth(280, 1500, at.Len()) * 420 * kit.Smooth(0.2, 0.9, kit.Noise(u+1, v+1, 7, 7))
		return mgl32.Vec3{at[0], height - 0.12, at[1]}, at
	})
}

func meadow() *asset.Material {
	return kit.Paint(256, 700, func(u, v float32) kit.Texel {
		crop := kit.Mix(asset.SRGB(0x5c7a34), asset.SRGB(0xa8a050), kit.Smooth(0.4, 0.65, kit.Noise(u, v, 6, 6)))
		return kit.Texel{Color: crop.Mul(0.8 + 0.4*kit.Noise(u, v, 32, 32)), Roughness: 1}
	})
}

// addStreets lines streets that run along Z with houses, which thin out towards the fields.
func addStreets(set kit.Set, houses *houses, lamps *townLamps) {
	const apart, plot, plots = 30, 9.5, 18
	cobbles, leaves := kit.Stone(0xb0a490, 0.85), kit.Plain(0x33502a, 1)
	cypress := kit.Lathe(8, outline(0, 0, 0.5, 0.6, 0.9, 2.5, 0.7, 5.5, 0, 9)...)
	for street := -4; street <= 4; street++ {
		x := apart * float32(street)
		set.Box(cobbles, asset.At(x, -0.16, plot*(plots/2-1)), 11, 0.2, plot*plots)
		for i := range 2 * plots {
			side, along, seed := float32(i%2*2-1), float32(i/2)*plot+9, 100*street+i
			at := asset.At(x+side*(7.4+kit.Random(seed, 1)), 0, along).Turned(-side*math.Pi/2, 0)
			if (mgl32.Vec2{x, along - 60}).Len() < 60+110*kit.Random(seed, 2) && kit.Random(seed, 3) < 0.9 {
				tall := kit.Random(seed, 5) < 0.45
				houses.add(set.In(at), int(1000*kit.Random(seed, 4)), tall)
				lamps.addToHouse(set, at, seed, tall)
				if i%6 == 0 || i%6 == 3 {
					lamps.addToStreet(set, asset.At(x+side*3.4, 0, along+plot/2))
				}
			} else if size := 0.7 + 0.6*kit.Random(seed, 6); size > 0.85 {
				set.Add(cypress, leaves, at.Scaled(size, size, size))
			}
		}
	}
}
