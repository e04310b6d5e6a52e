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
	if a.released {
		return nil, gpu.ErrReleased
	}
	v := &View{atlas: a, suns: list[shadowatlas.Cascades]{GrowingBuffer: gpu.GrowingBuffer{Usage: wgpu.BufferUsageStorage}}}
	if err := v.suns.upload(a); err != nil {
		return nil, err
	}
	a.views[v] = struct{}{}
	return v, nil
}

// Set takes the view's entry of a plan's Suns, and uploads it if it has changed.
func (v *View) Set(suns []shadowatlas.Cascades) error {
	if _, live := v.atlas.views[v]; !live {
		return gpu.ErrReleased
	}
	if slices.Equal(suns, v.suns.items) {
		return nil
	}
	if len(suns) < len(v.suns.items) {
		v.suns.Release() // or its end would still hold suns
	}
	v.suns.items = append(v.suns.items[:0], suns...)
	return v.suns.upload(v.atlas)
}

// Entries returns the resources for [LayoutEntries]. [Atlas.Record] and [View.Set] may change them,
// so give them to a [gpu.Group].
func (v *View) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return v.entries(firstBinding, v.atlas.comparing)
}

// FloatEntries is [View.Entries] for [FloatPart].
func (v *View) FloatEntries(firstBinding uint32) []wgpu.BindGroupEntry {
	return v.entries(firstBinding, v.atlas.sampling)
}

func (v *View) entries(firstBinding uint32, sampler *wgpu.Sampler) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(v.atlas.texture.whole), gpu.Bind(sampler), gpu.Bind(v.suns.Buffer()))
}

// Release frees the view's buffer.
func (v *View) Release() {
	delete(v.atlas.views, v)
	v.suns.Release()
}
