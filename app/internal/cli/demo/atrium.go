package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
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
	sky := script.Day(atriumSun(0), 60) // a hazy day, whose shade is not too deep for a screen
	sky.Move = script.Formula(func(seconds float64, now script.State) script.State {
		now.Transform = script.SunToward(atriumSun(seconds))
		return now
	})
	scene := &script.Scene{
		Things: []*script.Thing{
			{Transform: origin, Model: set.Model()},
			camera("court", 56, kit.Aim(0, 1.5, 10.5, 0, 3.1, -5)),
			camera("arcade", 58, kit.Aim(5.8, 1.55, 5.5, 3.5, 2, -4)),
			camera("gallery", 56, kit.Aim(-0.75, 6.5, 8.9, 1, 3.5, -4)),
		},
		Sky: sky, Probes: atriumProbes(), Seconds: atriumDay,
	}
	scene.Fog.Fog = asset.Fog{Density: 0.006, Anisotropy: 0.4, Height: eavesHeight, Falloff: 2} // dust, for the sun to make shafts in
	scene.Things = append(scene.Things, fallingLeaves()...)
	scene.ScreenView.Look.ExposureCompensation = 0.6 // the walls are white, and a meter takes them for grey
	return scene
}

// atriumSun returns the way to the sun. It stays high enough to reach the floor, and at the end of the court where the cameras are.
func atriumSun(seconds float64) mgl32.Vec3 {
	east := -math.Cos(2*math.Pi*seconds/atriumDay + 0.5)
	return mgl32.Vec3{float32(0.7 * east), 1, 0.46}.Normalize()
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
		Grids: []sh.Grid{{Box: sh.Box{Centre: mgl32.Vec3{0, 4.2, 0}, Size: mgl32.Vec3{outerWidth + 0.4, 9, outerLength + 0.4}}, Counts: [3]int{12, 8, 18}}},
		Reflections: []sh.ReflectionProbe{
			room(0, courtWidth, eavesHeight, courtLength),
			room(-aisle, cloisterBay, lowerStorey, outerLength), room(aisle, cloisterBay, lowerStorey, outerLength),
		},
	}
}
