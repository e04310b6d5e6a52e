package particlesgpu

import (
	_ "embed"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
)

//go:embed testdata/billboard_host.wgsl
var billboardHost string

const photoSide = 64

// A studio is a host that draws one system's billboards.
type studio struct {
	*Billboards
	t        testing.TB
	pool     *particles.Pool
	own      *gpu.Scope
	bindings *wgpu.BindGroupLayout
	pipeline *wgpu.RenderPipeline
	cameras  []*View
	draw     func(*wgpu.CommandEncoder, *View, gpu.Target)
}

var (
	studioGUID = particles.GUID{1}
	// flatCamera sees the square from -1 to 1 of the plane z = 0.
	flatCamera = camera.View{ViewFromWorld: mgl32.Translate3D(0, 0, -10), ClipFromView: camera.Orthographic(1, 1, 0, 20, camera.Reversed)}
)

func newStudio(t testing.TB, fragment string, config particles.Config) *studio {
	pool, err := particles.NewPool(config)
	require.NoError(t, err)
	s := &studio{t: t, pool: pool, own: gputest.Scope(t)}
	simulator, err := New(s.own.Device(), pool)
	require.NoError(t, err)
	t.Cleanup(simulator.Release)
	s.Billboards, err = NewBillboards(simulator)
	require.NoError(t, err)
	t.Cleanup(s.Release)
	require.NoError(t, s.SetPictures(studioGUID, map[string]*image.NRGBA{"white": tiles(1, 1, 1, color.NRGBA{255, 255, 255, 255})}))

	s.bindings = s.own.Layout("host", BillboardLayoutEntries(3))
	shader := s.own.Shader("host", wgsl.Join(particles.BillboardShader(wgsl.Slot{Binding: 3}), wgsl.File("host.wgsl", billboardHost)))
	s.pipeline = s.own.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Vertex: wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
		Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: fragment, Targets: []wgpu.ColorTargetState{
			{Format: wgpu.TextureFormatRGBA16Float, Blend: &wgpu.BlendStatePremultipliedAlphaBlending, WriteMask: wgpu.ColorWriteMaskAll},
		}},
	}, s.bindings)
	require.NoError(t, s.own.Err())
	s.draw = s.rasterise
	return s
}

func (s *studio) rasterise(encoder *wgpu.CommandEncoder, view *View, target gpu.Target) {
	pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
		ColorAttachments: []wgpu.RenderPassColorAttachment{{View: target.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore}},
	})
	defer gpu.End(pass)
	pass.SetPipeline(s.pipeline)
	pass.SetBindGroup(0, s.own.BindGroup("host", s.bindings, view.Entries(3)), nil)
	view.Draw(pass)
}

// card is an emitter of one square that stays where it is for ten seconds.
func card(at mgl32.Vec3, size float32, color mgl32.Vec4) particles.Emitter {
	return particles.Emitter{
		Bursts: []particles.Burst{{Count: 1}}, Offset: at, Lifetime: particles.Range{Min: 10, Max: 10}, Size: particles.Range{Min: size, Max: size},
		ColorOverLife: particles.ColorCurve{{Color: color}}, Billboard: particles.Billboard{Texture: "white"},
	}
}

// tiles returns a picture of squares, row by row.
func tiles(columns, rows, side int, colors ...color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, columns*side, rows*side))
	for y := range rows * side {
		for x := range columns * side {
			picture.SetNRGBA(x, y, colors[y/side*columns+x/side])
		}
	}
	return picture
}

// play makes the emitters the studio's system, at a time.
func (s *studio) play(seconds float64, emitters ...particles.Emitter) *studio {
	require.NoError(s.t, s.pool.SetSystem(&particles.System{GUID: studioGUID, Emitters: emitters}))
	require.NoError(s.t, s.pool.Update([]particles.Effect{{System: studioGUID, ID: 1, Time: seconds, SpawnTime: seconds}}))
	gputest.Run(s.t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(s.t, s.simulator.Simulate(encoder, nil, nil))
		return s.Update(encoder)
	})
	s.simulator.Submitted()
	return s
}

// shoot draws for all the cameras in one encoder.
func (s *studio) shoot(cameras ...camera.View) []photo {
	targets := make([]gpu.Target, len(cameras))
	gputest.Run(s.t, func(encoder *wgpu.CommandEncoder) error {
		for i, eye := range cameras {
			if i == len(s.cameras) {
				view, err := s.NewView()
				require.NoError(s.t, err)
				s.cameras = append(s.cameras, view)
			}
			require.NoError(s.t, s.cameras[i].Fill(encoder, nil, eye, photoSide, s.pool.Live()))
			targets[i] = s.own.Target("photo", photoSide, photoSide, wgpu.TextureFormatRGBA16Float, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageStorageBinding|wgpu.TextureUsageCopySrc)
			s.draw(encoder, s.cameras[i], targets[i])
		}
		return s.own.Err()
	})
	photos := make([]photo, len(cameras))
	for i, target := range targets {
		for _, texel := range gputest.ReadTexture[[4]uint16](s.t, target.Texture, 0) {
			photos[i] = append(photos[i], mgl32.Vec4{fromHalf(texel[0]), fromHalf(texel[1]), fromHalf(texel[2]), fromHalf(texel[3])})
		}
	}
	return photos
}

func fromHalf(h uint16) float32 {
	return math.Float32frombits(uint32(h&0x8000)<<16|uint32(h&0x7fff)<<13) * 0x1p112
}

type photo []mgl32.Vec4

// each visits every pixel, with its centre in normalised device coordinates.
func (p photo) each(visit func(x, y float32, got mgl32.Vec4)) {
	for i, got := range p {
		visit((float32(i%photoSide)+0.5)*2/photoSide-1, 1-(float32(i/photoSide)+0.5)*2/photoSide, got)
	}
}

func (p photo) at(x, y float32) mgl32.Vec4 {
	return p[int((1-y)/2*photoSide)*photoSide+int((x+1)/2*photoSide)]
}

func requireColor(t *testing.T, want, got mgl32.Vec4, context ...any) {
	t.Helper()
	if !(want.Sub(got).Len() <= 0.006) {
		t.Fatalf("want %v, got %v %v", want, got, context)
	}
}
