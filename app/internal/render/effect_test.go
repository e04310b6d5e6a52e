package render_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
)

func TestAStillSceneWithHolesAndBulgesNeverFlickers(t *testing.T) {
	frame := seenFrom(48, asset.At(0.7, 0.4, 1.5).LookingAt(mgl32.Vec3{})).bare().shine(slantingSun, fromTheRight)
	both := with(matte(white), decalfx.Listener{Effect: holes}, shoving(1, 0, 0, 0.4))
	frame.draw(sheet(16), both, wall).draw(sheet(16), both, asset.At(0, 0, -0.3).Scaled(2, 2, 2))
	settle(t, frame)
	untouched := live(t, renderer(t), frame)
	bulge := box(1, asset.At(0.3, 0, 0).Scaled(0.7, 0.7, 0.2))
	bulge.EdgeFade = 1
	frame.project(box(0, asset.At(-0.1, 0, 0).Scaled(0.3, 0.3, 0.4)), bulge)
	first := live(t, renderer(t), frame)
	require.NotEqual(t, untouched.Pix, first.Pix)
	for i := range 60 {
		frame.Seconds += 1.0 / 60
		require.True(t, slices.Equal(first.Pix, live(t, renderer(t), frame).Pix), "frame %d", i)
	}
}

func TestAMovingProjectorNeverLags(t *testing.T) {
	const side = 16
	frame := headOn(side).bare().draw(asset.Quad(), with(unlit(pureRed), decalfx.Listener{Effect: holes}), wall)
	frame.draw(asset.Quad(), unlit(pureGreen), asset.At(0, 0, -5).Scaled(2, 2, 2))
	frame.PostEffects = []command.PostEffect{flooding(1, pureBlue)}
	frame.PostEffects[0].Layer = 1
	for _, x := range []float32{-0.75, 0.5, 0, 9, 0.25} {
		frame.Projectors = []decalfx.Projector{box(0, asset.At(x, 0, 0).Scaled(0.25, 0.5, 1)), box(1, asset.At(-x, 0.75, 0).Scaled(0.25, 0.25, 1))}
		shown := live(t, renderer(t), frame)
		for i := range side * side {
			require.Equal(t, inside(i, side, float64(x), 0, 0.25, 0.5), shown.Pix[4*i+1] > 200, "the hole at %v, pixel %d", x, i)
			require.Equal(t, inside(i, side, float64(-x), 0.75, 0.25, 0.25), shown.Pix[4*i+2] > 200, "the flood at %v, pixel %d", -x, i)
		}
	}
}

func TestProjectorsThatNothingHearsChangeNothing(t *testing.T) {
	frame := headOn(24).bare().shine(slantingSun, fromTheRight).draw(asset.Sphere(8), matte(pureRed), asset.At(0.3, 0, 0.5))
	frame.draw(sheet(4), with(matte(white), decalfx.Listener{Effect: holes}, shoving(1, 0, 0, 0.4)), wall)
	frame.PostEffects = []command.PostEffect{flooding(0, pureBlue)}
	settle(t, frame)
	want := live(t, renderer(t), frame)
	elsewhere, aside := box(0, middleHalf), box(0, asset.At(50, 0, 0))
	elsewhere.Reaches, aside.Paint.Color = 2, true
	for name, c := range map[string]struct {
		projector decalfx.Projector
		disable   command.Feature
		runs      bool
	}{
		"on another layer":      {box(5, middleHalf), 0, false},
		"out of view":           {aside, 0, false},
		"turned off":            {box(0, middleHalf), command.Decalfx, false},
		"not a number":          {box(0, asset.At(float32(math.NaN()), 0, 0)), 0, false},
		"reaching other things": {elsewhere, 0, true},
	} {
		frame.Projectors, frame.Disable = []decalfx.Projector{c.projector}, command.Post|c.disable
		assert.True(t, slices.Equal(want.Pix, live(t, renderer(t), frame).Pix), name)
		passes := passesOf(t, frame)
		for _, pass := range []string{"receivers", "decals", "merge", "decal post"} {
			assert.Equal(t, c.runs, slices.Contains(passes, pass), "%s: %s", name, pass)
		}
		assert.NotContains(t, passes, "paint", name)
	}
}

func TestUVsSurviveFadesAcrossTwoMeshes(t *testing.T) {
	const side, repeats = 32, 16 // repeating them makes up for the G-buffer's few bits
	showUVs := effectOf("UVs", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.color = vec3f(fract(in.decal.value.xy * 16.0), in.decal.mask);
		return after;
	}`)
	for _, volume := range []bool{false, true} {
		m := with(unlit(white), decalfx.Listener{Effect: showUVs, Volume: volume})
		frame := headOn(side).draw(asset.Quad(), m, asset.At(-1, 0, 0).Scaled(2, 2, 2)).draw(asset.Sphere(16), m, asset.At(0.5, 0, -4).Scaled(5, 5, 5))
		for _, opacity := range []float32{1, 0.5, 0.2, 0.05} {
			p := box(0, asset.At(0, 0, 0).Scaled(1.3, 1.1, 5))
			p.Source.UVs, p.Fade = true, 1-opacity
			frame.Projectors = []decalfx.Projector{p}
			for i, got := range develop(t, frame, 1).Pixels {
				at := onWall(i%side, i/side, side)
				for axis, want := range []float64{0.5 + at[0]/2.6, 0.5 - at[1]/2.2} {
					require.InDelta(t, 0, math.Remainder(float64(got[axis])-want*repeats, 1)/repeats, 1.0/1024, "pixel %d at %v", i, opacity)
				}
				require.InDelta(t, opacity, got[2], 0.004)
			}
		}
	}
}

func TestAHoleOpensTheNearestSurfaceOrAll(t *testing.T) {
	for volume, want := range map[bool]mgl32.Vec3{false: pureGreen, true: pureBlue} {
		hole := decalfx.Listener{Effect: holes, Volume: volume}
		frame := headOn(8).project(box(0, middleHalf))
		for i, m := range []*asset.Material{with(unlit(pureRed), hole), with(unlit(pureGreen), hole), unlit(pureBlue)} {
			frame.draw(asset.Quad(), m, asset.At(0, 0, -0.5*float32(i)).Scaled(2, 2, 2))
		}
		// What the view does not see takes no decal from what it does.
		frame.draw(asset.Quad(), unlit(white), asset.At(0, 0, 1))
		frame.Draws[3].Layers, frame.Views[0].Layers, frame.Projectors[0].Reaches = 2, 1, 3
		got := develop(t, frame, 1)
		near(t, want, got.at(4, 4), 0.01)
		near(t, pureRed, got.at(1, 4), 0.01)
	}
}

func TestEightEffectsOverlap(t *testing.T) {
	m, frame := unlit(mgl32.Vec3{}), headOn(8)
	for layer := range 8 {
		// Each adds its own bit, from its own column rightwards.
		p := box(2*layer, asset.At(1+float32(layer)/4, 0, 0).Scaled(2, 2, 2))
		p.Source.Color = mgl32.Vec4{1 / float32(int(1)<<layer), 0, 0, 1}
		m.Effects = append(m.Effects, decalfx.Listener{Effect: dye, Layer: 2 * layer})
		frame.project(p)
	}
	got := develop(t, frame.draw(asset.Quad(), m, wall), 1)
	for x := range 8 {
		assert.InDelta(t, 2-1/float32(int(1)<<x), got.at(x, 3)[0], 1.0/300)
	}
}

func TestProjectorsOfOneLayerReachTheirOwnNodes(t *testing.T) {
	m := with(unlit(mgl32.Vec3{}), decalfx.Listener{Effect: dye})
	frame := headOn(8).draw(asset.Quad(), m, asset.At(0, 0, 0))
	nodes := slices.Repeat(frame.Draws[0].Model.Nodes, 2)
	nodes[0].Transform, nodes[1].Transform, nodes[1].Layers = asset.At(-1, 0, 0).Scaled(2, 2, 2), asset.At(1, 0, 0).Scaled(2, 2, 2), 4
	frame.Draws[0].Model.Nodes = nodes
	first, second := box(0, wall), box(0, wall)
	first.Source.Color, second.Source.Color, second.Reaches = pureRed.Vec4(1), pureGreen.Vec4(1), 4
	got := develop(t, frame.project(first, second), 1)
	near(t, pureRed, got.at(3, 4), 0.01)
	near(t, pureGreen, got.at(4, 4), 0.01)
}

func TestAnEffectFadesAnOpaqueSurface(t *testing.T) {
	fade := effectOf("fade", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.alpha *= 1.0 - 0.75 * in.decal.mask;
		return after;
	}`)
	for _, mode := range []asset.AlphaMode{asset.Opaque, asset.Blend} {
		m := with(matte(pureRed), decalfx.Listener{Effect: fade})
		m.AlphaMode = mode
		frame := headOn(8).draw(asset.Quad(), m, wall).draw(asset.Quad(), unlit(pureGreen), asset.At(0, 0, -1).Scaled(2, 2, 2))
		got := develop(t, frame.shine(slantingSun, fromTheRight).project(box(0, asset.At(1, 0, 0).Scaled(1, 2, 0.5))), 1)
		near(t, pureRed, got.at(3, 4), 0.01, mode)
		near(t, mgl32.Vec3{0.25, 0.75, 0}, got.at(4, 4), 0.01, mode)
		assert.Empty(t, differInCompute(t, frame), mode)
	}
}

func TestEffectsWorkInEveryView(t *testing.T) {
	// The left view sees the wall, and the right one a monitor that shows a third, which is upside down.
	frame, target := headOn(16), &asset.Target{Width: 8, Height: 8}
	frame.Width, frame.Views = 32, slices.Repeat(frame.Views, 3)
	frame.Views[1].ID, frame.Views[1].Rect, frame.Views[1].Transform.Position[0] = 1, image.Rect(16, 0, 32, 16), 50
	frame.Views[2].ID, frame.Views[2].Target, frame.Views[2].Transform.Rotation = 2, target, mgl32.QuatRotate(math.Pi, pureBlue)
	monitor := unlit(white)
	monitor.BaseColorMap.Target = target
	frame.bare().draw(asset.Quad(), with(unlit(pureRed), decalfx.Listener{Effect: holes}), wall).draw(asset.Quad(), monitor, asset.At(50, 0, 0).Scaled(2, 2, 2))
	frame.draw(asset.Quad(), with(unlit(pureGreen), shoving(2, 3, 0, 0)), asset.At(-3, 0, -5).Scaled(2, 2, 2))
	frame.project(box(0, rightHalf), box(1, asset.At(-1, 1, 0)), box(2, asset.At(-3, 0, -5).Scaled(2, 2, 1)))
	frame.PostEffects = []command.PostEffect{flooding(0, pureBlue)}
	frame.PostEffects[0].Layer = 1
	shown := live(t, renderer(t), frame)
	for at, want := range map[image.Point]int{{4, 4}: 2, {4, 12}: 0, {12, 8}: 1, {28, 12}: 2, {28, 4}: 0, {20, 8}: 1} {
		for channel, value := range shown.Pix[shown.PixOffset(at.X, at.Y):][:3] {
			assert.Equal(t, channel == want, value > 170, "at %v, channel %d is %d", at, channel, value)
		}
	}
}

func TestCapturesSeeEffectsAndPaint(t *testing.T) {
	paint := decalfx.Projector{WorldFromShape: asset.At(-1, 1, 0).Matrix(), Paint: decalfx.Paint{Color: true}, Source: decalfx.Source{Color: pureGreen.Vec4(1)}}
	frame := headOn(8).draw(asset.Quad(), with(unlit(pureRed), decalfx.Listener{Effect: holes}), wall).project(box(0, rightHalf), paint)
	frame.draw(asset.Quad(), with(unlit(pureBlue), shoving(1, 30, 0, 0)), asset.At(-30, 0, -3).Scaled(9, 9, 9)).project(box(1, asset.At(-30, 0, 0).Scaled(9, 9, 9)))
	front, _ := captureBothSides(t, frame)
	for i, want := range map[int]mgl32.Vec3{4*faceSide + 4: pureGreen, 12*faceSide + 4: pureRed, 8*faceSide + 12: pureBlue} {
		near(t, want, front[i].Vec3(), 0.01, i)
	}
}

func TestDebugDecalsShowsWhatNothingHears(t *testing.T) {
	p := box(7, rightHalf)
	p.Source.Color = pureGreen.Vec4(1)
	frame := headOn(8).draw(asset.Quad(), matte(white), wall).project(p)
	frame.Views[0].Debug = command.DebugDecals
	got := develop(t, frame, 1)
	near(t, white.Mul(0.24), got.at(3, 4), 0.01)
	near(t, white.Mul(0.24*0.15).Add(pureGreen.Mul(0.85)), got.at(4, 4), 0.01)
}
