package render

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/post"
	"github.com/sconce3d/sconce/gpu"
)

const (
	depthFormat    = wgpu.TextureFormatDepth32Float
	gbufferFormat  = wgpu.TextureFormatRG32Uint
	radianceFormat = wgpu.TextureFormatRGBA16Float

	drawnUsage = wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding
)

// targets are the textures that a view needs only while it is being rendered.
type targets struct {
	scope                               *gpu.Scope
	depthTexture, core, extra, radiance gpu.Target
	owed                                *depthCopy // if depthTexture has yet to get the view's depth

	// Of gbuffer_read.wgsl. The first is whichever of the others has the view's depth.
	group, drawnGroup *wgpu.BindGroup
	computedGroup     gpu.Group
	layout            *wgpu.BindGroupLayout

	contact    contactTargets // made when first used
	contacting bool           // for the view that has them now
	decals     decalTargets
	chain      *post.Chain
	idle       int // frames since they were used
}

// pool lends targets. Views are rendered one after another, so all of one size share a set.
type pool struct {
	device *wgpu.Device
	layout *wgpu.BindGroupLayout
	post   *post.Pipelines
	sets   map[poolKey]*targets
}

type poolKey struct {
	size  image.Point
	owner *view // nil if shared
}

// Few enough that dragging a window's corner does not pile up sets.
const idleFramesKept = 3

func (p *pool) get(v *view, take take) (*targets, error) {
	key := poolKey{size: v.Rect.Size()}
	if take.still {
		key.owner = v // its samples add up in them, and they are read back
	}
	t := p.sets[key]
	if t == nil {
		t = &targets{scope: gpu.NewScope(p.device)}
		if err := p.create(t, key.size); err != nil {
			t.scope.Release()
			return nil, err
		}
		if p.sets == nil {
			p.sets = map[poolKey]*targets{}
		}
		p.sets[key] = t
	}
	t.idle = 0
	return t, nil
}

func (p *pool) create(t *targets, size image.Point) (err error) {
	const overwritten = drawnUsage | wgpu.TextureUsageCopyDst | wgpu.TextureUsageStorageBinding
	t.decals = decalTargets{scope: gpu.NewScope(p.device), size: size}
	t.scope.Adopt(t.decals.scope)
	t.depthTexture = t.scope.Target("depth", size.X, size.Y, depthFormat, drawnUsage|wgpu.TextureUsageCopySrc)
	t.core = t.scope.Target("G-buffer core", size.X, size.Y, gbufferFormat, overwritten)
	t.extra = t.scope.Target("G-buffer extra", size.X, size.Y, gbufferFormat, overwritten)
	t.radiance = t.scope.Target("radiance", size.X, size.Y, radianceFormat, overwritten|wgpu.TextureUsageCopySrc)
	t.layout = p.layout
	t.drawnGroup = t.bind(t.radiance)
	t.scope.Adopt(&t.computedGroup)
	if err := t.scope.Err(); err != nil {
		return err
	}
	if t.chain, err = p.post.NewChain(t.radiance); err != nil {
		return err
	}
	t.scope.Adopt(t.chain)
	return nil
}

// bind returns the bind group of gbuffer_read.wgsl that writes to a target.
func (t *targets) bind(radiance gpu.Target) *wgpu.BindGroup {
	return t.scope.BindGroup("G-buffer", t.layout, t.entries(t.depthTexture.View, radiance))
}

func (t *targets) entries(depth *wgpu.TextureView, radiance gpu.Target) []wgpu.BindGroupEntry {
	return gpu.Entries(0, gpu.Bind(depth), gpu.Bind(t.core.View), gpu.Bind(t.extra.View), gpu.Bind(radiance.View))
}

func (p *pool) endFrame() {
	for key, t := range p.sets {
		t.decals.endFrame()
		if t.idle++; t.idle > idleFramesKept {
			t.scope.Release()
			delete(p.sets, key)
		}
	}
}

func (p *pool) release() {
	for _, t := range p.sets {
		t.scope.Release()
	}
	clear(p.sets)
}
