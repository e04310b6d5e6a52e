package engine

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

// radianceRow renders a frame, and returns its top row.
func radianceRow(t *testing.T, h *Headless) []mgl32.Vec3 {
	t.Helper()
	h.KeepRadiance = true
	require.NoError(t, h.Render())
	require.Empty(t, h.Stats().ShaderErrors)
	radiance, err := h.Radiance()
	require.NoError(t, err)
	return radiance.Pixels[:radiance.Width]
}

func sameColors(t *testing.T, want, got []mgl32.Vec3, context ...any) {
	t.Helper()
	require.Len(t, got, len(want))
	for i := range want {
		assert.InDeltaSlice(t, want[i][:], got[i][:], 0.01, "pixel %d of %v %v", i, got, context)
	}
}

// strip is a view of a picture that is one pixel high, in which pixel x shows the point (x, 0).
func strip(width int) View {
	return View{Camera: asset.Camera{HalfHeight: 0.5, Far: 9}, Transform: asset.At(float32(width-1)/2, 0.1, 1), Exposure: new(float32), Skip: PassPost, AA: AAOff}
}

func TestTintsAndValuesBlendBetweenTicks(t *testing.T) {
	showing, err := decalfx.ParseEffect("values", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.color = decal_mesh().values.rgb * in.decal.mask;
		return after;
	}`)
	require.NoError(t, err)
	veil, lamp := glowing(mgl32.Vec3{1, 1, 1}), asset.NewMaterial(mgl32.Vec3{}, 1)
	veil.Nodes[0].Parts[0].Material.AlphaMode, lamp.Emissive = asset.Blend, mgl32.Vec3{1, 1, 1}
	e := quiet(1)
	grey, numbers := e.Add(glowing(mgl32.Vec3{0.5, 0.5, 0.5})), e.Add(hooked(red, decalfx.Listener{Effect: showing, Everywhere: true}))
	models, pair := []*Model{e.Add(veil), e.Add(asset.NewModel(asset.Quad(), lamp))}, []asset.Transform{asset.At(0, 0, 0), asset.At(1, 0, 0)}
	tints := []mgl32.Vec4{{1, 0, 1, 1}, {}}
	e.Place(Still{Model: grey, Copies: pair, Tint: mgl32.Vec4{2, 1, 0.5, 1}, CopyTints: tints})
	raster := RasterHardware
	h := start(t, e, 9, 1, func(tick *Tick) error {
		tick.Raster = raster
		tick.View(strip(9))
		draws := []Draw{
			{Model: grey, Transform: asset.At(2, 0, 0), Copies: pair}, {Model: numbers, Transform: asset.At(4, 0, 0), Copies: pair},
			{Model: models[0], Transform: asset.At(6, 0, 0)}, {Model: models[1], Transform: asset.At(7, 0, 0)}, {Model: grey, Transform: asset.At(8, 0, 0)},
		}
		if tick.Index == 1 {
			tints[0], tints[1] = mgl32.Vec4{0, 1, 1, 1}, mgl32.Vec4{1, 1, 0, 1}
			draws[0].CopyTints, draws[1].Values, draws[1].CopyValues = tints, mgl32.Vec4{1}, []mgl32.Vec4{{}, {0, 1}}
			draws[2].Tint, draws[3].Tint, draws[4].Tint = mgl32.Vec4{1, 1, 1, 0}, mgl32.Vec4{0, 1, 0.5, 1}, mgl32.Vec4{float32(math.NaN()), 1, 1, 1}
		}
		for i, d := range draws {
			d.ID = ID(1 + i)
			tick.Draw(d)
		}
		clear(tints)
		return nil
	})
	untinted := []mgl32.Vec3{{1, 0, 0.25}, {1, 0.5, 0.25}, {0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}, {}, {}, {1, 1, 1}, {1, 1, 1}, {0.5, 0.5, 0.5}}
	sameColors(t, untinted, radianceRow(t, h))
	calls := h.Stats().DrawCalls
	require.NoError(t, h.Advance(time.Second/4))
	sameColors(t, []mgl32.Vec3{
		untinted[0], untinted[1], {0.375, 0.5, 0.5}, {0.5, 0.5, 0.375}, {0.25, 0, 0}, {0.25, 0.25, 0}, {0.75, 0.75, 0.75}, {0.75, 1, 0.875}, {0, 0.5, 0.5},
	}, radianceRow(t, h))
	assert.Equal(t, calls, h.Stats().DrawCalls)

	raster = RasterCompute
	require.NoError(t, h.Advance(time.Second*7/4))
	sameColors(t, untinted, radianceRow(t, h), "in compute")
}

func TestCopiesNeedAsManyTintsOrNone(t *testing.T) {
	tick := &Tick{frame: &frame{}}
	tick.Draw(Draw{ID: 3, Copies: make([]asset.Transform, 2), CopyValues: make([]mgl32.Vec4, 1)})
	assert.EqualError(t, tick.fault, "draw 3: it has 1 CopyValues for 2 Copies")
}
