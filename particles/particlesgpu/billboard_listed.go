package particlesgpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
)

// ListPart returns [particles.ListShader] and its bindings. Bind it with [View.ListEntries].
func ListPart() gpu.Part {
	return gpu.Part{Shader: particles.ListShader, Layout: ListLayoutEntries(0)}
}

// ListLayoutEntries returns the layout of [particles.ListShader]'s bindings, for compute passes.
func ListLayoutEntries(firstBinding uint32) []wgpu.BindGroupLayoutEntry {
	return append(LayoutEntries(firstBinding, wgpu.ShaderStageCompute),
		gpu.LayoutEntries(firstBinding+particles.CasterBindings, wgpu.ShaderStageCompute, gpu.Uniform(), gpu.Storage(), gpu.Storage())...)
}

// ListEntries returns what to bind for [ListLayoutEntries]. Pass them to a [gpu.Group] after
// [View.Fill], every frame.
func (v *View) ListEntries(firstBinding uint32) []wgpu.BindGroupEntry {
	return append(v.billboards.simulator.Entries(firstBinding),
		gpu.Entries(firstBinding+particles.CasterBindings, gpu.Bind(v.uniform), gpu.Bind(v.list.Pairs), gpu.Bind(v.list.Count))...)
}
