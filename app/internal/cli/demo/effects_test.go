package demo

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// A ball in front of a wall is seen straight on, 4 m across, and a projector covers the middle 2 m.
func TestEachBuiltInEffectChangesItsDecalAndNothingElse(t *testing.T) {
	const side, margin = 96, 6 // pixels; the margin holds a moved triangle
	decal := image.Rect(side/4, side/4, side*3/4, side*3/4)
	e := engine.New(engine.Config{})
	paint := kit.Marble(0x803020, 0xc0d0e0, 0.25, 0.5)
	build := func(material *asset.Material) *engine.Model {
		set := kit.NewSet()
		set.Add(kit.Sheet(40, 40, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
			at := mgl32.Vec2{float32(column)/8 - 2.5, float32(row)/8 - 2.5}
			return at.Vec3(-0.7), at
		}), material, origin)
		set.Add(asset.Sphere(24), material, origin)
		set.Light(asset.Light{Kind: asset.Directional, Color: mgl32.Vec3{1, 1, 1}, Intensity: 2, NoShadow: true}, origin.Turned(0.5, -0.5))
		return e.Add(set.Model())
	}
	plain := build(paint)
	model, posts, layers := plain, []engine.PostEffect{}, decalfx.Layers(1<<1)
	h, err := e.Headless(side, side, func(tick *engine.Tick) error {
		tick.Settings.GI, tick.Settings.Disable = engine.GIOff, engine.FeaturePost
		tick.Draw(engine.Draw{Model: model})
		tick.View(engine.View{Transform: asset.At(0, 0, 3), Camera: asset.Camera{HalfHeight: 2, Far: 9}, Exposure: new(float32(0))})
		tick.Projector(engine.Projector{Projector: decalfx.Projector{Layers: layers, Reaches: 1, Source: decalfx.Source{UVs: true}}})
		for _, post := range posts {
			tick.PostEffect(post)
		}
		return nil
	})
	require.NoError(t, err)
	defer h.Release()
	render := func(t *testing.T) *image.RGBA {
		require.NoError(t, h.Advance(time.Second/20))
		require.NoError(t, h.RenderStill(t.Context(), 1))
		picture, err := h.Picture()
		require.NoError(t, err)
		gputest.KeepOnFailure(t, "effect", picture)
		return picture
	}
	before := render(t)
	// tolerance allows for a material with effects being shaded by another pass.
	check := func(t *testing.T, area image.Rectangle, tolerance int) {
		layers = 1 << 1
		inside, outside := changes(before, render(t), area, tolerance)
		assert.Greater(t, inside, 40)
		assert.Zero(t, outside)
		layers = 1 << 2
		_, anywhere := changes(before, render(t), image.Rectangle{}, tolerance)
		assert.Zero(t, anywhere, "under a projector of another layer")
	}

	require.Len(t, effects.Names(), 11)
	for _, name := range effects.Names() {
		effect := listen(name, 1, defaults)
		if effect.Effect.Has(decalfx.PostHook) {
			t.Run(name+" on the picture", func(t *testing.T) {
				model, posts = plain, []engine.PostEffect{displayed(effect).PostEffect}
				check(t, decal, 0)
			})
		}
		if effect.Effect.Has(decalfx.VertexHook | decalfx.SurfaceHook) {
			t.Run(name+" on a material", func(t *testing.T) {
				model, posts = build(affected(paint, effect)), nil
				if effect.Effect.Has(decalfx.VertexHook) {
					check(t, decal.Inset(-margin), 3)
				} else {
					check(t, decal, 3)
				}
			})
		}
	}
}

// changes counts the pixels of which some channel differs by more than a tolerance.
func changes(a, b *image.RGBA, area image.Rectangle, tolerance int) (inside, outside int) {
	for i := range len(a.Pix) / 4 {
		most := 0
		for channel := 4 * i; channel < 4*i+3; channel++ {
			step := int(a.Pix[channel]) - int(b.Pix[channel])
			most = max(most, step, -step)
		}
		switch {
		case most <= tolerance:
		case image.Pt(i%a.Rect.Dx(), i/a.Rect.Dx()).In(area):
			inside++
		default:
			outside++
		}
	}
	return inside, outside
}
