package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// The cistern is a grid of vaulted bays. Its nave runs from the origin along -Z.
const (
	cisternBay                  = 4.4
	cisternAisles, cisternDepth = 5, 8
	cisternSpring               = 4.2 // where the arches begin
)

// lights is a vaulted cistern that is lit by nothing but 4,096 drifting sparks.
func lights() *script.Scene {
	scene := &script.Scene{
		ScreenView: lowKey(),
		Things: []*script.Thing{
			{Transform: origin, Model: cistern()},
			camera("nave", 52, kit.Aim(0.7, 1.7, -1.6, -1.4, 2.7, -14)),
			camera("aisles", 50, kit.Aim(-10.2, 1.7, -12.4, 0, 2.7, -14.4)),
		},
		Sky: &script.Sky{Sky: asset.UniformSky(mgl32.Vec3{0.006, 0.008, 0.018})},
	}
	scene.Fog.Fog = asset.Fog{Density: 0.05, Anisotropy: 0.3, Height: 0.6, Falloff: 3, Noise: 0.7, NoiseSize: 3, Wind: mgl32.Vec3{0.1, 0.05, -0.3}}
	for s, swarm := range []struct {
		count       int
		first, last uint32 // colours
		candela     float32
		reach       float32
		lap         float64 // seconds
		path        func(along float32, random func(int) float32) mgl32.Vec3
	}{
		{1024, 0xff7a1e, 0xffc860, 0.045, 2.8, 70, river},
		{1024, 0xff5a3c, 0xffd9a0, 0.035, 3.6, 26, whirl},
		{2048, 0x6a50ff, 0x30d0ff, 0.06, 2.4, 30, creeper},
	} {
		sparks := sparks(swarm.first, swarm.last, swarm.candela, swarm.reach)
		for i := range swarm.count {
			random := func(k int) float32 { return kit.Random(i, 16*s+k) }
			size := 0.6 + random(0)*random(0)
			move := func(seconds float64, now script.State) script.State {
				laps := float64(random(1)) + seconds/swarm.lap*float64(0.7+0.6*random(2))
				lap := math.Floor(laps)
				now.Transform.Position, now.Segment = swarm.path(float32(laps-lap), random), int(lap)
				return now
			}
			scene.Things = append(scene.Things, &script.Thing{Transform: origin.Scaled(size, size, size), Model: sparks[i%len(sparks)], Move: script.Formula(move)})
		}
	}
	return scene
}

// sparks returns glowing specks, each with its light, in shades from one colour to another.
func sparks(first, last uint32, candela, reach float32) []*asset.Model {
	speck, models := asset.Sphere(8), make([]*asset.Model, 8)
	for i := range models {
		color := kit.Mix(asset.SRGB(first), asset.SRGB(last), float32(i)/float32(len(models)-1))
		set := kit.NewSet()
		set.Add(speck, kit.Glow(color, 1.3), origin.Scaled(0.034, 0.034, 0.034))
		set.Light(asset.Light{Color: color, Intensity: candela, Range: reach, NoShadow: true}, origin)
		models[i] = set.Model()
	}
	return models
}

// A path takes a spark's own random numbers, from the third on. Each begins and ends inside the
// masonry, so that no spark is seen to appear.

// river winds down the nave.
func river(along float32, random func(int) float32) mgl32.Vec3 {
	_, bend := kit.Circle(3.1*along + 0.55)
	_, swell := kit.Circle(4.3 * along)
	cos, sin := kit.Circle(7*along + random(3))
	spread := 0.08 + 0.75*random(4)*random(4)
	return mgl32.Vec3{0.8*bend + spread*cos, 0.7 + 0.25*swell + 0.5*spread*sin, 3 - along*(cisternBay*cisternDepth+4)}
}

// whirl rises in three arms under the middle of the nave.
func whirl(along float32, random func(int) float32) mgl32.Vec3 {
	cos, sin := kit.Circle(2.2*along + float32(int(3*random(3)))/3 + 0.08*random(4))
	radius := (0.4 + 5.6*(along-0.35)*(along-0.35)) * (0.85 + 0.25*random(5))
	return mgl32.Vec3{radius * cos, 8*along - 0.3, radius*sin - 3*cisternBay}
}

// creeper climbs around a column, and spreads under the vaults.
func creeper(along float32, random func(int) float32) mgl32.Vec3 {
	across, down := int(random(3)*(cisternAisles-1)), int(random(4)*(cisternDepth-1))
	cos, sin := kit.Circle(2.5*along + kit.Random(across, down) + 0.06*random(5))
	radius := 0.75 + 0.2*random(6) + 1.4*kit.Smooth(0.4, 0.85, along)
	return pier(across+1, down+1).Add(mgl32.Vec3{radius * cos, 8*along - 0.3, radius * sin})
}

// pier returns a corner of the grid of bays.
func pier(across, down int) mgl32.Vec3 {
	return mgl32.Vec3{cisternBay * (float32(across) - cisternAisles/2.0), 0, cisternBay * (0.5 - float32(down))}
}

func cistern() *asset.Model {
	const width, length, thickness, height = cisternBay * cisternAisles, cisternBay * cisternDepth, 0.8, 8
	set := kit.NewSet()
	stone, brick := kit.Stone(0xb9b2a4, 0.5), kit.Brick(0x8a6250, 0xc2a184)
	column, arch, vault := kit.Column(cisternSpring-0.5, 0.3), kit.Arch(cisternBay-thickness, cisternBay/2+0.4, thickness), kit.Vault(cisternBay)
	for across := range cisternAisles + 1 {
		for down := range cisternDepth + 1 {
			corner := set.In(asset.At(pier(across, down).Elem()))
			corner.Box(stone, asset.At(0, 0.125, 0), 1, 0.25, 1)
			corner.Add(column, stone, asset.At(0, 0.25, 0))
			corner.Box(stone, asset.At(0, cisternSpring-0.125, 0), 1, 0.25, 1)
			corner.Box(brick, asset.At(0, cisternSpring+1, 0), thickness, 2, thickness)
			if across < cisternAisles {
				corner.Add(arch, brick, asset.At(cisternBay/2, cisternSpring, 0))
			}
			if down < cisternDepth {
				corner.Add(arch, brick, asset.At(0, cisternSpring, -cisternBay/2).Turned(math.Pi/2, 0))
			}
			if across < cisternAisles && down < cisternDepth {
				corner.Add(vault, brick, asset.At(cisternBay/2, cisternSpring, -cisternBay/2))
			}
		}
	}
	hall := set.In(asset.At(0, 0, (cisternBay-length)/2))
	hall.Box(kit.Marble(0x4b4f52, 0x66686a, 1.1, 0.2), asset.At(0, -0.25, 0), width+2, 0.5, length+2)
	for _, side := range []float32{-1, 1} {
		hall.Box(brick, asset.At(side*(width+0.5)/2, height/2, 0), 0.5, height, length+1)
		hall.Box(brick, asset.At(0, height/2, side*(length+0.5)/2), width+1, height, 0.5)
	}
	return set.Model()
}
