package instancinggpu

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
)

const fieldReach = 1000

func (w *world) onField() mgl32.Mat4 {
	at := w.vector(fieldReach)
	return mgl32.Translate3D(at[0], 0, at[2]).Mul4(mgl32.HomogRotate3DY(at[1]))
}

// field strews instances over a square in no order, with up to 100 materials, and returns a view
// from its middle that sees a quarter of them.
func (w *world) field(meshes, instances int) instancing.View {
	for range meshes {
		w.addMesh(boxMesh(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}))
	}
	for i := range instances {
		w.add(instancing.Instance{Mesh: w.meshes[i%meshes], Material: uint32(i % meshes % 100), Transform: w.onField(), Layers: 1})
	}
	eye := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(math.Pi/2, 1, 0.1, 2*fieldReach, camera.Reversed)}
	return instancing.View{Frustum: eye.Frustum(), Layers: 1}
}

// spots returns lights that shine down on the field from 20 metres.
func (w *world) spots(count int) (views []instancing.View) {
	for range count {
		worldFromView := w.onField().Mul4(mgl32.Translate3D(0, 20, 0)).Mul4(mgl32.HomogRotate3DX(-math.Pi / 2))
		spot := camera.View{ViewFromWorld: worldFromView.Inv(), ClipFromView: camera.Perspective(math.Pi/2, 1, 0.1, 30, camera.Reversed)}
		views = append(views, instancing.View{Frustum: spot.Frustum(), Layers: 1})
	}
	return views
}

func BenchmarkCull(b *testing.B) {
	for _, c := range []struct{ instances, meshes, views int }{
		{1000, 3, 1}, {100_000, 3, 1}, {1_000_000, 3, 1}, {10_000, 10_000, 1},
		{10_000, 100, 1000}, {100_000, 3, 1000}, {1_000_000, 3, 1000},
	} {
		b.Run(fmt.Sprintf("instances=%d/meshes=%d/views=%d", c.instances, c.meshes, c.views), func(b *testing.B) {
			w := newWorld(b, 1)
			list, views := w.newList(), []instancing.View{w.field(c.meshes, c.instances)}
			if c.views > 1 {
				views = w.spots(c.views)
			}
			w.frame(list, views)
			gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error { return list.Cull(encoder, timer, views) })
			b.ReportMetric(float64(list.Stats().Drawn), "drawn")
		})
	}
}

// BenchmarkMove moves a tenth of a million instances each frame.
func BenchmarkMove(b *testing.B) {
	w := newWorld(b, 1)
	w.field(3, 1_000_000)
	w.upload()
	scattered := slices.DeleteFunc(slices.Clone(w.handles), func(instancing.InstanceID) bool { return w.random.IntN(10) != 0 })
	b.Run("scattered", func(b *testing.B) { w.benchMove(b, scattered, false) })
	b.Run("scattered together", func(b *testing.B) { w.benchMove(b, scattered, true) })
	b.Run("adjoining", func(b *testing.B) { w.benchMove(b, w.handles[:100_000], false) })
	require.NoError(b, w.culler.KeepPrevious(true))
	b.Run("scattered, keeping previous", func(b *testing.B) { w.benchMove(b, scattered, false) })
	b.Run("adjoining, keeping previous", func(b *testing.B) { w.benchMove(b, w.handles[:100_000], false) })
}

// BenchmarkKeepWritten keeps what a host writes in compute: 100,000 slots, and 1,000 meshes of 1,000 vertices.
func BenchmarkKeepWritten(b *testing.B) {
	w := newWorld(b, 1)
	w.field(1, 100_000)
	var slots []uint32
	for _, handle := range w.handles {
		slots = append(slots, handle.Slot())
	}
	for range 1000 {
		require.NoError(b, w.scene.WillWriteVertices(w.addMesh(instancing.Mesh{Streams: [][]byte{make([]byte, 12_000)}, Indices: []uint32{0}})))
	}
	w.upload()
	require.NoError(b, w.culler.KeepPrevious(true))
	var cpu time.Duration
	gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
		start := time.Now()
		err := w.scene.WillWriteSlots(slots)
		for _, mesh := range w.meshes[1:] {
			err = errors.Join(err, w.scene.WillWriteVertices(mesh))
		}
		err = errors.Join(err, w.culler.Upload(encoder, timer))
		cpu += time.Since(start)
		return err
	})
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms")
}

func (w *world) benchMove(b *testing.B, movers []instancing.InstanceID, together bool) {
	var moving, uploading time.Duration
	transforms := make([]mgl32.Mat4, len(movers))
	before := w.culler.BytesUploaded()
	gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
		transform := w.onField()
		for i := range transforms {
			transforms[i] = transform
		}
		start := time.Now()
		if together {
			require.NoError(b, w.scene.MoveAll(movers, transforms))
		} else {
			for _, handle := range movers {
				if err := w.scene.Move(handle, transform); err != nil {
					return err
				}
			}
		}
		moved := time.Now()
		err := w.culler.Upload(encoder, timer)
		moving, uploading = moving+moved.Sub(start), uploading+time.Since(moved)
		return err
	})
	b.ReportMetric(moving.Seconds()*1000/float64(b.N), "move-cpu-ms")
	b.ReportMetric(uploading.Seconds()*1000/float64(b.N), "upload-cpu-ms")
	b.ReportMetric(float64(w.culler.BytesUploaded()-before)/float64(b.N), "bytes")
}

// BenchmarkStillFrame measures the CPU's part of a frame: recording and submitting, but not waiting.
func BenchmarkStillFrame(b *testing.B) {
	for _, c := range []struct{ instances, meshes, views int }{{1_000_000, 3, 1}, {10_000, 10_000, 1}, {10_000, 100, 1000}} {
		b.Run(fmt.Sprintf("instances=%d/meshes=%d/views=%d", c.instances, c.meshes, c.views), func(b *testing.B) {
			p := newPainter(newWorld(b, 1))
			list, views := p.newList(), []instancing.View{p.field(c.meshes, c.instances)}
			if c.views > 1 {
				views = p.spots(c.views)
			}
			p.frame(list, views)
			canvas := p.newCanvas(list, p.camera())
			all := instancing.Run{Count: p.culler.batchCount}
			var cpu time.Duration
			b.ReportAllocs()
			for b.Loop() {
				start := time.Now()
				require.NoError(b, gpu.Submit(p.culler.device, "frame", func(encoder *wgpu.CommandEncoder) error {
					require.NoError(b, p.culler.Upload(encoder, nil))
					require.NoError(b, list.Cull(encoder, nil, views))
					p.paintOn(encoder, canvas, func(pass *wgpu.RenderPassEncoder) {
						if len(views) == 1 {
							p.drawRuns(pass, list, 0)
							return
						}
						pass.SetPipeline(p.pipelines[false])
						for view := range views {
							list.Draw(pass, view, all)
						}
					})
					return nil
				}))
				list.Submitted()
				cpu += time.Since(start)
				p.culler.device.Poll(true, nil)
			}
			b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms")
		})
	}
}

// BenchmarkOcclusion culls a cloud of boxes in two phases, against the depth that they leave.
func BenchmarkOcclusion(b *testing.B) {
	for _, c := range []struct{ instances, levels, width, height int }{
		{100_000, 1, 480, 270}, {100_000, 1, 1920, 1080}, {1_000_000, 1, 1920, 1080}, {1_000_000, 3, 1920, 1080},
	} {
		b.Run(fmt.Sprintf("instances=%d/levels=%d/height=%d", c.instances, c.levels, c.height), func(b *testing.B) {
			s := newSolid(newWorld(b, 1), wgpu.PrimitiveTopologyTriangleList)
			in := instancing.Instance{Mesh: s.addMesh(unitBox), Layers: 1}
			if c.levels > 1 {
				in.LOD = s.addLOD(mgl32.Vec3{}, s.meshes, 0.05, 0.02, 0)
			}
			for range c.instances {
				in.Transform = mgl32.Translate3D(s.vector(2.5 * float32(math.Cbrt(float64(c.instances)))).Elem())
				s.add(in)
			}
			list, o := s.newList(), lookingAhead(c.width, c.height)
			list.Chooser = s.culler.NewChooser()
			pixels := s.render(list, o)
			depth := gputest.Scope(b).Target("depth", c.width, c.height, wgpu.TextureFormatRG32Float, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
			require.NoError(b, s.culler.device.GetQueue().TryWriteTexture(depth.Texture.AsImageCopy(), wgpu.ToBytes(pixels),
				&wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(8 * c.width), RowsPerImage: uint32(c.height)},
				&wgpu.Extent3D{Width: uint32(c.width), Height: uint32(c.height), DepthOrArrayLayers: 1}))
			s.render(list, o)
			gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
				return errors.Join(list.Chooser.Choose(encoder, timer, o.view().Gauge), list.CullEarly(encoder, timer, o.view(), o), list.CullLate(encoder, timer, depth.View))
			})
			seen := map[float32]bool{}
			for _, pixel := range pixels {
				seen[pixel.slot] = true
			}
			b.ReportMetric(float64(list.Stats().Drawn), "drawn")
			b.ReportMetric(float64(len(seen)), "seen")
		})
	}
}
