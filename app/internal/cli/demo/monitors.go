package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// monitors is the night guard's desk in a museum. The hall's camera sees a display on the wall, which
// shows the exhibit's camera: a chain. The desk's camera sees its own screen.
func monitors() *script.Scene {
	scene := &script.Scene{Sky: &script.Sky{Sky: kit.PaintSky(nightfall)}}
	add := func(things ...*script.Thing) *script.Thing {
		scene.Things = append(scene.Things, things...)
		return things[0]
	}
	feed := func(caption string, from *script.Thing) *asset.Material {
		target := &asset.Target{Name: from.Name, Width: 512, Height: 288}
		scene.Views = append(scene.Views, script.View{
			View: engine.View{Target: target}, From: script.Camera{Lens: *from.Camera, Thing: from, Node: script.NoNode}, Caption: caption,
		})
		screen := kit.Glow(mgl32.Vec3{1, 1, 1}, 1)
		screen.EmissiveMap, screen.Specular = asset.Map{Target: target, Sampler: asset.Sampler{WrapU: asset.Clamp, WrapV: asset.Clamp}}, 0.2
		return screen
	}
	exhibit, deskAt := asset.At(2.7, 0, -8), asset.At(-0.5, 0, -1.75).Turned(0.3, 0)

	add(camera("guard", 42, kit.Aim(0, 1.42, 0.3, 0, 1.35, -2)))
	add(armillary(exhibit)...)
	robot := add(patrol(exhibit)...)
	eye := add(camera("robot", 60, asset.At(0, 1.05, -0.3).Turned(-1.15, 0.22)))
	eye.Parent = robot
	hall := add(securityCamera("hall", 40, kit.Aim(7.4, 3.7, -11.2, 0, 1.7, -7.4), 14)...)
	closeUp := add(securityCamera("exhibit", 24, kit.Aim(-1.6, 3.4, -3, 2.7, 2.15, -8), 0)...)
	overShoulder := add(securityCamera("desk", 14, kit.Aim(0.75, 1.75, 0.9, -0.2, 1.1, -1.84), 0)...)

	set := kit.NewSet()
	screens := [...]*asset.Material{feed("1 HALL", hall), feed("2 EXHIBIT", closeUp), feed("3 PATROL", eye), feed("4 DESK", overShoulder)}
	scene.Views[3].Exposure = new(float32(0.45)) // an automatic one would brighten each echo further
	museum(set, exhibit, screens[1])
	desk(set.In(deskAt), screens)
	add(&script.Thing{Transform: origin, Model: set.Model()})
	return scene
}

func nightfall(toward mgl32.Vec3) mgl32.Vec3 {
	night := kit.Mix(mgl32.Vec3{0.025, 0.055, 0.16}, mgl32.Vec3{0.012, 0.02, 0.05}, kit.Smooth(0.1, 0.5, toward.Y()))
	afterglow := kit.Mix(mgl32.Vec3{0.06, 0.05, 0.1}, mgl32.Vec3{0.36, 0.14, 0.07}, kit.Smooth(0.2, -1, toward.Z()))
	return kit.Mix(mgl32.Vec3{0.02, 0.014, 0.012}, kit.Mix(afterglow, night, kit.Smooth(-0.06, 0.16, toward.Y())), kit.Smooth(-0.04, 0, toward.Y()))
}

// securityCamera returns a camera in its housing, which pans some degrees each way, and its pole.
func securityCamera(name string, fov float32, at asset.Transform, pan float32) []*script.Thing {
	housing, white, black := kit.NewSet(), kit.Plain(0xdedede, 0.35), kit.Plain(0x0c0c0e, 0.2)
	housing.Box(white, asset.At(0, 0, 0.22), 0.15, 0.13, 0.36)
	housing.Box(white, asset.At(0, 0.075, 0.2), 0.18, 0.02, 0.42)
	housing.Add(asset.Cylinder(20), black, asset.At(0, 0, 0.03).Turned(0, math.Pi/2).Scaled(0.1, 0.04, 0.1))
	housing.Add(asset.Sphere(8), kit.Glow(mgl32.Vec3{1, 0.02, 0.01}, 20), asset.At(0.055, -0.045, 0.04).Scaled(0.025, 0.025, 0.025))
	c := camera(name, fov, at)
	if c.Model = housing.Model(); pan > 0 {
		c.Move = script.Formula(func(seconds float64, now script.State) script.State {
			now.Transform.Rotation = script.Euler(mgl32.Vec3{0, pan * float32(math.Sin(seconds/2)), 0}).Mul(now.Transform.Rotation)
			return now
		})
	}
	x, y, z := at.Position.Sub(at.Forward().Mul(0.2)).Elem()
	pole := asset.At(x, (y+museumHeight)/2, z).Scaled(0.04, museumHeight-y, 0.04)
	return []*script.Thing{c, {Transform: pole, Model: asset.NewModel(asset.Cylinder(12), black)}}
}
