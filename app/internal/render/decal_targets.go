package render

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

const labelFormat = wgpu.TextureFormatR32Uint

// decalFramesKept is long enough that a projector at the screen's edge does not have them made again and again.
const decalFramesKept = 300

// decalTargets are part of [targets]. Each is made when first used, and all go when long unused.
type decalTargets struct {
	scope *gpu.Scope
	size  image.Point
	idle  int // frames

	depth, labels gpu.Target
	paint         paintTargets
}

// get returns one of them. A failure is the scope's.
func (t *decalTargets) get(target *gpu.Target, label string, format wgpu.TextureFormat, usage wgpu.TextureUsage) *wgpu.TextureView {
	if t.idle = 0; target.View == nil {
		*target = t.scope.Target(label, t.size.X, t.size.Y, format, usage)
	}
	return target.View
}

func (t *decalTargets) receiverDepth() *wgpu.TextureView {
	return t.get(&t.depth, "receivers' depth", depthFormat, drawnUsage)
}

func (t *decalTargets) objectLabels() *wgpu.TextureView {
	return t.get(&t.labels, "objects' labels", labelFormat, drawnUsage)
}

func (t *decalTargets) endFrame() {
	if t.idle++; t.idle == decalFramesKept {
		t.scope.Release()
		*t = decalTargets{scope: t.scope, size: t.size, idle: t.idle}
	}
}
