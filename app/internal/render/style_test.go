package render_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
)

func TestPostEffectsTouchOnlyTheirMask(t *testing.T) {
	const side = 16
	for _, samples := range []int{1, 4} {
		for _, late := range []bool{false, true} {
			frame := headOn(side).bare().shine(slantingSun, fromTheRight).draw(asset.Sphere(12), matte(white), asset.At(0, 0, 0).Scaled(1.9, 1.9, 1))
			settle(t, frame)
			radiance := develop(t, frame, samples)
			want, err := renderer(t).Picture()
			require.NoError(t, err)

			frame.project(box(0, middleHalf)).PostEffects = []command.PostEffect{flooding(0, pureBlue.Mul(0.5))}
			frame.PostEffects[0].AfterToneMapping = late
			assert.Equal(t, radiance.Pixels, develop(t, frame, samples).Pixels, "radiance comes before effects")
			got, err := renderer(t).Picture()
			require.NoError(t, err)
			for i := range side * side {
				if inside(i, side, 0, 0, 0.5, 0.5) {
					copy(want.Pix[4*i:], []uint8{0, 0, 188}) // tone mapping leaves this colour alone
				}
			}
			assert.Equal(t, want.Pix, got.Pix, "%d samples, after tone mapping: %v", samples, late)
		}
	}
}

func TestSamplesSmoothTheEdgeOfAMask(t *testing.T) {
	// The edge runs down the middle of a column.
	frame := headOn(8).bare().draw(asset.Quad(), unlit(mgl32.Vec3{}), wall.Scaled(3, 3, 3)).project(box(0, asset.At(1.125, 0, 0).Scaled(1, 2, 1)))
	frame.PostEffects = []command.PostEffect{flooding(0, pureRed)}
	frame.PostEffects[0].AfterToneMapping = true
	develop(t, frame, 8)
	got, err := renderer(t).Picture()
	require.NoError(t, err)
	assert.Equal(t, []uint8{0, 188, 255}, []uint8{got.RGBAAt(3, 4).R, got.RGBAAt(4, 4).R, got.RGBAAt(5, 4).R}, "half the light")
}

func TestPostEffectsRunInOrderOnExposedLight(t *testing.T) {
	frame := headOn(4).bare().draw(asset.Quad(), glowing(pureRed.Mul(1<<20)), wall).project(box(0, wall))
	*frame.Views[0].Exposure = -20
	late := flooding(0.5, mgl32.Vec3{})
	late.AfterToneMapping = true
	frame.PostEffects = []command.PostEffect{late, flooding(1, pureRed), flooding(0.25, mgl32.Vec3{})}
	develop(t, frame, 1)
	got, err := renderer(t).Picture()
	require.NoError(t, err)
	assert.InDelta(t, 137, got.RGBAAt(1, 1).R, 1, "(1 + 1) / 4 / 2, in sRGB")
}

func TestANearerObjectHidesAPostEffect(t *testing.T) {
	frame := headOn(8).bare().draw(asset.Quad(), unlit(pureRed), wall).draw(asset.Quad(), unlit(pureGreen), asset.At(1, 0, 1).Scaled(2, 2, 2))
	frame.Draws[1].Layers = 2
	frame.project(box(0, middleHalf)).PostEffects = []command.PostEffect{flooding(0, pureBlue)}
	for _, through := range []bool{false, true} {
		frame.PostEffects[0].ShowThrough = through
		got := live(t, renderer(t), frame)
		assert.Equal(t, []bool{true, through, false}, []bool{got.RGBAAt(3, 4).B > 200, got.RGBAAt(4, 4).B > 200, got.RGBAAt(7, 4).B > 200})
	}
}

func TestTheViewsOwnDepthServesAsReceivers(t *testing.T) {
	for seed := range uint64(3) {
		frame := randomFrame(seed).bare()
		frame.Lights, frame.PostEffects = nil, []command.PostEffect{flooding(0, white)}
		// Blended surfaces are receivers too, and are not in the view's depth.
		for _, d := range frame.Draws {
			d.Model.Nodes[0].Parts[0].Material.AlphaMode = asset.Opaque
		}
		p := box(0, asset.At(1, -1, 0).Turned(1, 0.5).Scaled(3, 2, 3))
		p.Reaches, p.EdgeFade = 3, 0.5
		want := live(t, renderer(t), frame.project(p))
		assert.NotContains(t, passesOf(t, frame), "receivers")
		assert.True(t, slices.ContainsFunc(want.Pix, func(v uint8) bool { return v > 20 && v < 220 }), "seed %d shows no fade", seed)

		frame.draw(asset.Quad(), matte(white), wall).Draws[len(frame.Draws)-1].Layers = 4 // which the view does not see
		assert.Equal(t, want.Pix, live(t, renderer(t), frame).Pix, "seed %d", seed)
		assert.Contains(t, passesOf(t, frame), "receivers")
	}
}

func TestAPostEffectFollowsTheSurfaceThatIsSeen(t *testing.T) {
	const side = 16
	// On the view's own depth, on receivers that are drawn for it, and on a layer that a material reads too.
	for _, route := range []string{"depth", "receivers", "shared"} {
		m := with(glowing(pureBlue), shoving(0, 0.5, 0, 0))
		if route == "shared" {
			m.Effects = append(m.Effects, decalfx.Listener{Effect: dye})
		}
		frame := headOn(side).draw(asset.Quad(), m, asset.At(-0.25, 0, 0).Scaled(0.5, 0.5, 1)).project(box(0, wall)).bare()
		if route == "receivers" {
			frame.draw(asset.Quad(), matte(white), asset.At(9, 0, 0)).Draws[1].Layers = 2
		}
		frame.PostEffects = []command.PostEffect{flooding(0, pureGreen)}
		shown := live(t, renderer(t), frame)
		for i := range side * side {
			require.Equal(t, inside(i, side, 0.25, 0, 0.25, 0.25), shown.Pix[4*i+1] > 128, "%s, pixel %d", route, i)
		}
	}
}

func TestAPostEffectCanCoverOneWholeView(t *testing.T) {
	frame := headOn(8).draw(asset.Quad(), glowing(pureBlue), middleHalf)
	other := frame.Views[0]
	other.ID, other.Rect, other.Scale = 7, other.Rect.Add(image.Pt(8, 0)), 0.5
	frame.Width, frame.Views = 16, append(frame.Views, other)
	flood := flooding(0, pureGreen)
	flood.Everywhere, flood.Limited, flood.View, flood.AfterToneMapping = true, true, 7, true
	frame.bare().PostEffects = []command.PostEffect{flood}
	shown := live(t, renderer(t), frame)
	for i := range 16 * 8 {
		require.Equal(t, i%16 >= 8, shown.Pix[4*i+1] == 255, "pixel %d", i)
	}
}

func TestALiveEffectsEdgeIsSteadyAndDoesNotLag(t *testing.T) {
	const side = 32
	frame := temporal(headOn(side)).draw(asset.Quad(), glowing(mgl32.Vec3{}), wall)
	frame.PostEffects = []command.PostEffect{flooding(0, white)}
	frame.PostEffects[0].AfterToneMapping = true
	// The edge is in the middle of a column.
	edgeIn := func(column int) *image.RGBA {
		frame.Projectors = []decalfx.Projector{box(0, asset.At((float32(column)+0.5)*2/side-3, 0, 0).Scaled(2, 2, 2))}
		return live(t, renderer(t), frame)
	}
	for i := range 48 {
		if shown := edgeIn(8); i >= 32 {
			require.InDelta(t, 128, shown.RGBAAt(8, 16).R, 30, "frame %d", i)
		}
	}
	for column := 10; column < side-2; column += 2 {
		shown := edgeIn(column)
		assert.Greater(t, shown.RGBAAt(column-1, 16).R, uint8(240), column)
		assert.Less(t, shown.RGBAAt(column+1, 16).R, uint8(15), column)
	}
}
