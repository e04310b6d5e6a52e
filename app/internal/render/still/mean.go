package still

import (
	_ "embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed mean.wgsl
var meanWGSL string

// mean is a [render.Sampler] that averages a picture's samples. It goes over them once for the light. If
// there are post effects, it then goes over them again with the finished light, and averages the pictures:
// that smooths the effects' edges, and leaves the pixels outside them exact.
type mean struct {
	sample, samples int
	again           bool // this is the second round
	wanted          bool // some view needs one
	mipBias         float32

	scope                 *gpu.Scope
	views, inputs         *wgpu.BindGroupLayout
	light, unlit, picture meanKernel
}

type meanKernel struct {
	entryPoint string
	output     *wgpu.BindGroupLayout
	binding    uint32
	weight     *wgpu.Buffer
	pipeline   *wgpu.ComputePipeline // nil until first used
}

func newMean(scope *gpu.Scope) *mean {
	kernel := func(entryPoint string, binding uint32, format wgpu.TextureFormat) meanKernel {
		return meanKernel{
			entryPoint: entryPoint, binding: binding, output: scope.Layout("mean", gpu.LayoutEntries(binding, wgpu.ShaderStageCompute, frame.Written(format))),
			weight: scope.Buffer("sample weight", 8, wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst),
		}
	}
	return &mean{
		scope: scope, views: frame.NewViewLayout(scope),
		light: kernel("add_light", 0, frame.RadianceFormat), unlit: kernel("add_unlit", 0, frame.RadianceFormat), picture: kernel("add_picture", 1, frame.PictureFormat),
		inputs: frame.ComputeLayout(scope, "mean", frame.Sampled(wgpu.TextureSampleTypeFloat), frame.Sampled(wgpu.TextureSampleTypeUnfilterableFloat),
			frame.Written(wgpu.TextureFormatRGBA32Float), gpu.Uniform()),
	}
}

// Sampling makes the samples a lattice over the pixel, with one in each row and each column.
func (m *mean) Sampling(*frame.Context, *frame.View) frame.Sampling {
	if m.samples <= 1 {
		return frame.Sampling{MipBias: m.mipBias}
	}
	step := int(math.Round(float64(m.samples) / math.Phi))
	for greatestDivisor(step, m.samples) != 1 {
		step++
	}
	centre := func(cell int) float32 { return (float32(cell)+0.5)/float32(m.samples) - 0.5 }
	return frame.Sampling{
		Jitter:  mgl32.Vec2{centre(m.sample), centre((m.sample*step + m.samples/4) % m.samples)},
		MipBias: m.mipBias,
	}
}

func greatestDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (m *mean) Resolve(c *frame.Context, v *frame.View, _ gbuffer.GBuffer, lit frame.Lit) frame.Lit {
	if m.samples <= 1 {
		return lit
	}
	weight := 1 / float32(m.sample+1)
	if m.again {
		weight = 0
	}
	resolved := frame.Lit{Radiance: c.Texture(v, frame.Radiance("mean radiance", v.Size))}
	if m.add(c, v, &m.light, weight, lit.Radiance, resolved.Radiance); lit.Unlit.View != nil {
		resolved.Unlit = c.Texture(v, frame.Radiance("mean unlit", v.Size))
		m.add(c, v, &m.unlit, weight, lit.Unlit, resolved.Unlit)
	}
	return resolved
}

func (m *mean) ResolvePicture(c *frame.Context, v *frame.View, _ gbuffer.GBuffer, _, latest, picture gpu.Target) {
	if m.wanted = true; m.again {
		m.add(c, v, &m.picture, 1/float32(m.sample+1), latest, picture)
	} else {
		c.Copy(latest, picture)
	}
}

func (m *mean) add(c *frame.Context, v *frame.View, k *meanKernel, weight float32, latest, result gpu.Target) {
	if k.pipeline == nil {
		shader := m.scope.Shader("mean", wgsl.Join(frame.Shader(), wgsl.File("mean.wgsl", meanWGSL)))
		k.pipeline = m.scope.ComputePipeline(shader, k.entryPoint, m.views, m.inputs, k.output)
	}
	frame.Check(m.scope.Err())
	size := frame.SizeOf(latest)
	sum := c.History(v, frame.Texture{Label: k.entryPoint, Size: size, Format: wgpu.TextureFormatRGBA32Float, Usage: frame.Computed})
	c.Write(k.weight, 4, gpu.Bytes(&weight)) // as in struct Sample
	pass := c.Compute("accumulate", v.Group,
		c.Bind("mean", m.inputs, frame.Views(latest, sum.Previous, sum.Next), gpu.Entries(3, gpu.Bind(k.weight))),
		c.Bind("mean", k.output, gpu.Entries(k.binding, gpu.Bind(result.View))))
	frame.Dispatch(pass, k.pipeline, size)
}
