package gpu

import (
	"errors"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// ErrReleased means that an object of one of the libraries was used after its Release.
var ErrReleased = errors.New("gpu: used after Release")

// Scope creates GPU objects that share a lifetime. After its first failure it creates nothing and
// returns nils, so a constructor checks [Scope.Err] once, at its end.
type Scope struct {
	device *wgpu.Device
	owned  []releaser
	err    error
}

type releaser interface{ Release() }

// NewScope returns an empty scope.
func NewScope(device *wgpu.Device) *Scope { return &Scope{device: device} }

// Device returns the scope's device.
func (s *Scope) Device() *wgpu.Device { return s.device }

// Err returns the first failure, with the label of the object that could not be made.
func (s *Scope) Err() error { return s.err }

// Release drops all the objects and any failure, and leaves the scope ready for new ones.
// Work that is already recorded keeps what it uses alive.
func (s *Scope) Release() {
	for _, object := range s.owned {
		object.Release()
	}
	s.owned, s.err = nil, nil
}

func create[D any, T releaser](s *Scope, label string, try func(*D) (T, error), descriptor *D) (object T) {
	if s.err != nil {
		return object
	}
	awaitFinishing()
	made, err := try(descriptor)
	if err != nil {
		s.err = fmt.Errorf("%s: %w", label, err)
		return object
	}
	s.owned = append(s.owned, made)
	return made
}

// with makes a method of a function.
func with[O, D, T any](owner O, build func(O, *D) (T, error)) func(*D) (T, error) {
	return func(descriptor *D) (T, error) { return build(owner, descriptor) }
}

// Buffer creates a buffer of zeros.
func (s *Scope) Buffer(label string, size int, usage wgpu.BufferUsage) *wgpu.Buffer {
	return create(s, label, s.device.TryCreateBuffer, &wgpu.BufferDescriptor{Label: label, Size: uint64(size), Usage: usage})
}

// BufferWith creates a buffer that holds contents.
func (s *Scope) BufferWith(label string, contents []byte, usage wgpu.BufferUsage) *wgpu.Buffer {
	return create(s, label, s.device.TryCreateBufferInit, &wgpu.BufferInitDescriptor{Label: label, Contents: contents, Usage: usage})
}

// Texture creates a texture. It is 2D, with one layer, one level and one sample, unless d says otherwise.
func (s *Scope) Texture(d wgpu.TextureDescriptor) *wgpu.Texture {
	if d.Dimension == wgpu.TextureDimensionUndefined {
		d.Dimension = wgpu.TextureDimension2D
	}
	d.Size.DepthOrArrayLayers = max(d.Size.DepthOrArrayLayers, 1)
	d.MipLevelCount, d.SampleCount = max(d.MipLevelCount, 1), max(d.SampleCount, 1)
	return create(s, d.Label, with(s.device, newTexture), &d)
}

// View creates a view of a texture. Counts of zero in d take all the remaining levels or layers.
func (s *Scope) View(texture *wgpu.Texture, d wgpu.TextureViewDescriptor) *wgpu.TextureView {
	if d.MipLevelCount == 0 {
		d.MipLevelCount = wgpu.MipLevelCountUndefined
	}
	if d.ArrayLayerCount == 0 {
		d.ArrayLayerCount = wgpu.ArrayLayerCountUndefined
	}
	return create(s, "texture view "+d.Label, with(texture, newView), &d)
}

// Target is a 2D texture and a view of all of it.
type Target struct {
	Texture *wgpu.Texture
	View    *wgpu.TextureView
}

// Target creates a 2D texture of one level, and its view.
func (s *Scope) Target(label string, width, height int, format wgpu.TextureFormat, usage wgpu.TextureUsage) Target {
	texture := s.Texture(wgpu.TextureDescriptor{
		Label: label, Format: format, Usage: usage, Size: wgpu.Extent3D{Width: uint32(width), Height: uint32(height)},
	})
	return Target{texture, s.View(texture, wgpu.TextureViewDescriptor{Label: label})}
}

// Sampler creates a sampler. A LodMaxClamp of zero allows every level.
func (s *Scope) Sampler(d wgpu.SamplerDescriptor) *wgpu.Sampler {
	if d.LodMaxClamp == 0 {
		d.LodMaxClamp = 32
	}
	d.MaxAnisotropy = max(d.MaxAnisotropy, 1)
	return create(s, d.Label, s.device.TryCreateSampler, &d)
}

// Layout creates a bind group layout. See [LayoutEntries].
func (s *Scope) Layout(label string, entries []wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
	text := describe(entries)
	return share(s, recipe{text: text}, func() *wgpu.BindGroupLayout {
		layout := create(s, label, s.device.TryCreateBindGroupLayout, &wgpu.BindGroupLayoutDescriptor{Label: label, Entries: entries})
		return record(s, layout, "layout", func() string { return text })
	})
}

// BindGroup creates a bind group. See [Entries].
func (s *Scope) BindGroup(label string, layout *wgpu.BindGroupLayout, entries []wgpu.BindGroupEntry) *wgpu.BindGroup {
	return create(s, label, s.device.TryCreateBindGroup, &wgpu.BindGroupDescriptor{Label: label, Layout: layout, Entries: entries})
}

// Shader compiles source. A fault in it is a [*wgsl.Error], which names the original file and line.
func (s *Scope) Shader(label string, source wgsl.Source) *wgpu.ShaderModule {
	compile := func(d *wgpu.ShaderModuleDescriptor) (*wgpu.ShaderModule, error) {
		return newShader(s.device, d, source)
	}
	code := source.String()
	return share(s, recipe{text: code}, func() *wgpu.ShaderModule {
		module := create(s, label, compile, &wgpu.ShaderModuleDescriptor{Label: label, WGSLSource: &wgpu.ShaderSourceWGSL{Code: code}})
		return record(s, module, "wgsl", func() string { return code })
	})
}

// ComputePipeline creates the pipeline of one entry point, with a layout for each bind group.
func (s *Scope) ComputePipeline(shader *wgpu.ShaderModule, entryPoint string, groups ...*wgpu.BindGroupLayout) *wgpu.ComputePipeline {
	return share(s, recipe{entryPoint, []releaser{shader}}.with(groups), func() *wgpu.ComputePipeline {
		pipeline := create(s, entryPoint, with(s.device, newComputePipeline), &wgpu.ComputePipelineDescriptor{
			Layout:  s.pipelineLayout(entryPoint, groups),
			Compute: wgpu.ProgrammableStageDescriptor{Module: shader, EntryPoint: entryPoint},
		})
		return record(s, pipeline, "pipeline", func() string {
			return describe(recordedPipeline{Shaders: recordedNames(shader), Layouts: recordedNames(groups...), EntryPoint: entryPoint})
		})
	})
}

// RenderPipeline creates a pipeline, with a layout for each bind group. It has one sample, and a
// stencil test that always passes, unless d says otherwise.
func (s *Scope) RenderPipeline(d wgpu.RenderPipelineDescriptor, groups ...*wgpu.BindGroupLayout) *wgpu.RenderPipeline {
	if d.Multisample.Count == 0 {
		d.Multisample = wgpu.MultisampleState{Count: 1, Mask: ^uint32(0)}
	}
	label, modules := d.Label, []releaser{d.Vertex.Module}
	if d.Label = ""; d.Fragment != nil {
		modules = append(modules, d.Fragment.Module)
	}
	return share(s, recipe{describe(d), modules}.with(groups), func() *wgpu.RenderPipeline {
		d.Label, d.Layout = label, s.pipelineLayout(label, groups)
		return record(s, create(s, label, with(s.device, newRenderPipeline), &d), "pipeline", func() string {
			shaders := recordedNames(d.Vertex.Module)
			if d.Label = ""; d.Fragment != nil {
				shaders = append(shaders, recordedNames(d.Fragment.Module)...)
			}
			return describe(recordedPipeline{Shaders: shaders, Layouts: recordedNames(groups...), Render: &d})
		})
	})
}

func (s *Scope) pipelineLayout(label string, groups []*wgpu.BindGroupLayout) *wgpu.PipelineLayout {
	return create(s, label, s.device.TryCreatePipelineLayout, &wgpu.PipelineLayoutDescriptor{Label: label, BindGroupLayouts: groups})
}

// Adopt has the scope release an object that was made elsewhere.
func (s *Scope) Adopt(object interface{ Release() }) { s.owned = append(s.owned, object) }
