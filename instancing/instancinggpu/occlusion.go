package instancinggpu

import (
	"errors"
	"fmt"
	"math"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// The views to give [List.Draw] after [List.CullEarly] and [List.CullLate]. No instance is in both.
const (
	// Early is the instances that were visible in the last cull. In a list's first cull, it is everything in the
	// frustum.
	Early = iota
	// Late is the remaining instances that the early draws do not occlude.
	Late
)

// Occlusion describes the depth buffer that a view is drawn into.
type Occlusion struct {
	// Camera is the one that draws, with its jitter.
	Camera camera.View
	// Width and Height are the size of its viewport, which starts at the depth texture's top left corner.
	Width, Height int
	// MarginMetres is how far the vertex stage may move a vertex out of its mesh's bounds, in the
	// world. It widens the view's frustum too.
	MarginMetres float32
	// MarginPixels is how far from a pixel's centre a surface may be and still be drawn there:
	// 0 for triangles, and 1 if there are points, lines or several samples a pixel.
	MarginPixels float32
	// Exempt is a mask of layers whose instances are never occlusion-culled, and are always [Early]. Use it for those
	// that write their own depth, have no depth test, or need a fixed order.
	Exempt uint32
	// Skip makes everything in the frustum [Early], and the late phase almost free. Use it while little is hidden.
	Skip bool
}

func (o *Occlusion) check() error {
	if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > maxPictureSide {
		return fmt.Errorf("instancing: a picture of %d by %d pixels, not from 1 to %d each way", o.Width, o.Height, maxPictureSide)
	}
	if !(min(o.MarginMetres, o.MarginPixels) >= 0 && o.MarginMetres+o.MarginPixels <= math.MaxFloat32) {
		return fmt.Errorf("instancing: margins of %v metres and %v pixels are negative or not finite", o.MarginMetres, o.MarginPixels)
	}
	return nil
}

// CullEarly starts two-phase occlusion culling for one view. Draw [Early], call [List.CullLate] with the resulting
// depth, and then draw [Late]. Both sets of draws stay valid, with the same bind group, until the next cull.
//
// A run that must not hide others, such as a blended one, is left out of the first pass: draw both its
// sets afterwards.
func (l *List) CullEarly(encoder *wgpu.CommandEncoder, timer *gpu.Timer, view instancing.View, occlusion Occlusion) error {
	if l.released {
		return gpu.ErrReleased
	}
	for i, plane := range view.Frustum {
		view.Frustum[i][3] += occlusion.MarginMetres * plane.Vec3().Len()
	}
	occlusion.Skip = occlusion.Skip || l.Bypass
	empty, err := l.begin([]instancing.View{view})
	if err == nil {
		err = occlusion.check()
	}
	if err == nil && !empty {
		if l.skipped, err = occlusion.Skip, l.preparePhases(occlusion); err == nil {
			err = l.markFrustum(encoder, timer)
		}
	}
	l.lateDue = err == nil
	return err
}

// preparePhases adds the late row, and makes room for what it needs.
func (l *List) preparePhases(o Occlusion) error {
	p, device := &l.sent, l.culler.device
	l.rows.ofView, l.rows.records = append(l.rows.ofView, Late), append(l.rows.records, p.view)
	p.rows, p.eye, p.exempt = 2, newEye(o), o.Exempt
	if _, err := l.pyramid.reserve(device, nil, p.eye.pyramidBytes()); err != nil {
		return err
	}
	replaced, err := l.seen.reserve(device, nil, 4*blockWords*int(p.rowBlocks))
	l.remembers = l.remembers && !replaced
	p.onlySeen = flag(l.remembers && !o.Skip)
	return err
}

// CullLate finishes what [List.CullEarly] began. Do not upload between them. depth is a view of one mip level of a
// single-sample 2D texture: the depth aspect of a depth texture, or a float texture with depth in its first channel.
// Surfaces may be missing from it, but it must nowhere be nearer than the final image's depth.
func (l *List) CullLate(encoder *wgpu.CommandEncoder, timer *gpu.Timer, depth *wgpu.TextureView) error {
	if l.released {
		return gpu.ErrReleased
	}
	c, e := l.culler, &l.sent.eye
	if !l.lateDue || l.flushes != c.flushes {
		return errors.New("instancing: a late cull must follow an early one, with no upload between them")
	}
	if depth == nil {
		return errors.New("instancing: a late cull needs a depth texture")
	}
	if l.lateDue = false; l.batchCount == 0 {
		return nil
	}
	if l.skipped {
		l.report(encoder)
		return nil
	}
	s := l.beginPass(encoder, timer, "occlusion")
	s.bind(1, &l.groups.late, c.kernels.late, gpu.Bind(l.pyramid.Buffer()), gpu.Bind(l.seen.Buffer()), gpu.Bind(depth))
	for i, entryPoint := range reductions[:e.topLevel/levelsAtOnce] {
		pixels := reduceSide << (levelsAtOnce * (i + 1))
		s.run(kernelKey{entryPoint: entryPoint}, gpu.Workgroups(int(e.size[0]), pixels), gpu.Workgroups(int(e.size[1]), pixels))
	}
	s.run(kernelKey{"mark_late", c.hasLODs}, gpu.Workgroups(c.memberCount, workgroupSize), 1)
	l.bindViews(&s)
	l.compact(&s)
	gpu.End(s.pass)
	if s.err != nil {
		return s.err
	}
	l.remembers = true
	l.report(encoder)
	return nil
}

// reductions are the entry points of pyramid.wgsl, in order.
var reductions = [...]string{"reduce_0", "reduce_3", "reduce_6"}
