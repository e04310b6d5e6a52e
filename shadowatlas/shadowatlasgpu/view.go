package shadowatlasgpu

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// View is what one camera's shaders bind: the atlas, and that camera's cascades.
type View struct {
	atlas *Atlas
	suns  list[shadowatlas.Cascades]
}

// NewView returns a view with no suns.
func (a *Atlas) NewView() (*View, error) {
	v := &View{atlas: a, suns: list[shadowatlas.Cascades]{usage: wgpu.BufferUsageStorage}}
	return v, v.suns.upload(a)
}

// Set takes the view's entry of a plan's Suns, and uploads it if it has changed.
func (v *View) Set(suns []shadowatlas.Cascades) error {
	if slices.Equal(suns, v.suns.items) {
		return nil
	}
	if len(suns) < len(v.suns.items) {
		v.suns.Release() // or its end would still hold suns
	}
	v.suns.items = append(v.suns.items[:0], suns...)
	return v.suns.upload(v.atlas)
}

// Entries returns the resources for [LayoutEntries]. [Atlas.Record] and [View.Set] may replace them.
func (v *View) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(v.atlas.whole), gpu.Bind(v.atlas.sampler), gpu.Bind(v.suns.buffer))
}

// Release frees the view's buffer.
func (v *View) Release() { v.suns.Release() }
