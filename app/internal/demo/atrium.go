package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/demo/kit"
	"github.com/sconce3d/sconce/app/internal/script"
	"github.com/sconce3d/sconce/sh"
)

// atriumDay is the seconds in which the sun crosses the court and comes back.
const atriumDay = 180

// atrium is a court of two storeys, open to the sky. Its stone is all one pale colour: every tint on
// it is sunlight that has bounced off a wall, a rug, a banner or the tree.
func atrium() *script.Scene {
	set := kit.NewSet()
	newCloister().build(set)
	furnishAtrium(set)
	sky := script.Day(atriumSun(0))
	sky.Move = func(seconds float64, now script.State) script.State {
		now.Transform = origin.LookingAt(atriumSun(seconds).Mul(-1))
		return now
	}
	return &script.Scene{
		Things: []*script.Thing{
			{Transform: origin, Model: set.Model()},
			camera("court", 58, kit.Aim(-2.2, 1.7, 8.2, 0.9, 3.4, -5)),
			camera("arcade", 60, kit.Aim(6.5, 1.6, 8, 3.4, 1.9, -4)),
			camera("gallery", 58, kit.Aim(-3.6, 6.5, 7.9, 1.5, 3.6, -4)),
		},
		Sky: sky, Probes: atriumProbes(), Seconds: atriumDay,
	}
}

// atriumSun returns the way to the sun. It stays high enough to reach the floor, and at the end of the court where the cameras are.
func atriumSun(seconds float64) mgl32.Vec3 {
	east := -math.Cos(2*math.Pi*seconds/atriumDay + 0.5)
	return mgl32.Vec3{float32(0.72 * east), 1, 0.5}.Normalize()
}

// atriumProbes has a grid whose probes fall between the columns, and a box to reflect for the court and for each long arcade.
func atriumProbes() sh.Layout {
	const outerWidth, outerLength = courtWidth + 2*cloisterBay, courtLength + 2*cloisterBay
	room := func(x, width, height, length float32) sh.ReflectionProbe {
		return sh.ReflectionProbe{
			Box:      sh.Box{Centre: mgl32.Vec3{x, height/2 - 0.05, 0}, Size: mgl32.Vec3{width, height, length}},
			Position: mgl32.Vec3{x, 1.2, 1.5}, Fade: 0.3,
		}
	}
	const aisle = (courtWidth + cloisterBay) / 2
	return sh.Layout{
		Grids: []sh.Grid{{Box: sh.Box{Centre: mgl32.Vec3{0, 4.6, 0}, Size: mgl32.Vec3{outerWidth + 1, 10, outerLength + 1}}, Counts: [3]int{17, 11, 26}}},
		Reflections: []sh.ReflectionProbe{
			room(0, courtWidth, eavesHeight, courtLength),
			room(-aisle, cloisterBay, lowerStorey, outerLength), room(aisle, cloisterBay, lowerStorey, outerLength),
		},
	}
}
