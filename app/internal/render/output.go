package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
)

// output is a secondary view's hold on the texture that materials show. The view renders elsewhere
// and copies here, so it may see itself.
type output struct {
	store   *material.Store
	target  *asset.Target
	texture *material.Texture
}

func (o *output) hold(store *material.Store, target *asset.Target) error {
	if target == o.target {
		return nil
	}
	texture, err := store.AcquireTarget(target)
	if err == nil {
		*o = output{store, target, texture}
	}
	return err
}

func (o *output) release() {
	if o.target != nil {
		o.store.DropTarget(o.target)
		*o = output{}
	}
}

// pictureOf returns what a view has rendered to a target, or nil if none has.
func (vs *views) pictureOf(target *asset.Target) *wgpu.TextureView {
	if v := vs.producers[target]; v != nil && v.output.texture != nil {
		return v.output.texture.View
	}
	return nil
}
