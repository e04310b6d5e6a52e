package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// materials is a photographer's studio. Curved steps hold rows of spheres, polished on the left and
// rough on the right, around a turning knot. Beside that are four of glass and layered materials.
func materials() *script.Scene {
	set := kit.NewSet()
	brass, slate, glow := kit.Metal(0xe9c27c, 0.3), kit.Stone(0x28323e, 0.4), kit.Glow(asset.SRGB(0xffa040), 1.6)
	backdrop := kit.Plain(0x142c40, 0.8)
	backdrop.Specular = 0.3
	set.Add(kit.Sweep(96, 0.6, cove()...), backdrop, origin)
	set.Add(kit.Lathe(96, mgl32.Vec2{7, 0}, mgl32.Vec2{0, 0}), backdrop, origin)

	sphere, collar := asset.Sphere(64), kit.Lathe(32, mgl32.Vec2{0.26, 0}, mgl32.Vec2{0.26, 0.025}, mgl32.Vec2{0.17, 0.04}, mgl32.Vec2{0.2, 0.13})
	for row, finish := range []*asset.Material{kit.Plain(0xa50f18, 0), kit.Metal(0xffdc96, 0), kit.Plain(0x066a80, 0), kit.Metal(0xf4f3f0, 0)} {
		const tread, rise, spacing, turns = 0.95, 0.6, 0.95, 0.44
		radius, top := 2.7+tread*float32(row), 0.5+rise*float32(row)
		near, far := radius-tread/2, radius+tread/2
		set.Add(kit.Sweep(96, turns, mgl32.Vec2{far + 0.05, 0}, mgl32.Vec2{far + 0.05, top}, mgl32.Vec2{near, top}, mgl32.Vec2{near, top - 0.06},
			mgl32.Vec2{near + 0.05, top - 0.06}, mgl32.Vec2{near + 0.05, 0}), slate, origin)
		set.Add(kit.Sweep(96, turns, mgl32.Vec2{near + 0.01, top - 0.06}, mgl32.Vec2{near + 0.01, top - 0.1}), glow, origin)
		for _, side := range []float32{-1, 1} {
			set.In(origin.Turned(side*turns*math.Pi, 0)).Box(slate, asset.At(0, top/2+0.01, -radius-0.02), 0.12, top+0.02, tread+0.08)
		}
		count := 7 + 2*row
		for i := range count {
			m := *finish
			m.Roughness = 0.05 + 0.75*float32(math.Pow(float64(i)/float64(count-1), 1.5))
			place := set.In(asset.At(0, top, 0).Turned((float32(count-1)/2-float32(i))*spacing/radius, 0))
			place.Add(collar, brass, asset.At(0, 0, -radius))
			place.Add(sphere, &m, asset.At(0, 0.45, -radius).Scaled(0.76, 0.76, 0.76))
		}
	}

	for i, finish := range layeredFinishes() {
		x := [...]float32{-2.9, -1.75, 1.75, 2.9}[i]
		place := set.In(asset.At(x, 0, 2.7-0.5*mgl32.Abs(x)))
		place.Add(collar, brass, origin.Scaled(1.2, 1.2, 1.2))
		place.Add(sphere, finish, asset.At(0, 0.54, 0).Scaled(0.92, 0.92, 0.92))
	}

	dais := asset.At(0, 0, 1)
	set.Add(kit.Lathe(96, mgl32.Vec2{1.015, 0}, mgl32.Vec2{1.015, 0.05}, mgl32.Vec2{1, 0.05}), glow, dais)
	set.Add(kit.Lathe(96, mgl32.Vec2{1, 0.05}, mgl32.Vec2{1, 0.14}, mgl32.Vec2{0.98, 0.16}, mgl32.Vec2{0, 0.16}), kit.Plain(0x14181e, 0.25), dais)
	set.Light(kit.Spot(0xffe2bd, 620, 25, 38), kit.Aim(-8, 7.5, 3, 0, 0.8, -1.6))
	set.Light(kit.Spot(0xffc890, 420, 14, 21), kit.Aim(-3.2, 6, -2.2, 0.3, 0, 1.3))
	set.Light(kit.Spot(0x58c8ff, 230, 16, 85), kit.Aim(0, 3.2, -6.1, 0, 2, -12))

	knot := asset.NewModel(kit.Tube(256, 0.12, trefoil), kit.Metal(0xfbb894, 0.16))
	return &script.Scene{
		ScreenView: lowKey(),
		Things: []*script.Thing{
			{Transform: origin, Model: set.Model()},
			{Transform: asset.At(0, 0.9, 1), Model: knot, Move: script.Spin(mgl32.Vec3{0, 20, 0})},
			camera("front", 31, kit.Aim(0, 4.3, 10, 0, 1.2, -1.5)),
		},
		Sky: &script.Sky{Sky: kit.PaintSky(softboxes)},
	}
}

// cove is the outline of a backdrop that curves up from the floor.
func cove() []mgl32.Vec2 {
	outline := []mgl32.Vec2{{10, 7}}
	for i := range 13 {
		cos, sin := kit.Circle(float32(i) / 48)
		outline = append(outline, mgl32.Vec2{7 + 3*cos, 3 - 3*sin})
	}
	return outline
}

func trefoil(t float32) mgl32.Vec3 {
	cos2, sin2 := kit.Circle(2 * t)
	cos3, sin3 := kit.Circle(3 * t)
	return mgl32.Vec3{(2 + cos3) * sin2, (2 + cos3) * cos2, 1.5 * sin3}.Mul(0.21)
}

// softboxes gives polished things something to reflect: a warm key, a cool strip, and a panel overhead.
func softboxes(toward mgl32.Vec3) mgl32.Vec3 {
	radiance := kit.Mix(mgl32.Vec3{0.07, 0.075, 0.085}, mgl32.Vec3{0.3, 0.3, 0.33}, kit.Smooth(-0.05, 0.1, toward.Y()))
	for _, box := range []struct {
		at            asset.Transform
		width, height float32
		radiance      mgl32.Vec3
	}{
		{origin.Turned(0.7*math.Pi, 0.55), 0.55, 0.36, mgl32.Vec3{5.5, 4.7, 3.7}},
		{origin.Turned(-0.55*math.Pi, 0.3), 0.11, 0.55, mgl32.Vec3{2.6, 4.4, 7}},
		{origin.Turned(0, 1.2), 0.7, 0.12, mgl32.Vec3{3, 3, 3}},
		{origin.Turned(-0.88*math.Pi, 0.1), 0.5, 0.2, mgl32.Vec3{0.9, 0.6, 0.4}},
	} {
		if local := box.at.Rotation.Conjugate().Rotate(toward); local.Z() < 0 {
			x, y := mgl32.Abs(local.X()/local.Z()), mgl32.Abs(local.Y()/local.Z())
			radiance = radiance.Add(box.radiance.Mul(kit.Smooth(0.03, -0.03, x-box.width) * kit.Smooth(0.03, -0.03, y-box.height)))
		}
	}
	return radiance
}
