package particlesgpu

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/internal/radix"
)

func lookFrom(at mgl32.Vec3, far float32) camera.View {
	return camera.View{
		ViewFromWorld: mgl32.LookAtV(at, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}),
		ClipFromView:  camera.Perspective(1, 1, 0.5, far, camera.Reversed),
	}
}

func TestBillboardsOfAllEmittersBlendFromFarToNearInEachView(t *testing.T) {
	s := newStudio(t, "color", particles.Config{Slots: 4096})
	require.NoError(t, s.SetPictures(studioGUID, map[string]*image.NRGBA{
		"white": tiles(1, 1, 1, color.NRGBA{255, 255, 255, 255}), "green": tiles(1, 1, 9, color.NRGBA{0, 255, 0, 255}),
	}))
	red, green, glow := card(mgl32.Vec3{0, 0, 1}, 1, mgl32.Vec4{1, 0, 0, 0.75}), card(mgl32.Vec3{0, 0, -1}, 1, mgl32.Vec4{1, 1, 1, 0.5}), card(mgl32.Vec3{}, 1, mgl32.Vec4{0, 0, 4, 0.5})
	green.Billboard.Texture, glow.Billboard.Blend = "green", particles.Additive
	mesh, dead := card(mgl32.Vec3{0, 0, 2}, 1, opaqueWhite), card(mgl32.Vec3{0, 0, 2}, 1, opaqueWhite)
	mesh.Mesh, mesh.Billboard, mesh.ColorOverLife, dead.Lifetime = "rock", particles.Billboard{}, nil, particles.Range{Min: 0.5, Max: 0.5}
	straddling := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Orthographic(1, 1, -5, 5, camera.Ordinary)}
	away := camera.View{ViewFromWorld: mgl32.Translate3D(0, 0, 50), ClipFromView: flatCamera.ClipFromView}

	photos := s.play(1, red, mesh, green, dead, glow).shoot(lookFrom(mgl32.Vec3{0, 0, 5}, 100), lookFrom(mgl32.Vec3{0, 0, -5}, 100), straddling, away)
	fromFront, fromBehind := mgl32.Vec4{0.75, 0.125, 0.5, 0.875}, mgl32.Vec4{0.375, 0.5, 1, 0.875}
	for i, want := range []mgl32.Vec4{fromFront, fromBehind, fromFront, {}} {
		requireColor(t, want, photos[i].at(0, 0), "view", i)
	}
	require.True(t, s.cameras[3].Empty())

	green.Offset = red.Offset
	requireColor(t, mgl32.Vec4{0.375, 0.5, 0, 0.875}, s.play(1, red, green).shoot(flatCamera)[0].at(0, 0), "a tie")
	requireColor(t, mgl32.Vec4{}, s.play(11, red, green).shoot(flatCamera)[0].at(0, 0), "when all have died")
}

// cloud fills a cube of 20 m with count billboards.
func cloud(count int) particles.Emitter {
	return particles.Emitter{
		Rate: float32(count), Shape: particles.Shape{Kind: particles.Box, Size: mgl32.Vec3{20, 20, 20}},
		Size: particles.Range{Min: 0.05, Max: 0.5}, Angle: particles.Range{Max: 6},
	}
}

func TestCullingBillboardsDoesNotChangeThePicture(t *testing.T) {
	streaks := cloud(1500)
	streaks.Speed, streaks.Shape.Spread, streaks.Billboard.Stretch = particles.Range{Min: 1, Max: 5}, math.Pi, 0.5
	s := newStudio(t, "color", particles.Config{Slots: 8192}).play(1.5, cloud(1500), streaks)
	for _, eye := range []camera.View{lookFrom(mgl32.Vec3{1, 2, 3}, 9), lookFrom(mgl32.Vec3{-15, 2, 8}, 100), flatCamera} {
		culled := s.shoot(eye)[0]
		view := s.cameras[0]
		kept := gputest.ReadBuffer[uint32](t, view.list.Count)[0]
		pairs := gputest.ReadBuffer[radix.Pair](t, view.list.Pairs)[:kept]
		require.True(t, slices.IsSortedFunc(pairs, func(a, b radix.Pair) int { return int(a.Key) - int(b.Key) }))

		// The view believes that its uniform is up to date, and so keeps planes that cull nothing.
		open := view.sight
		open.planes = [6]mgl32.Vec4{}
		s.simulator.write(view.uniform, 0, gpu.Bytes(&open))
		require.True(t, slices.Equal(culled, s.shoot(eye)[0]))
		all := gputest.ReadBuffer[uint32](t, view.list.Count)[0]
		require.InDelta(t, 3000, all, 2)
		require.True(t, 10 < kept && kept < all-100, "%d are in view", kept)
	}
}

func TestBillboardsRefuseMisuse(t *testing.T) {
	s := newStudio(t, "color", particles.Config{Slots: 64})
	view, err := s.NewView()
	require.NoError(t, err)
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		require.ErrorContains(t, view.Fill(encoder, nil, flatCamera, 0, nil), "0 pixels high")
		s.Release()
		require.ErrorIs(t, view.Fill(encoder, nil, flatCamera, 1, nil), gpu.ErrReleased)
		require.ErrorIs(t, s.Update(encoder), gpu.ErrReleased)
		return nil
	})
	_, err = s.NewView()
	require.ErrorIs(t, err, gpu.ErrReleased)
}

// BenchmarkBillboardSort culls and sorts a cloud that is wholly in view.
func BenchmarkBillboardSort(b *testing.B) {
	for _, count := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s := newStudio(b, "color", particles.Config{}).play(1.5, cloud(count))
			view, err := s.NewView()
			require.NoError(b, err)
			gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
				return view.Fill(encoder, timer, lookFrom(mgl32.Vec3{0, 0, 40}, 100), 1080, s.pool.Live())
			})
			b.ReportMetric(float64(gputest.ReadBuffer[uint32](b, view.list.Count)[0]), "in-view")
		})
	}
}
