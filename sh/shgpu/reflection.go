package shgpu

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/ggx"
)

// defaultReflectionSize is enough for a polished floor. A probe is too approximate to serve as a mirror.
const defaultReflectionSize = 128

// Reflections holds reflection probes, for [sh.ReflectionShader] to read.
type Reflections struct {
	device   *wgpu.Device
	cubeSize int
	filter   *reflectionFilter // nil until there is a probe
	stored   storedReflections

	released bool
}

// storedReflections is what one call of Set makes.
type storedReflections struct {
	scope   *gpu.Scope
	probes  []sh.ReflectionProbe
	uniform *wgpu.Buffer
	cubes   *wgpu.TextureView
	steps   []cubeSteps // that filter each probe
}

// reflectionUniform mirrors ShReflectionProbe.
type reflectionUniform struct {
	Unused       [4]uint32
	WorldFromBox [3]mgl32.Vec4
	Centre       mgl32.Vec3
	Scale        float32
	HalfSize     mgl32.Vec3
	Fade         float32
	Position     mgl32.Vec3
	LastLevel    float32
}

// NewReflections returns a set with no probes.
func NewReflections(device *wgpu.Device, config sh.ReflectionConfig) (*Reflections, error) {
	r := &Reflections{device: device, cubeSize: cmp.Or(config.CubeSize, defaultReflectionSize)}
	if err := validateCubeSize(r.cubeSize); err != nil {
		return nil, fmt.Errorf("sh: reflections: %w", err)
	}
	if err := r.store(nil); err != nil {
		return nil, err
	}
	return r, nil
}

// Set replaces the probes, unless they are the same, and reports whether it did. Each then has no
// effect until it is filtered. After an error, r is as it was.
func (r *Reflections) Set(probes []sh.ReflectionProbe) (changed bool, err error) {
	if r.released {
		return false, gpu.ErrReleased
	}
	if len(probes) > sh.MaxReflections {
		return false, fmt.Errorf("sh: there are %d reflection probes, and at most %d fit", len(probes), sh.MaxReflections)
	}
	for i, p := range probes {
		if err := p.Validate(); err != nil {
			return false, fmt.Errorf("sh: reflection probe %d: %w", i, err)
		}
	}
	volume := func(p sh.ReflectionProbe) float64 {
		return float64(p.Size[0]) * float64(p.Size[1]) * float64(p.Size[2])
	}
	sorted := slices.Clone(probes)
	slices.SortStableFunc(sorted, func(a, b sh.ReflectionProbe) int { return cmp.Compare(volume(a), volume(b)) })
	if slices.Equal(sorted, r.stored.probes) {
		return false, nil
	}
	err = r.store(sorted)
	return err == nil, err
}

func (r *Reflections) store(probes []sh.ReflectionProbe) (err error) {
	if r.filter == nil && len(probes) > 0 {
		if r.filter, err = newReflectionFilter(r.device, r.cubeSize); err != nil {
			return fmt.Errorf("sh: reflections: %w", err)
		}
	}
	size, levels := r.cubeSize, ggx.Levels(r.cubeSize)
	if len(probes) == 0 {
		size, levels = 1, 1
	}
	scope := gpu.NewScope(r.device)
	texture := newCubes(scope, "reflection probes", size, levels, max(len(probes), 1))
	next := storedReflections{
		scope: scope, probes: probes,
		cubes: scope.View(texture, wgpu.TextureViewDescriptor{Label: "reflection probes", Dimension: wgpu.TextureViewDimensionCubeArray}),
	}
	var uniforms [sh.MaxReflections]reflectionUniform
	for i, p := range probes {
		axes := p.Axes()
		uniforms[i] = reflectionUniform{
			WorldFromBox: [3]mgl32.Vec4{axes.Col(0).Vec4(0), axes.Col(1).Vec4(0), axes.Col(2).Vec4(0)},
			Centre:       p.Centre, HalfSize: p.Size.Mul(0.5), Fade: p.Fade,
			Position: axes.Transpose().Mul3x1(p.Position.Sub(p.Centre)), LastLevel: float32(levels - 1),
		}
		next.steps = append(next.steps, r.filter.prefilter.plan(scope, r.filter.pyramid, cube{texture, uint32(i * cubeFaces)}))
	}
	next.uniform = scope.BufferWith("reflection probes", gpu.Bytes(&uniforms), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	if err := scope.Err(); err != nil {
		scope.Release()
		return fmt.Errorf("sh: reflections: %w", err)
	}
	if r.stored.scope != nil {
		r.stored.scope.Release()
	}
	r.stored = next
	return nil
}

// Probes returns the probes, smallest first. Shaders and [Reflections.Filter] take indices of this
// slice. Do not change it.
func (r *Reflections) Probes() []sh.ReflectionProbe { return r.stored.probes }

// CubeSize returns the side of each probe's cube.
func (r *Reflections) CubeSize() int { return r.cubeSize }

// Filter records the pass, named "prefilter", that builds the prefiltered cubemap of the probe at index.
//
// faces is a 2D texture of any float format, with the six images of [sh.ReflectionProbe.Camera] side by side. Their
// size is the cubemap's, or a multiple of it for anti-aliasing. Each texel is radiance premultiplied by alpha, which is
// 0 where the sky shows. Channels that are negative or not finite count as black.
func (r *Reflections) Filter(encoder *wgpu.CommandEncoder, timer *gpu.Timer, index int, faces gpu.Target) error {
	if r.released {
		return gpu.ErrReleased
	}
	if index < 0 || index >= len(r.stored.probes) {
		return fmt.Errorf("sh: there is no reflection probe %d among %d", index, len(r.stored.probes))
	}
	if width, height := int(faces.Texture.GetWidth()), int(faces.Texture.GetHeight()); width != cubeFaces*height || height%r.cubeSize != 0 {
		return fmt.Errorf("sh: %w: %dx%d is not a row of six faces whose side is a multiple of %d", sh.ErrImageSize, width, height, r.cubeSize)
	}
	return r.filter.record(encoder, timer, faces.View, &r.stored, index)
}

// ReflectionPart returns [sh.ReflectionShader] and its bindings, for [gpu.Scope.Compose]. Bind it with [Reflections.Entries].
func ReflectionPart(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: sh.ReflectionShader, Layout: ReflectionLayoutEntries(0, stages)}
}

// ReflectionLayoutEntries returns the layout of the [sh.ReflectionBindings] bindings.
func ReflectionLayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages, gpu.Uniform(), gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimensionCubeArray))
}

// Entries returns the resources for [ReflectionLayoutEntries]. They may change, so give them to a [gpu.Group].
func (r *Reflections) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(r.stored.uniform), gpu.Bind(r.stored.cubes))
}

// Release frees the probes' GPU objects.
func (r *Reflections) Release() {
	r.released = true
	if r.filter != nil {
		r.filter.scope.Release()
	}
	r.stored.scope.Release()
}
