package instancinggpu

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/instancing"
)

// rasterRig draws a world in compute. Runs of pipeline 1 are two-sided.
type rasterRig struct {
	*world
	rasteriser *Rasteriser
	list       *List
	skip       bool // occlusion culling
}

func newRasterRig(t testing.TB, seed uint64) rasterRig {
	w := newWorld(t, seed)
	rasteriser, err := w.culler.NewRasteriser()
	require.NoError(t, err)
	t.Cleanup(rasteriser.Release)
	return rasterRig{world: w, rasteriser: rasteriser, list: w.newList()}
}

type rasterPixel struct {
	slot  uint32
	depth float32
}

func (r rasterRig) draw(eye camera.View, width, height int) []rasterPixel {
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(r.t, r.culler.Upload(encoder, nil))
		view := instancing.View{Frustum: eye.Frustum(), Layers: ^uint32(0)}
		require.NoError(r.t, r.list.CullEarly(encoder, nil, view, Occlusion{Camera: eye, Width: width, Height: height, Skip: r.skip}))
		picture := RasterView{Camera: eye, Origin: eye.Position(), Width: width, Height: height}
		for _, run := range r.list.Runs() {
			picture.Runs = append(picture.Runs, RasterRun{Run: run, TwoSided: run.Pipeline == 1})
		}
		require.NoError(r.t, r.rasteriser.DrawEarly(encoder, nil, r.list, picture))
		require.NoError(r.t, r.list.CullLate(encoder, nil, r.rasteriser.Depth()))
		return r.rasteriser.DrawLate(encoder, nil, r.list)
	})
	r.list.Submitted()
	canvas := &r.rasteriser.canvas
	hits, depths := gputest.ReadTexture[[4]uint32](r.t, canvas.hits.Texture, 0), gputest.ReadTexture[float32](r.t, canvas.depth.Texture, 0)
	pixels := make([]rasterPixel, width*height)
	for i := range pixels {
		at := i/width*canvas.size.X + i%width
		pixels[i] = rasterPixel{hits[at][0] & instancing.MaxInstances, depths[at]}
	}
	return pixels
}

// tracedFace is a triangle in view space.
type tracedFace struct {
	corner, u, v mgl64.Vec3
	slot         uint32
	facing       float64 // 0 if two-sided
}

func wide(m mgl32.Mat4) (w mgl64.Mat4) {
	for i, v := range m {
		w[i] = float64(v)
	}
	return w
}

func (r rasterRig) faces(eye camera.View, meshes map[instancing.MeshID]instancing.Mesh) (faces []tracedFace) {
	for _, handle := range r.handles {
		in, err := r.scene.Get(handle)
		require.NoError(r.t, err)
		viewFromMesh, mesh := wide(eye.ViewFromWorld).Mul4(wide(in.Transform)), meshes[in.Mesh]
		positions := wgpu.FromBytes[mgl32.Vec3](mesh.Streams[0])
		corner := func(i int) mgl64.Vec3 {
			p := positions[mesh.Indices[i]]
			return viewFromMesh.Mul4x1(mgl64.Vec4{float64(p[0]), float64(p[1]), float64(p[2]), 1}).Vec3()
		}
		for i := 0; i < len(mesh.Indices) && in.Layers != 0; i += 3 {
			facing := math.Copysign(float64(1-in.Pipeline), viewFromMesh.Det())
			faces = append(faces, tracedFace{corner(i), corner(i + 1).Sub(corner(i)), corner(i + 2).Sub(corner(i)), handle.Slot(), facing})
		}
	}
	return faces
}

// trace returns what a ray through a point of the screen meets first, and how far ahead of the camera.
func trace(faces []tracedFace, eye camera.View, x, y float64) (slot uint32, metres float64) {
	m := wide(eye.ClipFromView)
	origin, along := mgl64.Vec3{x * m[15] / m[0], y * m[15] / m[5], 0}, mgl64.Vec3{-x * m[11] / m[0], -y * m[11] / m[5], -1}
	near, far := eye.Range()
	metres = float64(far)
	for _, f := range faces {
		normal, offset := f.u.Cross(f.v), origin.Sub(f.corner)
		towards := -along.Dot(normal)
		aside := offset.Cross(along)
		t, a, b := offset.Dot(normal)/towards, f.v.Dot(aside)/towards, -f.u.Dot(aside)/towards
		if towards*f.facing >= 0 && a >= 0 && b >= 0 && a+b <= 1 && t >= float64(near) && t < metres {
			slot, metres = f.slot, t
		}
	}
	return slot, metres
}

func TestRasterisedPixelsAreThoseThatRaysMeet(t *testing.T) {
	for seed := range uint64(4) {
		r, meshes := newRasterRig(t, seed), map[instancing.MeshID]instancing.Mesh{}
		// From specks to boxes that hold the camera, and reach far beyond the guard band.
		for _, half := range []float32{0.05, 0.5, 3, 200} {
			mesh := boxMesh(mgl32.Vec3{-half, -half, -half}, mgl32.Vec3{half, half, half})
			id := r.addMesh(mesh)
			meshes[id] = mesh
			for i := range uint32(min(40, 1+40/half)) {
				r.add(instancing.Instance{Mesh: id, Pipeline: (i + 1) % 2, Transform: r.transform(), Layers: 1})
			}
		}
		for turn, size := range [][2]int{{37, 29}, {150, 5}, {31, 22}, {1, 40}, {24, 24}} {
			r.skip = turn == 2
			eye := r.camera()
			faces := r.faces(eye, meshes)
			for i, got := range r.draw(eye, size[0], size[1]) {
				// Snapping moves an edge by this much at most, so any of these rays may be the one.
				const snap = 1.0 / 128
				known, nearest, farthest := false, math.Inf(1), math.Inf(-1)
				for _, nudge := range [][2]float64{{0, 0}, {-snap, -snap}, {snap, -snap}, {-snap, snap}, {snap, snap}} {
					x, y := (float64(i%size[0])+0.5+nudge[0])/float64(size[0]), (float64(i/size[0])+0.5+nudge[1])/float64(size[1])
					slot, metres := trace(faces, eye, 2*x-1, 1-2*y)
					known, nearest, farthest = known || slot == got.slot, min(nearest, metres), max(farthest, metres)
				}
				where := fmt.Sprintf("seed %d, size %v, pixel %d", seed, size, i)
				require.True(t, known, where)
				if metres := float64(eye.Distance(got.depth)); got.slot != 0 {
					slack := 1e-3 * (1 + math.Abs(metres))
					require.True(t, metres >= nearest-slack && metres <= farthest+slack, "%s: %v m, not %v to %v", where, metres, nearest, farthest)
				}
			}
		}
	}
}

// sheet is a square of side 2 in the plane y = 0, cut into triangles of very different sizes.
func (r rasterRig) sheet(cells int) instancing.Mesh {
	var positions []mgl32.Vec3
	var indices []uint32
	line := func(i int) float32 { return float32(math.Pow(2*float64(i)/float64(cells)-1, 5)) }
	for z := range cells + 1 {
		for x := range cells + 1 {
			positions = append(positions, mgl32.Vec3{line(x), 0, line(z)})
			if a, row := uint32(len(positions)-1), uint32(cells+1); x < cells && z < cells {
				indices = append(indices, a, a+row, a+1, a+1, a+row, a+row+1)
			}
		}
	}
	return instancing.Mesh{Streams: [][]byte{wgpu.ToBytes(positions)}, Indices: indices, Bounds: aabb.Box{Min: mgl32.Vec3{-1, 0, -1}, Max: mgl32.Vec3{1, 0, 1}}}
}

func TestRasterisedMeshesHaveNoCracks(t *testing.T) {
	r := newRasterRig(t, 1)
	floor := r.add(instancing.Instance{Mesh: r.addMesh(r.sheet(80)), Transform: mgl32.Scale3D(500, 1, 500), Layers: 1})
	for range 24 {
		// No ray rises to the horizon, and the camera's plane cuts the floor.
		place := r.vector(0.5).Add(mgl32.Vec3{0, 2, 1})
		eye := camera.View{
			ViewFromWorld: mgl32.LookAtV(place, r.vector(0.1), mgl32.Vec3{0, 1, 0}),
			ClipFromView:  camera.Perspective(1, 2, 0.01, float32(math.Inf(1)), camera.Reversed),
		}
		for i, pixel := range r.draw(eye, 256, 128) {
			if pixel.slot != floor.Slot() {
				t.Fatalf("pixel %d shows %d from %v", i, pixel.slot, place)
			}
		}
	}
}

func TestOfTrianglesAtOneDepthTheFirstStaysEvenIfTheQueueIsFull(t *testing.T) {
	r := newRasterRig(t, 1)
	tile := r.addMesh(r.sheet(1))
	// Each takes two blocks. The nearest comes last, when the queue is full.
	for range smallestQueue / 2 {
		r.add(instancing.Instance{Mesh: tile, Transform: mgl32.Ident4(), Layers: 1})
	}
	eye := camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{0, 2, 0}, mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}),
		ClipFromView:  camera.Orthographic(1, 1, 0, 4, camera.Ordinary),
	}
	r.list.Bypass = true
	for _, pixel := range r.draw(eye, 9, 8) {
		require.Equal(t, rasterPixel{r.handles[0].Slot(), 0.5}, pixel)
	}
	nearest := r.add(instancing.Instance{Mesh: tile, Transform: mgl32.Translate3D(0, 1, 0), Layers: 1})
	for _, pixel := range r.draw(eye, 9, 8) {
		require.Equal(t, rasterPixel{nearest.Slot(), 0.25}, pixel)
	}
}

func TestRasterStructsMatchTheShader(t *testing.T) {
	source := planSource()
	wgsltest.SameLayout[rasterParams](t, source, "InstancingRasterParams")
	wgsltest.SameLayout[rasterView](t, source, "InstancingRasterView")
	wgsltest.SameLayout[taken](t, source, "Taken")
}
