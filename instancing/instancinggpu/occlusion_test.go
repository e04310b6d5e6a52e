package instancinggpu

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
)

var unitBox = boxMesh(mgl32.Vec3{-0.5, -0.5, -0.5}, mgl32.Vec3{0.5, 0.5, 0.5})

func (w *world) addBox(mesh instancing.MeshID, at, size mgl32.Vec3) instancing.InstanceID {
	return w.add(instancing.Instance{Mesh: mesh, Layers: 1, Transform: mgl32.Translate3D(w.centre.Add(at).Elem()).Mul4(mgl32.Scale3D(size.Elem()))})
}

// lookingAhead is a camera at the origin with a right angle of view.
func lookingAhead(width, height int) Occlusion {
	lens := camera.Perspective(math.Pi/2, float32(width)/float32(height), 0.1, float32(math.Inf(1)), camera.Reversed)
	return Occlusion{Camera: camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: lens}, Width: width, Height: height}
}

func TestOcclusionChangesNoPixel(t *testing.T) {
	sizes := [][2]int{{1, 1}, {1, 37}, {53, 1}, {7, 9}, {64, 64}, {65, 63}, {131, 97}, {257, 40}, {9, 300}, {2051, 5}}
	for seed, c := range []struct {
		centre         mgl32.Vec3
		metres, pixels float32
		topology       wgpu.PrimitiveTopology
	}{
		{topology: wgpu.PrimitiveTopologyTriangleList},
		{topology: wgpu.PrimitiveTopologyTriangleList, centre: mgl32.Vec3{4000, 500, -3000}},
		{topology: wgpu.PrimitiveTopologyTriangleList, metres: 0.7},
		{topology: wgpu.PrimitiveTopologyPointList, pixels: 1},
		{topology: wgpu.PrimitiveTopologyLineList, pixels: 1},
	} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := newSolid(newWorld(t, uint64(seed)), c.topology)
			s.centre = c.centre
			s.populate(4, 500)
			box := s.addMesh(unitBox)
			for range 700 {
				s.addBox(box, s.vector(20), s.vector(0.6))
			}
			var walls []instancing.InstanceID
			for range 8 {
				walls = append(walls, s.addBox(box, mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}))
			}
			s.handles = s.handles[:len(s.handles)-len(walls)]
			list, bypassed, plain := s.newList(), s.newList(), s.newList()
			o := Occlusion{MarginMetres: c.metres, MarginPixels: c.pixels}
			drawn, inFrustum := 0, 0
			for frame := range 3 * len(sizes) {
				switch frame % 3 {
				case 0:
					o.Camera, o.Width, o.Height = s.camera(), sizes[frame/3][0], sizes[frame/3][1]
				case 1:
					s.edit(60)
					s.fromFloat, s.spare = s.random.IntN(2) == 0, s.random.IntN(3)
				case 2:
					o.Camera.ClipFromView = camera.Shift(o.Camera.ClipFromView, s.random.Float32()/10, s.random.Float32()/10)
				}
				for _, wall := range walls[frame%2*4:][:4] {
					require.NoError(t, s.scene.Move(wall, s.transform().Mul4(mgl32.Scale3D(15, 30, 1))))
				}
				s.requireExact(list, bypassed, o)
				s.frame(plain, []instancing.View{o.view()})
				drawn, inFrustum = drawn+list.Stats().Drawn, inFrustum+plain.Stats().Drawn
			}
			t.Log(drawn, "drawn of", inFrustum)
			if c.topology == wgpu.PrimitiveTopologyTriangleList {
				require.Less(t, drawn, inFrustum*9/10, "too little is hidden to test anything")
			}
		})
	}
}

// phases returns how many instances each phase draws.
func (w *world) phases(list *List) [2]int {
	listed := w.listed(list)
	require.Equal(w.t, Stats{Drawn: len(listed[Early]) + len(listed[Late])}, list.Stats())
	return [2]int{len(listed[Early]), len(listed[Late])}
}

func TestAWallHidesWhatIsBehindItUntilItGoes(t *testing.T) {
	for _, order := range []camera.DepthOrder{camera.Reversed, camera.Ordinary} {
		for i, lens := range []mgl32.Mat4{
			camera.Perspective(1, 1, 0.1, 100, order), camera.Perspective(1, 1, 0.1, float32(math.Inf(1)), order), camera.Orthographic(10, 10, -1, 100, order),
		} {
			s := newSolid(newWorld(t, 1), wgpu.PrimitiveTopologyTriangleList)
			box := s.addMesh(unitBox)
			wall := s.addBox(box, mgl32.Vec3{0, 0, -10}, mgl32.Vec3{50, 50, 0.1})
			for range 100 {
				s.addBox(box, s.vector(5).Add(mgl32.Vec3{0, 0, -30}), mgl32.Vec3{2, 2, 2})
			}
			s.addBox(box, mgl32.Vec3{0, 0, -11}, mgl32.Vec3{40, 40, 0.1})
			o := Occlusion{Camera: camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: lens}, Width: []int{75, 333, 2100}[i], Height: 41}
			list, bypassed := s.newList(), s.newList()
			expect := func(want [2]int, why string) {
				s.requireExact(list, bypassed, o)
				require.Equal(t, want, s.phases(list), "%s, with lens %d and order %d", why, i, order)
			}
			expect([2]int{102, 0}, "the first frame")
			expect([2]int{1, 0}, "the wall alone")
			require.NoError(t, s.scene.SetLayers(wall, 0))
			expect([2]int{0, 101}, "no wall")
			o.Skip = true
			expect([2]int{101, 0}, "a skipped cull, after one with a late phase")
			require.NoError(t, s.scene.SetLayers(wall, 1))
			expect([2]int{102, 0}, "a skipped cull hides nothing")
			o.Skip = false
			expect([2]int{101, 1}, "the wall again")
			expect([2]int{2, 0}, "the wall, and the one that it hid only late")
			require.NoError(t, s.scene.SetLayers(s.handles[5], 2))
			o.Exempt = 2
			expect([2]int{2, 0}, "the wall, and one that is exempt")
			require.Equal(t, [2]int{102, 0}, s.phases(bypassed))
		}
	}
}

func TestLittleIsDrawnThatIsNotSeen(t *testing.T) {
	s := newSolid(newWorld(t, 2), wgpu.PrimitiveTopologyTriangleList)
	box := s.addMesh(unitBox)
	for range 20_000 {
		s.addBox(box, s.vector(20).Add(mgl32.Vec3{0, 0, -35}), mgl32.Vec3{1, 1, 1})
	}
	list, o := s.newList(), lookingAhead(200, 150)
	s.render(list, o)
	seen := map[float32]bool{}
	for _, pixel := range s.requireExact(list, s.newList(), o) {
		seen[pixel.slot] = true
	}
	t.Log(list.Stats().Drawn, "drawn, and seen", len(seen))
	require.Less(t, list.Stats().Drawn, len(seen)*5/4)
}

func TestOnlySpecksOnAPixelCentreAreDrawn(t *testing.T) {
	s := newSolid(newWorld(t, 3), wgpu.PrimitiveTopologyTriangleList)
	box, o := s.addMesh(unitBox), lookingAhead(20, 20)
	var want []uint32
	for i := range 36 {
		// A pixel is a metre wide at this distance.
		speck := s.addBox(box, mgl32.Vec3{float32(i%6) / 2, float32(i/6) / 2, -10}, mgl32.Vec3{0.3, 0.3, 0.01})
		if i%2 == 1 && i/6%2 == 1 {
			want = append(want, speck.Slot())
		}
	}
	list := s.newList()
	s.render(list, o)
	s.requireExact(list, s.newList(), o)
	require.Equal(t, [][]uint32{want, nil}, s.listed(list))
}

func TestCoplanarTiesSettleInOneFrame(t *testing.T) {
	s := newSolid(newWorld(t, 4), wgpu.PrimitiveTopologyTriangleList)
	box, o := s.addMesh(unitBox), lookingAhead(33, 33)
	first := s.addBox(box, mgl32.Vec3{0, 0, -7}, mgl32.Vec3{3, 3, 0})
	s.addBox(box, mgl32.Vec3{0, 0, -7}, mgl32.Vec3{3, 3, 0})
	list := s.newList()
	want := s.render(list, o)
	require.EqualValues(t, first.Slot(), want[len(want)/2].slot)
	require.NoError(t, s.scene.SetLayers(first, 0))
	s.render(list, o)
	require.NoError(t, s.scene.SetLayers(first, 1))
	s.render(list, o)
	for range 3 {
		require.True(t, slices.Equal(want, s.render(list, o)))
	}
}

func TestPhasesOutOfOrderAreRefused(t *testing.T) {
	s := newSolid(newWorld(t, 5), wgpu.PrimitiveTopologyTriangleList)
	list, o := s.newList(), lookingAhead(8, 8)
	s.render(list, o)
	require.Empty(t, list.Runs(), "an empty scene is no error")
	s.populate(1, 10)
	s.upload()
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		require.ErrorContains(t, list.CullLate(encoder, nil, nil), "must follow an early one")
		require.ErrorContains(t, list.CullEarly(encoder, nil, o.view(), Occlusion{Camera: o.Camera}), "0 by 0 pixels")
		require.ErrorContains(t, list.CullEarly(encoder, nil, o.view(), Occlusion{Width: 1, Height: 1, MarginMetres: -1}), "margins")
		require.NoError(t, list.CullEarly(encoder, nil, o.view(), o))
		require.ErrorContains(t, list.CullLate(encoder, nil, nil), "needs a depth texture")
		require.NoError(t, s.culler.Upload(encoder, nil))
		require.ErrorContains(t, list.CullLate(encoder, nil, nil), "no upload between")
		return nil
	})
}
