package decalfxgpu

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var files embed.FS

// hookPrefix begins the names of the effect that post.wgsl calls.
const hookPrefix = "decal_fx_"

// Compile compiles all of an effect. A fault is a [*wgsl.Error] with the effect's name and line. The answer
// is remembered, so it is cheap to ask in every frame, and to keep the last good effect when a new one fails.
func (d *Decals) Compile(effect *decalfx.Effect) error {
	if d.scope == nil {
		return gpu.ErrReleased
	}
	if effect == nil {
		return errors.New("decalfx: there is no effect to compile")
	}
	return d.programs.of(effect).err
}

// Shader returns [decalfx.Shader] with the source hooks that projectors use.
func (d *Decals) Shader(slot wgsl.Slot) wgsl.Source {
	return decalfx.Shader(slot, d.programs.sources...)
}

// ShaderGeneration changes when [Decals.Shader] does, which is when Set meets a new source hook.
// The host must then remake the pipelines that hold it.
func (d *Decals) ShaderGeneration() uint64 { return d.programs.generation }

// programs compiles the passes as they are needed.
type programs struct {
	device *wgpu.Device
	fixed  *fixed
	frame  uint64

	effects    map[*decalfx.Effect]*program
	sources    []*decalfx.Effect
	generation uint64

	project kernel
	copies  map[wgpu.TextureFormat]*kernel
}

// program is a compiled effect.
type program struct {
	post     kernel
	module   *wgpu.ShaderModule
	err      error
	lastUsed uint64
}

// kernel is a pipeline, or the failure to make it.
type kernel struct {
	scope    *gpu.Scope
	pipeline *wgpu.ComputePipeline
}

func (k *kernel) release() {
	k.scope.Release()
	k.pipeline = nil
}

func newPrograms(device *wgpu.Device, fixed *fixed) programs {
	return programs{
		device: device, fixed: fixed, effects: map[*decalfx.Effect]*program{},
		project: kernel{scope: gpu.NewScope(device)},
		copies: map[wgpu.TextureFormat]*kernel{
			linearFormat: {scope: gpu.NewScope(device)}, encodedFormat: {scope: gpu.NewScope(device)},
		},
	}
}

// nextFrame forgets the effects that have long been unused, as an edited file's old versions are.
func (p *programs) nextFrame() {
	p.frame++
	for effect, program := range p.effects {
		if p.frame-program.lastUsed > patience {
			program.post.release()
			delete(p.effects, effect)
		}
	}
}

func (p *programs) keep(effect *decalfx.Effect) {
	if program := p.effects[effect]; program != nil {
		program.lastUsed = p.frame
	}
}

func (p *programs) of(effect *decalfx.Effect) *program {
	if p.effects[effect] == nil {
		made := p.compile(effect)
		made.err, p.effects[effect] = effect.Locate(made.err), made
	}
	p.keep(effect)
	return p.effects[effect]
}

// compile tries the whole file as a post effect, then its other hooks without what only post hooks have.
func (p *programs) compile(effect *decalfx.Effect) *program {
	const others = decalfx.VertexHook | decalfx.SurfaceHook | decalfx.SourceHook
	scope, library := gpu.NewScope(p.device), decalfx.Shader(wgsl.Slot{})
	module := scope.Shader(effect.Name(),
		wgsl.Join(library, passSource("post.wgsl"), effect.Instance(hookPrefix, others|decalfx.PostHook)))
	if effect.Has(others) {
		scope.Shader(effect.Name(), wgsl.Join(library, effect.Instance(hookPrefix, others)))
	}
	return &program{post: kernel{scope: scope}, module: module, err: asWritten(scope.Err(), effect)}
}

// asWritten takes the prefix out of a compiler's error.
func asWritten(err error, effect *decalfx.Effect) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*wgsl.Error](err)
	if !ok || fault.File != effect.Name() {
		return err // which has the effect's name, as the shader's label
	}
	plain := *fault
	plain.Message, plain.Text = strings.ReplaceAll(fault.Message, hookPrefix, ""), strings.ReplaceAll(fault.Text, hookPrefix, "")
	indent := strings.Index(strings.Split(effect.Text(), "\n")[fault.Line-1], plain.Text)
	before := fault.Text[:max(0, min(fault.Column-1-indent, len(fault.Text)))]
	plain.Column -= strings.Count(before, hookPrefix) * len(hookPrefix)
	return &plain
}

// addSource makes sure that the shader has a projector's source hook, if it names one.
func (p *programs) addSource(effect *decalfx.Effect) error {
	if effect == nil {
		return nil
	}
	if !effect.Has(decalfx.SourceHook) {
		return fmt.Errorf("%s has no fn source, so it cannot be a projector's source", effect.Name())
	}
	if err := p.of(effect).err; err != nil || slices.Contains(p.sources, effect) {
		return err
	}
	p.sources = append(slices.DeleteFunc(p.sources, func(old *decalfx.Effect) bool { return p.effects[old] == nil }), effect)
	p.generation++
	p.project.release()
	return nil
}

func passSource(name string) wgsl.Source {
	return wgsl.Join(wgsl.Const("DECAL_TILE", uint32(tile)), wgsl.Embedded(files, "pass.wgsl", name))
}

func (p *programs) projectPipeline() (*wgpu.ComputePipeline, error) {
	k := &p.project
	if k.pipeline == nil && k.scope.Err() == nil {
		module := k.scope.Shader("decals", wgsl.Join(decalfx.Shader(wgsl.Slot{}, p.sources...), passSource("project.wgsl")))
		k.pipeline = k.scope.ComputePipeline(module, "project", p.fixed.layout, p.fixed.projectLayout)
	}
	return k.pipeline, k.scope.Err()
}

func (p *programs) postPipeline(effect *decalfx.Effect) (*wgpu.ComputePipeline, error) {
	program := p.of(effect)
	if k := &program.post; k.pipeline == nil && program.err == nil {
		k.pipeline = k.scope.ComputePipeline(program.module, "decal_run", p.fixed.layout, p.fixed.linearLayout)
		program.err = asWritten(k.scope.Err(), effect)
	}
	return program.post.pipeline, program.err
}

// copyPipeline returns the pipeline that writes a picture of a format, and the layout of its second group.
func (p *programs) copyPipeline(format wgpu.TextureFormat) (*wgpu.ComputePipeline, *wgpu.BindGroupLayout, error) {
	k, layout, name := p.copies[format], p.fixed.linearLayout, "rgba16float"
	if format == encodedFormat {
		layout, name = p.fixed.encodedLayout, "rgba8unorm"
	}
	if k.pipeline == nil && k.scope.Err() == nil {
		module := k.scope.Shader("decal copy", wgsl.Join(decalfx.Shader(wgsl.Slot{}), passSource("copy.wgsl"),
			wgsl.File("format", "alias Output = texture_storage_2d<"+name+", write>;")))
		k.pipeline = k.scope.ComputePipeline(module, "copy", p.fixed.layout, layout)
	}
	return k.pipeline, layout, k.scope.Err()
}

func (p *programs) release() {
	for _, program := range p.effects {
		program.post.release()
	}
	for _, k := range p.copies {
		k.release()
	}
	p.project.release()
}
