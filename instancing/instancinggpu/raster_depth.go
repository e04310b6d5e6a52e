package instancinggpu

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

// DepthRasteriser draws the depth of many views of a list at once, as shadow maps need, in compute shaders
// and by the hardware's rules. It needs no feature of the device.
type DepthRasteriser struct {
	// Label names its passes. Default: "raster".
	Label string

	core  *rasterCore
	job   rasterJob
	views []rasterView
}

// DepthView is a picture for a [DepthRasteriser] to draw. Its depth is reversed.
type DepthView struct {
	// View is its index in the list's last cull.
	View int
	// ClipFromRelative transforms a world position minus Origin to clip space.
	ClipFromRelative mgl32.Mat4
	Origin           mgl32.Vec3
	// Size is in pixels, and Scissor is the part to draw.
	Size    image.Point
	Scissor image.Rectangle
	// First is the index in the target of the scissor's first pixel, and Pitch is the distance between rows. Both count
	// floats.
	First, Pitch int
	// SlopeBias is as a pipeline's DepthBiasSlopeScale.
	SlopeBias float32
	// Outside promises that no closed mesh contains the camera, or touches its near plane.
	Outside bool
}

// NewDepthRasteriser returns a depth rasteriser for the culler's lists.
func (c *Culler) NewDepthRasteriser() (*DepthRasteriser, error) {
	r, err := c.newDepthRasteriser(depthTarget)
	if err == nil {
		r.core.plainKernel() // or the first run that has no kernel would stall its frame
	}
	return r, err
}

// NewFragmentRasteriser returns one that has no target. Its kernels set Discards, and store their own results in
// instancing_covers, which is called for every pixel of every triangle.
func (c *Culler) NewFragmentRasteriser() (*DepthRasteriser, error) {
	return c.newDepthRasteriser(noTarget)
}

func (c *Culler) newDepthRasteriser(target rasterTarget) (*DepthRasteriser, error) {
	core, err := c.newRasterCore(target)
	if err != nil {
		return nil, err
	}
	r := &DepthRasteriser{Label: "raster", core: core}
	core.scope.Adopt(&r.job)
	return r, nil
}

// Release frees the rasteriser's GPU objects.
func (r *DepthRasteriser) Release() { r.core.Release() }

// NewKernel compiles a kernel for this rasteriser's runs. scope owns it, and reports any error in [gpu.Scope.Err].
func (r *DepthRasteriser) NewKernel(scope *gpu.Scope, config KernelConfig) *RasterKernel {
	return r.core.newKernel(scope, config)
}

// Fits reports whether the device can bind all the geometry as storage.
func (r *DepthRasteriser) Fits() bool { return r.core.fitsGeometry() }

// Draw draws the runs in each view into target, a storage buffer. It does not clear it: each pixel keeps its greatest
// depth. For a rasteriser that has no target it is nil, and First and Pitch are not read.
func (r *DepthRasteriser) Draw(encoder *wgpu.CommandEncoder, timer *gpu.Timer, list *List, target *wgpu.Buffer, views []DepthView, runs []RasterRun) error {
	core := r.core
	switch {
	case core.released:
		return gpu.ErrReleased
	case (target == nil) != (core.target == noTarget):
		return errors.New("instancing: a depth rasteriser needs a target, and a fragment rasteriser takes none")
	case len(views) == 0 || len(runs) == 0:
		return nil
	case !r.Fits():
		return fmt.Errorf("%w: the geometry does not fit a storage binding", instancing.ErrTooLarge)
	}
	if err := core.take(encoder, list, runs); err != nil || len(core.draws) == 0 {
		return err
	}
	pixels, err := r.convert(list, target, views)
	if err != nil {
		return err
	}
	atOnce := min(max(mostStretches/len(core.draws), 1), mostRasterViews)
	if err := core.reserve(min(atOnce, len(views)), pixels); err != nil {
		return err
	}
	for some := range slices.Chunk(r.views, atOnce) {
		if err := r.job.prepare(core, encoder, list, target, 0, some...); err != nil {
			return err
		}
		pass := timer.Compute(encoder, r.Label)
		r.job.record(core, pass)
		gpu.End(pass)
	}
	return nil
}

// convert checks the views, and returns how many pixels they draw.
func (r *DepthRasteriser) convert(list *List, target *wgpu.Buffer, views []DepthView) (pixels int, err error) {
	room := 0
	if target != nil {
		room = int(target.GetSize() / 4)
	}
	r.views = r.views[:0]
	for i := range views {
		v := &views[i]
		size := v.Scissor.Size()
		switch {
		case v.View < 0 || v.View >= len(list.rows.ofView):
			return 0, fmt.Errorf("instancing: the list's last cull has no view %d", v.View)
		case v.Scissor.Empty():
			continue
		case max(v.Size.X, v.Size.Y) > maxPictureSide || !v.Scissor.In(image.Rectangle{Max: v.Size}):
			return 0, fmt.Errorf("instancing: the scissor %v must lie within the picture %v, and that within %d pixels", v.Scissor, v.Size, maxPictureSide)
		case target != nil && (v.First < 0 || v.Pitch < size.X || v.First+(size.Y-1)*v.Pitch+size.X > room):
			return 0, fmt.Errorf("instancing: %v pixels from %d, in rows of %d, do not fit a target of %d", size, v.First, v.Pitch, room)
		}
		pixels += size.X * size.Y
		r.views = append(r.views, rasterView{
			clipFromRelative: v.ClipFromRelative, origin: v.Origin, firstDraw: uint32(list.firstDraw(v.View)),
			size: pair(v.Size), windowCorner: pair(v.Scissor.Min), windowSize: pair(size), firstPixel: uint32(v.First), pitch: uint32(v.Pitch),
			slopeBias: v.SlopeBias, reversed: 1, outside: flag(v.Outside),
		})
	}
	return pixels, nil
}
