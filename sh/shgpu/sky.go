// Package shgpu runs the passes of package sh on a WebGPU device.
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

// Sky is a background and the light that comes from it, for [sh.SkyShader] to read.
type Sky struct {
	cubeSize   int
	scope      *gpu.Scope
	queue      *wgpu.Queue
	sampler    *wgpu.Sampler
	passes     *skyPasses // nil until a sky is not uniform
	air        *airPasses // nil until one is physical
	stored     storedSky
	atmosphere sh.Atmosphere // the last
	rotation   mgl32.Quat
	intensity  float32
	shown      skyUniform // kept here, as the upload would allocate it
	generation uint64     // counts the changes, for the probes to follow

	released bool
}

// storedSky is what shaders read. An atmosphere's objects belong to its passes, and not to scope.
type storedSky struct {
	scope          *gpu.Scope
	made           skyUniform // before it is turned or dimmed
	uniform        *wgpu.Buffer
	cube, panorama *wgpu.TextureView
}

// NewSky returns a black sky.
func NewSky(device *wgpu.Device, config sh.SkyConfig) (*Sky, error) {
	size := cmp.Or(config.CubeSize, defaultCubeSize)
	if err := validateCubeSize(size); err != nil {
		return nil, fmt.Errorf("sh: sky: %w", err)
	}
	s := &Sky{cubeSize: size, scope: gpu.NewScope(device), stored: storedSky{scope: gpu.NewScope(device)}}
	s.queue, s.rotation, s.intensity = device.GetQueue(), mgl32.QuatIdent(), 1
	s.scope.Adopt(s.queue)
	s.sampler = newSampler(s.scope, wgpu.MipmapFilterModeLinear)
	err := cmp.Or(s.scope.Err(), s.stored.fillUniform(mgl32.Vec3{}))
	if err == nil {
		err = s.show()
	}
	if err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// Set replaces the sky, and records the passes that filter it; a uniform sky needs none. It keeps no
// reference to the pixels. Those that are negative or not finite count as black.
//
// [Sky.Entries] changes. Work already recorded keeps the old sky, and so does s after an error.
func (s *Sky) Set(encoder *wgpu.CommandEncoder, timer *gpu.Timer, panorama sh.Panorama) error {
	if s.released {
		return gpu.ErrReleased
	}
	if err := panorama.Validate(); err != nil {
		return fmt.Errorf("sh: sky: %w", err)
	}
	next := storedSky{scope: gpu.NewScope(s.scope.Device())}
	var err error
	if first := panorama.Pixels[0]; slices.ContainsFunc(panorama.Pixels, func(p mgl32.Vec3) bool { return p != first }) {
		err = s.fill(&next, encoder, timer, panorama)
	} else {
		err = next.fillUniform(lightOf(&first).vec())
	}
	if err != nil {
		next.scope.Release()
		return fmt.Errorf("sh: sky: %w", err)
	}
	s.stored.scope.Release()
	s.stored = next
	return s.show()
}

// fillUniform keeps the colour in the scales, over white textures, so it is not rounded to halves.
func (s *storedSky) fillUniform(radiance mgl32.Vec3) error {
	white := mgl32.Vec3{1, 1, 1}
	uniform := skyUniform{Zenith: white, Nadir: white, PanoramaScale: radiance, PanoramaRows: 1, CubeScale: radiance}
	if err := uniform.setIrradiance(sh.Panorama{Width: 1, Height: 1, Pixels: []mgl32.Vec3{radiance}}); err != nil {
		return err
	}
	var texel halfTexel
	texel.set(lightOf(&white), 1)
	texture, err := upload(s.scope, "uniform sky", 1, 1, slices.Repeat([]halfTexel{texel}, cubeFaces))
	if err != nil {
		return err
	}
	s.cube = s.scope.View(texture, wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimensionCube})
	s.panorama = s.scope.View(texture, wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimension2D, ArrayLayerCount: 1})
	s.made, s.uniform = uniform, s.scope.BufferWith("sky", gpu.Bytes(&uniform), skyUniformUsage)
	return s.scope.Err()
}

func (s *Sky) fill(next *storedSky, encoder *wgpu.CommandEncoder, timer *gpu.Timer, panorama sh.Panorama) (err error) {
	device := s.scope.Device()
	if s.passes == nil {
		if s.passes, err = newSkyPasses(device, s.cubeSize); err != nil {
			return err
		}
	}
	scratch := gpu.NewScope(device)
	defer scratch.Release()

	if most := int(device.GetLimits().MaxTextureDimension2D); max(panorama.Width, panorama.Height) > most {
		panorama = shrink(panorama, most, most, 0)
	}
	background, backgroundScale, err := uploadPanorama(next.scope, "sky panorama", panorama)
	if err != nil {
		return err
	}
	// Light is taken from a copy about as fine as the cube, so that no pixel falls between its texels.
	light := shrink(panorama, 4*s.cubeSize, 2*s.cubeSize, 1/float64(4*s.cubeSize))
	source, lightScale, err := uploadPanorama(scratch, "sky light", light)
	if err != nil {
		return err
	}
	uniform := skyUniform{
		Zenith:        rowMean(panorama, 0).Mul(1 / backgroundScale),
		Nadir:         rowMean(panorama, panorama.Height-1).Mul(1 / backgroundScale),
		PanoramaScale: mgl32.Vec3{backgroundScale, backgroundScale, backgroundScale},
		PanoramaRows:  float32(panorama.Height),
		CubeScale:     mgl32.Vec3{lightScale, lightScale, lightScale},
		LastLevel:     float32(ggx.Levels(s.cubeSize) - 1),
	}
	uniform.TowardSun, uniform.SunLux = takeSun(light)
	if err := uniform.setIrradiance(light); err != nil {
		return err
	}
	filtered := newCube(next.scope, "sky cube", s.cubeSize, ggx.Levels(s.cubeSize))
	next.cube, next.panorama = filtered.sampled(next.scope, 0, 0), background
	next.made, next.uniform = uniform, next.scope.BufferWith("sky", gpu.Bytes(&uniform), skyUniformUsage)
	if err := next.scope.Err(); err != nil {
		return err
	}
	return s.passes.record(encoder, timer, scratch, source, filtered)
}

func (u *skyUniform) setIrradiance(radiance sh.Panorama) error {
	coefficients, err := sh.ProjectPanorama(radiance)
	for i, c := range coefficients.Irradiance().Windowed() {
		u.Irradiance[i] = c.Vec4(0)
	}
	rows, columns := len(u.Coarse), len(u.Coarse[0])
	coarse := shrink(radiance, columns, rows, 0)
	for i := range rows * columns {
		x, y := i%columns, i/columns
		u.Coarse[y][x] = coarse.Pixels[(2*y+1)*coarse.Height/(2*rows)*coarse.Width+(2*x+1)*coarse.Width/(2*columns)].Vec4(0)
	}
	return err
}

// SkyPart returns [sh.SkyShader] and its bindings, for [gpu.Scope.Compose]. Bind it with [Sky.Entries].
func SkyPart(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: sh.SkyShader, Layout: SkyLayoutEntries(0, stages)}
}

// SkyLayoutEntries returns the layout of the [sh.SkyBindings] bindings.
func SkyLayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages,
		gpu.Uniform(),
		gpu.Sampler(wgpu.SamplerBindingTypeFiltering),
		gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimensionCube),
		gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D),
	)
}

// Entries returns the resources for [SkyLayoutEntries]. They may change, so give them to a [gpu.Group].
func (s *Sky) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(s.stored.uniform), gpu.Bind(s.sampler), gpu.Bind(s.stored.cube), gpu.Bind(s.stored.panorama))
}

// Release frees the sky's GPU objects.
func (s *Sky) Release() {
	s.released = true
	if s.passes != nil {
		s.passes.scope.Release()
	}
	if s.air != nil {
		s.air.scope.Release()
	}
	s.stored.scope.Release()
	s.scope.Release()
}
