package engine

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestAPickAgreesWithEveryPixelOfASplitScreen(t *testing.T) {
	e := quiet(60)
	colors := map[*Model]mgl32.Vec3{}
	for i, c := range []mgl32.Vec3{red, green, blue} {
		model := e.Add(glowing(c))
		colors[model] = c
		e.Place(Still{Model: model, Transform: asset.At(0.4*float32(i), 0.3*float32(i), -2-float32(i)).Turned(0.5, 0.3).Scaled(1.3, 1.1, 1), Layers: 1 << i})
	}
	views := []View{plain(1, asset.At(0, 0, 1).Turned(0.1, 0.1)), plain(2, asset.At(0.3, 0.1, 0))}
	views[0].Camera, views[0].Area, views[0].Parent = asset.Camera{FovY: 0.8, Near: 2.9}, Area{0, 0, 0.6, 1}, 7
	views[1].Camera.Far, views[1].Area, views[1].Layers = 4, Area{0.6, 0.25, 0.4, 0.75}, 6
	views[0].AA, views[1].AA = AAOff, AAOff
	picked := map[image.Point]mgl32.Vec3{}
	h := start(t, e, 40, 20, func(tick *Tick) error {
		for i := range 40 * 20 * int(tick.Index) {
			point := mgl32.Vec2{float32(i%40) + 0.5, float32(i/40) + 0.5}.Mul(0.5)
			for _, view := range views {
				ray, inside := tick.ScreenRay(view, point)
				if hit, ok := tick.Raycast(ray); ok && inside {
					picked[image.Pt(i%40, i/40)] = colors[hit.Model]
					back, visible := tick.ScreenPoint(view, hit.Point)
					assert.True(t, visible)
					assert.InDelta(t, 0, back.Sub(point).Len(), 1e-3)
				}
			}
		}
		tick.Draw(Draw{ID: 7, Transform: asset.At(0.2, 0, 0).Turned(-0.1, 0).Scaled(1.1, 1.1, 1.1)})
		tick.View(views[0])
		tick.View(views[1])
		return nil
	})
	h.Input.PixelsPerPoint = 2
	require.NoError(t, h.Advance(time.Second/60))
	require.NoError(t, h.Render())
	picture, err := h.Picture()
	require.NoError(t, err)
	assert.Greater(t, len(picked), 100)
	for i := range 40 * 20 {
		assert.Equal(t, primary(picture.RGBAAt(i%40, i/40)), picked[image.Pt(i%40, i/40)], "pixel %d, %d", i%40, i/40)
	}
}

func TestScreenPointsOfATargetAndFromBehind(t *testing.T) {
	ticker(t, quiet(60))(func(tick *Tick) {
		view := View{Camera: asset.Camera{FovY: math.Pi / 2}, Target: &asset.Target{Width: 200, Height: 100}, Scale: 0.5}
		for z, want := range map[float32]bool{-2: true, 2: false} {
			point, inside := tick.ScreenPoint(view, mgl32.Vec3{1, 1, z})
			assert.InDeltaSlice(t, []float32{125, 25}, point[:], 1e-3)
			assert.Equal(t, want, inside)
		}
	})
}

func TestAnOutlineGoesRoundJustWhatWasPicked(t *testing.T) {
	pair := glowing(blue)
	pair.Nodes = append(pair.Nodes, asset.Node{Transform: asset.At(1.25, 0, 0), Parts: pair.Nodes[0].Parts, Layers: 2})
	e := quiet(1)
	model, copies := e.Add(pair), []asset.Transform{asset.At(0, 0, 0), asset.At(2.5, 0, 0)}
	still := e.Place(Still{Model: model, Transform: asset.At(-4.375, 0, -1), Copies: copies})
	h := start(t, e, 160, 24, func(tick *Tick) error {
		view := View{Camera: asset.Camera{HalfHeight: 0.75, Far: 9}, Exposure: new(float32), AA: AAOff}
		tick.View(view)
		tick.Draw(Draw{Model: model, Transform: asset.At(0.625, 0, -1), Copies: copies})
		pick := func(quad float32) Hit {
			ray, _ := tick.ScreenRay(view, mgl32.Vec2{10 + 20*quad, 12})
			hit, _ := tick.Raycast(ray)
			return hit
		}
		switch tick.Outline(Hit{}, red); tick.Index {
		case 3:
			view.Layers = 4 // it covers the first, and sees nothing
			tick.View(view)
			tick.Outline(Hit{Placement: still}, red)
		case 0:
			tick.Outline(pick(2), red)
			tick.OutlineNode(pick(7), green)
		case 1:
			tick.Outline(pick(5), green)
		}
		return nil
	})
	for _, want := range []string{"..rr...g", "....gg..", "........", "........"} {
		require.NoError(t, h.Render())
		picture, err := h.Picture()
		require.NoError(t, err)
		got := []byte("........")
		for quad := range got {
			if edge := picture.RGBAAt(2+20*quad, 12); edge.R > 150 {
				got[quad] = 'r'
			} else if edge.G > 150 {
				got[quad] = 'g'
			}
		}
		assert.Equal(t, want, string(got))
		require.NoError(t, h.Advance(time.Second))
	}
}

func TestAnOutlineGoesRoundBlendedSurfacesAndGlass(t *testing.T) {
	veil, faint, glass := asset.NewMaterial(blue, 1), asset.NewMaterial(blue, 1), asset.NewMaterial(blue, 0)
	veil.AlphaMode, veil.BaseColor[3], faint.AlphaMode, faint.BaseColor[3], glass.Transmission = asset.Blend, 0.3, asset.Blend, 0.02, 1
	e := quiet(1)
	e.Place(Still{Model: e.Add(glowing(blue)), Transform: asset.At(0, 0, -2).Scaled(9, 9, 1)})
	var panes []*Placement
	for i, m := range []*asset.Material{veil, faint, glass, veil} {
		panes = append(panes, e.Place(Still{Model: e.Add(asset.NewModel(asset.Quad(), m)), Transform: asset.At(1.25*float32(i)-1.875, 0, -1)}))
	}
	h := start(t, e, 80, 24, func(tick *Tick) error {
		tick.View(View{Camera: asset.Camera{HalfHeight: 0.75, Far: 9}, Exposure: new(float32), AA: AAOff})
		for _, pane := range panes[:3] {
			tick.Outline(Hit{Placement: pane}, red)
		}
		return nil
	})
	require.NoError(t, h.Render())
	picture, err := h.Picture()
	require.NoError(t, err)
	for i := range panes {
		assert.Equal(t, i < 3, picture.RGBAAt(2+20*i, 12).R > 150, "the edge of pane %d", i)
		assert.Less(t, picture.RGBAAt(10+20*i, 12).R, uint8(100), "the middle of pane %d", i)
	}
}
