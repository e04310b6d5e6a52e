package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// townSun rises towards -X, and leans to +Z at noon. It is summer, so the night is the shorter part.
func townSun(seconds float64) mgl32.Vec3 {
	const morning, latitude, declination = -0.8, 0.75, 0.2
	turned := morning + 2*math.Pi*seconds/townDay
	west, high := math.Sincos(turned + 0.3*math.Sin(2*turned)) // it lingers near the horizon
	overEquator := mgl32.Vec3{float32(west), float32(high), -declination}
	return mgl32.Rotate3DX(latitude).Mul3x1(overEquator).Normalize()
}

func townSky() *script.Sky {
	sky := script.Day(townSun(0), 2)
	sky.Move = script.Formula(func(seconds float64, now script.State) script.State {
		now.Transform = script.SunToward(townSun(seconds))
		return now
	})
	return sky
}

// townLamps are the lights of the houses and the streets, which come on one by one as the sun sets.
type townLamps struct {
	lights []*script.Thing
	// flames holds what glows in the street lamps.
	flames             kit.Set
	iron, flame, shade *asset.Material
	post, hood, globe  *asset.Mesh
}

func newTownLamps() *townLamps {
	l := &townLamps{
		flames: kit.NewSet(), iron: kit.Plain(0x24262a, 0.5), flame: kit.Glow(asset.SRGB(0xffc078), 3), shade: kit.Plain(0xe8dcc0, 0.8),
		post:  kit.Lathe(8, outline(0, 0, 0.11, 0, 0.06, 0.6, 0.04, 2.9, 0, 2.9)...),
		hood:  kit.Lathe(8, outline(0, 0, 0.26, 0, 0.05, 0.18, 0, 0.3)...),
		globe: kit.Lathe(8, outline(0, 0, 0.09, 0, 0.17, 0.36, 0, 0.36)...),
	}
	l.flame.NoShadow, l.shade.NoShadow = true, true
	return l
}

// addToHouse hangs a lamp in most storeys, and always in the house of seed 0.
func (l *townLamps) addToHouse(set kit.Set, house asset.Transform, seed int, tall bool) {
	for storey := range 2 {
		if storey == 1 && !tall || seed != 0 && kit.Random(seed, 7+storey) > 0.6 {
			continue
		}
		at := asset.At(-0.75, houseStorey*float32(storey+1)-0.75, 0.3).In(house)
		set.In(at).Add(l.hood, l.shade, asset.At(0, 0.08, 0))
		set.In(at).Box(l.iron, asset.At(0, 0.45, 0), 0.015, 0.3, 0.015)
		l.add(kit.Point([]uint32{0xffc888, 0xffb468, 0xffd8a8}[int(99*kit.Random(seed, 9))%3], 6, 8), at, 0.12*kit.Random(seed, 10+storey)-0.04)
	}
}

// streetLampsLit is the height of the sun, as a sine, below which they burn.
const streetLampsLit = 0.01

func (l *townLamps) addToStreet(set kit.Set, at asset.Transform) {
	set = set.In(at)
	set.Add(l.post, l.iron, origin)
	set.Add(l.globe, l.shade, asset.At(0, 2.9, 0))
	set.Add(l.hood, l.iron, asset.At(0, 3.26, 0))
	l.flames.In(at).Add(l.globe, l.flame, asset.At(0, 2.89, 0).Scaled(1.1, 1, 1.1))
	l.add(kit.Point(0xffd09c, 3.5, 12), asset.At(0, 3.15, 0).In(at), streetLampsLit)
}

// add places a light that is on while the sun is below a height.
func (l *townLamps) add(light asset.Light, at asset.Transform, below float32) {
	l.lights = append(l.lights, &script.Thing{Transform: at, Light: &light, Move: script.Formula(func(seconds float64, now script.State) script.State {
		now.Light.Intensity *= kit.Smooth(below, below-0.01, townSun(seconds).Y())
		return now
	})})
}

func (l *townLamps) things() []*script.Thing {
	return append(l.lights, &script.Thing{Transform: origin, Model: l.flames.Model(), Move: script.Formula(func(seconds float64, now script.State) script.State {
		if townSun(seconds).Y() > streetLampsLit {
			now.Transform.Position[1], now.Segment = -4, 1 // under the street
		}
		return now
	})})
}
