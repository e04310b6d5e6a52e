package shgpu

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
)

// projectedBytes is the size of a ShCoefficients, whose nine vectors are padded.
const projectedBytes = uint64(9 * 4 * len(mgl32.Vec4{}))

// Projector is [sh.ProjectCubemap] in compute.
type Projector struct {
	scope    *gpu.Scope
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
	group    gpu.Group

	released bool
}

// NewProjector compiles the pass.
func NewProjector(device *wgpu.Device) (*Projector, error) {
	p := &Projector{scope: gpu.NewScope(device)}
	p.layout = p.scope.Layout("project", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2DArray), gpu.WritableStorage()))
	source := wgsl.Join(sh.MathShader(), wgsl.Embedded(shaders, "cube_face.wgsl", "project.wgsl"))
	p.pipeline = p.scope.ComputePipeline(p.scope.Shader("project", source), "project", p.layout)
	p.scope.Adopt(&p.group)
	if err := p.scope.Err(); err != nil {
		p.Release()
		return nil, err
	}
	return p, nil
}

// Project records one pass, named "project", that projects the given number of cubemaps onto spherical harmonics. It
// writes one ShCoefficients of 144 bytes per cubemap to the storage buffer into. faces is a 2D array view of any float
// format, with six layers per cubemap and a size of at most [sh.MaxCubeSize].
func (p *Projector) Project(encoder *wgpu.CommandEncoder, timer *gpu.Timer, faces *wgpu.TextureView, cubes int, into *wgpu.Buffer) error {
	if p.released {
		return gpu.ErrReleased
	}
	if room := into.GetSize() / projectedBytes; cubes < 0 || uint64(cubes) > room {
		return fmt.Errorf("sh: project: %d cubes, and the buffer has room for %d", cubes, room)
	}
	group, err := p.group.Get(p.scope.Device(), "project", p.layout, gpu.Entries(0, gpu.Bind(faces), gpu.Bind(into)))
	if err != nil {
		return fmt.Errorf("sh: project: %w", err)
	}
	pass := timer.Compute(encoder, "project")
	defer gpu.End(pass)
	pass.SetPipeline(p.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(uint32(cubes), 1, 1)
	return nil
}

// Release frees the projector's GPU objects.
func (p *Projector) Release() {
	p.released = true
	p.scope.Release()
}
