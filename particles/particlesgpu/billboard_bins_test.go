package particlesgpu

import (
	_ "embed"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
)

//go:embed testdata/tile_host.wgsl
var tileHost string

// inBothWays runs a test with a studio that rasterises, and with one that draws tiles.
func inBothWays(t *testing.T, test func(*testing.T, *studio)) {
	t.Run("rasterised", func(t *testing.T) { test(t, newStudio(t, "color", particles.Config{Slots: 4096})) })
	t.Run("in tiles", func(t *testing.T) { test(t, newStudio(t, "color", particles.Config{Slots: 4096}).inTiles()) })
}

func (s *studio) inTiles() *studio {
	tiles := s.own.Compose("tiles", TilePart())
	photos := s.own.Compose("photo", gpu.OwnPart(wgpu.ShaderStageCompute, gpu.WritableTexture(wgpu.TextureFormatRGBA16Float, wgpu.TextureViewDimension2D)))
	pipeline := s.own.ComputePipeline(s.own.Shader("host", tiles.Shader(0, wgsl.File("host.wgsl", tileHost))), "draw", tiles.Layout, photos.Layout)
	require.NoError(s.t, s.own.Err())
	s.draw = func(encoder *wgpu.CommandEncoder, view *View, target gpu.Target) {
		if view.Empty() {
			return
		}
		require.NoError(s.t, view.Bin(encoder, nil, image.Pt(photoSide, photoSide)))
		pass := encoder.BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, s.own.BindGroup("tiles", tiles.Layout, view.TileEntries(0)), nil)
		pass.SetBindGroup(1, s.own.BindGroup("photo", photos.Layout, gpu.Entries(0, gpu.Bind(target.View))), nil)
		pass.DispatchWorkgroups(photoSide/particles.TileSide, photoSide/particles.TileSide, 1)
	}
	return s
}

// There are more billboards than a workgroup's lanes fetch at once, and the camera stands among them.
func TestTilesShowACrowdAsTheRasteriserDoes(t *testing.T) {
	var crowd []particles.Emitter
	for _, color := range []mgl32.Vec4{{1, 0, 0, 0.5}, {0, 1, 0, 0.8}, {0, 0, 1, 0.3}} {
		e := card(mgl32.Vec3{}, 0, color)
		e.Bursts[0].Count, e.Size, e.Billboard.Texture = 1300, particles.Range{Min: 0.01, Max: 0.3}, ""
		e.Shape = particles.Shape{Kind: particles.Box, Size: mgl32.Vec3{2, 2, 8}}
		crowd = append(crowd, e)
	}
	s, eye := newStudio(t, "color", particles.Config{Slots: 4096}).play(1, crowd...), lookFrom(mgl32.Vec3{0.3, 0.1, 3.5}, 100)
	want := s.shoot(eye)[0]
	var wrong, all float32
	for i, got := range s.inTiles().shoot(eye)[0] {
		wrong, all = wrong+got.Sub(want[i]).Len(), all+want[i].Len()
	}
	require.Greater(t, all, 0.3*float32(len(want)))
	require.Less(t, wrong/all, float32(0.005))
}

func TestBinsRefuseAViewThatIsTooFull(t *testing.T) {
	e := card(mgl32.Vec3{}, 0.01, opaqueWhite)
	e.Bursts[0].Count = particles.MaxBinned + 1
	s := newStudio(t, "color", particles.Config{Slots: 2 * particles.MaxBinned}).play(1, e)
	s.shoot(flatCamera)
	require.False(t, s.cameras[0].FitsBins())
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		require.ErrorContains(t, s.cameras[0].Bin(encoder, nil, image.Pt(8, 8)), "1 to 16384 slots")
		return nil
	})
}
