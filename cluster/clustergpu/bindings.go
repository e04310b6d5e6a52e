package clustergpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/gpu"
)

// Part returns [cluster.Shader] and its bindings, for [gpu.Scope.Compose]. Bind it with [View.Entries].
func Part(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: cluster.Shader, Layout: LayoutEntries(0, stages)}
}

// LayoutEntries returns the layout of the bindings of [cluster.Shader].
func LayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages, gpu.Uniform(), gpu.Storage())
}

// Entries returns what to bind for [LayoutEntries]. [View.Fill] may change them, so give them to a [gpu.Group].
func (v *View) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(v.uniform), gpu.Bind(v.lists.words))
}

// lists is the part of a view that grows.
type lists struct {
	sizes                    cluster.Sizes
	scope                    *gpu.Scope
	words, starts, survivors *wgpu.Buffer

	bound    *gpu.Scope
	group    *wgpu.BindGroup
	elements *wgpu.Buffer // the one in group
}

// fit gives the buffers a plan's sizes, and binds the clusterer's current elements.
func (v *View) fit(sizes cluster.Sizes) error {
	c, l := v.clusterer, &v.lists
	if sizes != l.sizes {
		if err := l.reserve(sizes); err != nil {
			return err
		}
	}
	if l.elements == c.storage.Buffer() {
		return nil
	}
	l.bound.Release()
	l.group = l.bound.BindGroup("cluster", c.layout, gpu.Entries(0,
		gpu.Bind(v.uniform), gpu.Bind(l.words), gpu.Bind(c.storage.Buffer()), gpu.Bind(v.tally), gpu.Bind(l.starts), gpu.Bind(l.survivors)))
	if err := l.bound.Err(); err != nil {
		return err
	}
	l.elements = c.storage.Buffer()
	return nil
}

// reserve replaces the buffers, or keeps them if that fails.
func (l *lists) reserve(sizes cluster.Sizes) error {
	scope := gpu.NewScope(l.scope.Device())
	next := lists{
		sizes: sizes, scope: scope, bound: l.bound,
		words:     scope.Buffer("cluster lists", sizes.Lists, wgpu.BufferUsageStorage),
		starts:    scope.Buffer("cluster starts", sizes.Starts, wgpu.BufferUsageStorage),
		survivors: scope.Buffer("cluster survivors", sizes.Survivors, wgpu.BufferUsageStorage),
	}
	if err := scope.Err(); err != nil {
		scope.Release()
		return err
	}
	l.scope.Release()
	*l = next
	return nil
}
