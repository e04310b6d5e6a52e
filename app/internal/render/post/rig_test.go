package post

import (
	"cmp"
	"image"
	"math"
	"sync"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// texel is radiance, and 1 for geometry or 0 for the sky.
type texel [4]float64

func surface(v float64) texel { return texel{v, v, v, 1} }
func sky(v float64) texel     { return texel{v, v, v, 0} }

// scene gives each pixel's texel.
type scene func(x, y int) texel

func flat(t texel) scene { return func(int, int) texel { return t } }

func (s scene) times(factor float64) scene {
	return func(x, y int) texel {
		t := s(x, y)
		return texel{t[0] * factor, t[1] * factor, t[2] * factor, t[3]}
	}
}

// The tests share pipelines, which a CPU driver is slow to compile.
var shared struct {
	once    sync.Once
	context *frame.Context
	pass    *Pass
}

// lookWith returns a look of PBR Neutral alone, with some changes.
func lookWith(change func(*command.Look)) command.Look {
	look := command.DefaultLook
	look.ToneMap, look.Bloom, look.LocalExposure = command.ToneMapNeutral, 0, 0
	change(&look)
	return look
}

var (
	plain    = lookWith(func(*command.Look) {})
	blooming = lookWith(func(l *command.Look) { l.Bloom = 1 })
)

// rig is one view.
type rig struct {
	t             testing.TB
	view          *frame.View
	width, height int
	hdr, output   gpu.Target
	flushes       bool         // subnormal half floats to zero, as a GPU may
	look          command.Look // that it is metered with
}

func newRig(t testing.TB, width, height int) *rig {
	t.Helper()
	device, scope := gputest.Device(t), gputest.Scope(t)
	shared.once.Do(func() {
		shared.context, shared.pass = frame.NewContext(gpu.NewScope(device)), New(gpu.NewScope(device))
	})
	view, err := frame.NewView(device, frame.NewViewLayout(scope))
	require.NoError(t, err)
	view.Size = image.Pt(width, height)
	return &rig{
		t: t, view: frame.Own(scope, view), width: width, height: height, look: plain,
		hdr:    scope.Target("hdr", width, height, frame.RadianceFormat, frame.Computed|frame.Copied),
		output: scope.Target("picture", width, height, frame.PictureFormat, frame.Computed|frame.Copied),
	}
}

func submit(t testing.TB, passes func(*frame.Context)) {
	t.Helper()
	require.NoError(t, shared.context.Submit(&command.Frame{}, func() { passes(shared.context) }))
}

type noEffects struct{}

func (noEffects) Any() bool                                        { return false }
func (noEffects) OnLight(*frame.Context, gpu.Target, *wgpu.Buffer) {}
func (noEffects) OnPicture(*frame.Context, gpu.Target)             {}

// upload stores the scene's values as they are.
func (r *rig) upload(s scene) {
	halves := make([]float16.Float16, 0, 4*r.width*r.height)
	for i := range r.width * r.height {
		for _, v := range s(i%r.width, i/r.width) {
			halves = append(halves, float16.Fromfloat32(float32(v)))
		}
	}
	shared.context.Queue.WriteTexture(r.hdr.Texture.AsImageCopy(), wgpu.ToBytes(halves),
		&wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(8 * r.width), RowsPerImage: uint32(r.height)},
		&wgpu.Extent3D{Width: uint32(r.width), Height: uint32(r.height), DepthOrArrayLayers: 1})
}

// shade starts a frame and stores the scene pre-exposed and clamped. It returns the pre-exposure.
func (r *rig) shade(s scene) float64 {
	at := PreExposure(r.view)
	pre := gputest.ReadBuffer[float32](r.t, at.Buffer)[at.Offset/4]
	r.upload(func(x, y int) texel {
		t := s(x, y)
		for i := range 3 {
			if t[i] = min(t[i]*float64(pre), 65504); r.flushes && t[i] < 0x1p-14 {
				t[i] = 0
			}
		}
		return t
	})
	return float64(pre)
}

// state is what the meter last chose.
func (r *rig) state() exposureState {
	e := exposureOf(r.view)
	return e.read(gputest.Device(r.t), e.newest)
}

// atOnce is so many seconds that exposure adapts all the way.
const atOnce = 1e5

func (r *rig) meter(seconds float32) {
	s := settings{Look: r.look, Seconds: seconds, Cut: r.view.Age == 0}
	submit(r.t, func(c *frame.Context) { shared.pass.meter(c, exposureOf(r.view), r.hdr, s) })
}

// frame shades and meters, and returns the automatic exposure as a factor.
func (r *rig) frame(s scene, seconds float32) float64 {
	r.shade(s)
	r.meter(seconds)
	r.view.Age++
	return math.Exp2(float64(r.state().EV))
}

// settle meters a scene as a new view does, and returns the automatic exposure as a factor.
func (r *rig) settle(s scene) float64 {
	r.frame(s, atOnce)
	return r.frame(s, atOnce)
}

func (r *rig) record(c *frame.Context, s settings) {
	s.Look = cmp.Or(s.Look, plain)
	shared.pass.display(c, r.view, frame.Lit{Radiance: r.hdr}, noEffects{}, s, r.output)
}

func (r *rig) display(s settings) *image.RGBA {
	submit(r.t, func(c *frame.Context) { r.record(c, s) })
	return r.picture()
}

func (r *rig) picture() *image.RGBA {
	return &image.RGBA{
		Pix: gputest.ReadTexture[uint8](r.t, r.output.Texture, 0), Stride: 4 * r.width, Rect: image.Rect(0, 0, r.width, r.height),
	}
}
