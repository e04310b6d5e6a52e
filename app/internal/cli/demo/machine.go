package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

// A machine's case is a drum with a dome, on a plinth.
const (
	machineFoot   = 0.62
	machineRadius = 0.72
	machineDrum   = 1.15
)

// machineCase returns the case. Its two edges meet down the front, where they can be pulled apart.
func machineCase() *asset.Mesh {
	const columns, drumRows, domeRows, seam = 128, 40, 36, 1e-4
	return kit.Sheet(columns, drumRows+domeRows, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		u := seam + (1-2*seam)*float32(column)/columns
		cos, sin := kit.Circle(u)
		out, up := kit.Circle(float32(max(row-drumRows, 0)) / (domeRows + 4) / 4)
		height := machineFoot + machineDrum*min(float32(row)/drumRows, 1) + machineRadius*up
		return mgl32.Vec3{machineRadius * out * sin, height, machineRadius * out * cos}, mgl32.Vec2{8 * u, -float32(row) / 20}
	})
}

// enamel is a riveted plate in each unit of UV.
func enamel(color uint32) *asset.Material {
	base := asset.SRGB(color)
	m := kit.Paint(256, 1, func(u, v float32) kit.Texel {
		x, y := min(u, 1-u), min(v, 1-v)
		along := float32(math.Remainder(float64(max(x, y)-1.0/16), 1.0/8))
		rivet := kit.Smooth(0.028, 0.008, mgl32.Vec2{min(x, y) - 1.0/16, along}.Len())
		plate, wear := kit.Smooth(0, 0.02, min(x, y)), kit.Noise(u, v, 3, 3)
		return kit.Texel{Color: base.Mul((0.2 + 0.8*plate) * (0.8 + 0.3*wear)), Roughness: 0.22 + 0.2*wear, Height: 0.008*plate + 0.016*rivet}
	})
	m.DoubleSided = true
	return m
}

// machineStand builds what is outside a case.
func machineStand(set kit.Set, lamp mgl32.Vec3) {
	iron, brass := kit.Plain(0x1c2026, 0.35), kit.Metal(0xe0b868, 0.3)
	set.Add(kit.Lathe(64, mgl32.Vec2{1.05, 0}, mgl32.Vec2{1.05, 0.1}, mgl32.Vec2{0.9, 0.14}, mgl32.Vec2{0.86, 0.5}, mgl32.Vec2{0, 0.5}), iron, origin)
	set.Add(kit.Lathe(64, mgl32.Vec2{0.82, 0.5}, mgl32.Vec2{0.82, 0.58}, mgl32.Vec2{0.77, machineFoot}, mgl32.Vec2{0, machineFoot}), brass, origin)
	set.Add(asset.Torus(64, 0.012), kit.Glow(lamp, 4), asset.At(0, 0.17, 0).Scaled(1.83, 1.83, 1.83))
	top := asset.At(0, machineFoot+machineDrum+machineRadius, 0)
	set.Add(kit.Lathe(32, mgl32.Vec2{0.21, -0.05}, mgl32.Vec2{0.21, 0.02}, mgl32.Vec2{0.12, 0.06}, mgl32.Vec2{0.07, 0.16}, mgl32.Vec2{0.1, 0.2}, mgl32.Vec2{0.045, 0.24}, mgl32.Vec2{0.045, 3}), brass, top)
	dial, face, ink := asset.Cylinder(24), kit.Glow(asset.SRGB(0xffe8c0), 0.5), kit.Plain(0x101010, 0.5)
	for i := range 3 {
		at := set.In(origin.Turned(0.3*float32(i-1), 0)).In(asset.At(0, 0.35, 0.88))
		at.Add(dial, brass, origin.Turned(0, math.Pi/2).Scaled(0.19, 0.06, 0.19))
		at.Add(dial, face, origin.Turned(0, math.Pi/2).Scaled(0.15, 0.064, 0.15))
		at.In(rolled(70*kit.Random(i, 7)-50)).Box(ink, asset.At(0, 0.025, 0.034), 0.01, 0.07, 0.004)
	}
}

func rolled(degrees float32) asset.Transform {
	at := origin
	at.Rotation = script.Euler(mgl32.Vec3{0, 0, degrees})
	return at
}

// clockwork returns what is inside a case: a train of gears that mesh, and a governor above them.
func clockwork(at asset.Transform, layers decalfx.Layers) []*script.Thing {
	const pitch = 0.0125 // of radius for each tooth
	brass, copper, steel := kit.Metal(0xf0b040, 0.45), kit.Metal(0xe87840, 0.45), kit.Metal(0xd0d4dc, 0.45)
	brass.Metallic, copper.Metallic, steel.Metallic = 0.6, 0.6, 0.6 // dusty, or they would mirror only the dark
	frame, rod, ball := kit.NewSet(), asset.Cylinder(16), asset.Sphere(24)
	root := &script.Thing{Transform: at, Layers: uint32(layers)}
	things := []*script.Thing{root}
	centre, teeth, speed, phase := mgl32.Vec3{-0.22, 1.1, 0.12}, 0, float32(20), float32(0)
	for i, next := range []struct {
		teeth int
		turns float32 // the way to it from the one before
	}{{28, 0}, {14, -0.04}, {20, 0.248}, {12, 0.37}, {18, 0.55}} {
		if i > 0 {
			cos, sin := kit.Circle(next.turns)
			centre = centre.Add(mgl32.Vec3{cos, sin, 0}.Mul(pitch * float32(teeth+next.teeth)))
			ratio := float32(teeth) / float32(next.teeth)
			speed, phase = -speed*ratio, next.turns+0.5+(next.turns-phase)*ratio+0.5/float32(next.teeth)
		}
		teeth = next.teeth
		wheel := rolled(360 * phase)
		wheel.Position = centre
		things = append(things, &script.Thing{
			Parent: root, Transform: wheel, Layers: uint32(layers), Move: script.Spin(mgl32.Vec3{0, 0, speed}),
			Model: kit.Gear(teeth, pitch, 0.07, []*asset.Material{brass, copper, steel}[i%3]),
		})
		frame.Add(rod, steel, asset.At(centre.X(), centre.Y(), 0).Turned(0, math.Pi/2).Scaled(0.05, 0.42, 0.05))
		frame.Add(rod, steel, asset.At(centre.X(), (centre.Y()+machineFoot)/2, -0.18).Scaled(0.025, centre.Y()-machineFoot, 0.025))
	}
	frame.Add(rod, steel, asset.At(0, 1.55, -0.05).Scaled(0.04, 1.9, 0.04))
	root.Model = frame.Model()

	governor := kit.NewSet()
	for _, side := range []float32{-1, 1} {
		arm := governor.In(rolled(side * 58))
		arm.Add(rod, steel, asset.At(0, -0.18, 0).Scaled(0.025, 0.36, 0.025))
		arm.Add(ball, brass, asset.At(0, -0.38, 0).Scaled(0.17, 0.17, 0.17))
	}
	governor.Add(ball, copper, origin.Scaled(0.1, 0.1, 0.1))
	return append(things, &script.Thing{Parent: root, Transform: asset.At(0, 2.28, -0.05), Layers: uint32(layers), Model: governor.Model(), Move: script.Spin(mgl32.Vec3{0, 90, 0})})
}

// workshop is a brick hall with pipes along its back wall.
func workshop(set kit.Set) {
	const width, height, back = 14, 5.2, -2.6
	brick, iron, copper := kit.Brick(0x3c444c, 0x525c66), kit.Plain(0x1c2026, 0.45), kit.Metal(0xd08858, 0.35)
	set.Box(kit.Marble(0x24282e, 0x3c424a, 1, 0.3), asset.At(0, -0.2, 3), width, 0.4, 12)
	set.Box(iron, asset.At(0, height+0.2, 3), width, 0.4, 12)
	set.Box(brick, asset.At(0, height/2, back-0.5), width, height, 0.4)
	set.Box(brick, asset.At(0, height/2, 9), width, height, 0.4)
	arch, pipe := kit.Arch(2.1, height-2.7, 0.5), asset.Cylinder(20)
	for i := range 6 {
		x := 2.7 * (float32(i) - 2.5)
		set.Box(brick, asset.At(x, height/2, back), 0.62, height, 0.52)
		set.Add(arch, brick, asset.At(x+1.35, 2.7, back))
		set.Add(pipe, copper, asset.At(x, height/2, back+0.36).Scaled(0.12, height, 0.12))
		for _, y := range []float32{0.4, 1.9, 3.4} {
			set.Add(pipe, iron, asset.At(x, y, back+0.36).Scaled(0.18, 0.08, 0.18))
		}
		if i < 5 {
			set.Light(kit.Spot(0xff9c58, 9, 6, 62), kit.Aim(x+1.35, 0.15, back+0.55, x+1.35, 3, back-0.3))
		}
	}
	for _, side := range []float32{-1, 1} {
		set.Box(brick, asset.At(side*width/2, height/2, 3), 0.4, height, 12)
	}
}
