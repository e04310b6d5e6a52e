package demo

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

// xray looks into three machines in three ways: a post effect draws the works over the first case,
// the second case turns clear, and the third is pulled open.
func xray() *script.Scene {
	const plateLayer, worksLayer, clearLayer, openLayer = 1, 2, 3, 4
	set, shell := kit.NewSet(), machineCase()
	workshop(set)
	works := listen("xray", worksLayer, defaults.With("color", 0.2, 1, 0.5).With("body", 0.12).With("border", 0))
	works.ShowThrough = true
	scene := &script.Scene{
		ScreenView: lowKey(),
		Things:     []*script.Thing{camera("workshop", 36, kit.Aim(0, 1.8, 7.2, 0, 1.4, 0))},
		Sky:        &script.Sky{Sky: asset.UniformSky(mgl32.Vec3{0.05, 0.06, 0.08})},
		PostEffects: []script.PostEffect{
			displayed(listen("xray", plateLayer, defaults.With("color", 0.05, 0.6, 0.3).With("body", 0.02))), displayed(works),
		},
	}
	open := listen("displace", openLayer, defaults.With("part", 0.5).With("swell", 0.1).With("ripple", 0.015).With("rings", 5))
	for i, m := range []struct {
		name         string
		paint        *asset.Material
		cover, works decalfx.Layers
		lamp         uint32
		edgeFade     float32
	}{
		{"post", enamel(0xb03428), 1 << plateLayer, 1 << worksLayer, 0x60ffb0, 0.1},
		{"alpha", affected(enamel(0x2c4c90), listen("xray", clearLayer, defaults.With("color", 0.03, 0.3, 0.7))), 1 << clearLayer, 0, 0x60c0ff, 0.1},
		{"displacement", affected(enamel(0x247c78), open), 1 << openLayer, 0, 0xffb060, 1},
	} {
		x := 2.7 * float32(i-1)
		at := asset.At(x, 0, 0).Turned(-0.1*x, 0)
		machineStand(set.In(at), asset.SRGB(m.lamp))
		set.Light(kit.Spot(0xfff0dc, 55, 10, 26), kit.Aim(x-1.8, 4.6, 3.4, x, 1.3, 0))
		set.Light(kit.Spot(0x90c0ff, 40, 8, 30), kit.Aim(x+1.6, 4.4, -1.6, x, 1.5, 0))
		set.In(at).Light(kit.Point(0xffe8d0, 0.9, 1.6), asset.At(0.1, 1.45, 0.62))
		scene.Things = append(scene.Things, clockwork(at, 1|m.works)...)
		scene.Things = append(scene.Things,
			&script.Thing{Transform: at, Layers: uint32(1 | m.cover), Model: asset.NewModel(shell, m.paint)},
			camera(m.name, 30, kit.Aim(0.3, 1.7, 4, 0, 1.5, 0).In(at)))

		// A ball on the front of the case, or a tall lens whose Z axis crosses the seam.
		balls := []asset.Transform{asset.At(0, 1.38, 0.55).Scaled(0.72, 0.72, 0.72), asset.At(0, 1.38, 0.1).Scaled(0.68, 0.72, 2)}
		if m.cover == 1<<openLayer {
			balls[0] = asset.At(0, 1.4, 0.7).Turned(mgl32.DegToRad(90), 0).Scaled(0.9, 0.9, 1.3)
		}
		for j, layers := range []decalfx.Layers{m.cover, m.works} {
			if layers != 0 {
				scene.Things = append(scene.Things, &script.Thing{
					Transform: balls[j].In(at), Move: script.Formula(scan),
					Projector: &decalfx.Projector{Shape: decalfx.Sphere, Layers: layers, EdgeFade: m.edgeFade},
				})
			}
		}
	}
	scene.Things = append(scene.Things, &script.Thing{Transform: origin, Model: set.Model()})
	return scene
}

// scan rises and sinks.
func scan(seconds float64, now script.State) script.State {
	now.Transform.Position[1] += 0.2 * (1 - wave(float32(seconds/7)))
	return now
}
