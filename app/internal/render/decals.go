package render

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// decalPass fills a view's decal buffer: a slice for each layer that something reads, and that has a
// projector in view.
type decalPass struct {
	scene     *scene
	receivers *receiverPass
}

// decalBinding puts the decals beside the visible instances, in every pass that draws them.
const decalBinding = instancing.Bindings

func visibleLayoutEntries() []wgpu.BindGroupLayoutEntry {
	return append(instancinggpu.LayoutEntries(0, wgpu.ShaderStageVertex),
		decalfxgpu.LayoutEntries(decalBinding, wgpu.ShaderStageVertex|wgpu.ShaderStageFragment)...)
}

// viewDecals is part of a [view].
type viewDecals struct {
	*decalfxgpu.View
	cache gpu.Group // for compute passes

	receivers      *instancinggpu.List // nil until first used
	receiversCache gpu.Group

	// This frame's plan.
	drawn    []receiverSet
	seen     decalfx.Layers // in the buffer
	late     decalfx.Layers // of those, the ones projected on the view's own depth
	painted  bool           // a visible decal is in view
	labelled bool           // one does not reach everything, so the G-buffer pass notes each pixel's layers
}

func (d *viewDecals) Release() {
	d.cache.Release()
	d.receiversCache.Release()
	if d.receivers != nil {
		d.receivers.Release()
		d.receivers = nil
	}
	d.View.Release()
}

func (d *viewDecals) group(s *scene) (*wgpu.BindGroup, error) {
	return d.cache.Get(s.device, "decals", s.decalLayout, d.Entries(0))
}

func (p *decalPass) plan(_ *recording, v *view) error {
	e, d := &p.scene.effects, &v.decals
	wanted := e.onSurfaces
	switch v.Debug {
	case DebugNone:
		wanted |= e.onPicture
	case DebugDecals:
		wanted = ^decalfx.Layers(0)
	}
	slices, err := d.Plan(v.camera, v.Rect.Dx(), v.Rect.Dy(), wanted)
	d.drawn, d.seen, d.late = d.drawn[:0], 0, 0
	for _, slice := range slices {
		layer := decalfx.Layers(1) << slice.Layer
		d.seen |= layer
		labelled := slice.Mixed || e.angled&layer != 0
		// Where its receivers would be drawn just as the view is, and no material waits for them, they need not be.
		if !labelled && e.onSurfaces&layer == 0 && p.scene.World.AllIn(slice.Reaches) && !p.scene.World.Altered() {
			d.late |= layer
		} else {
			d.draw(receiverSet{slice.Reaches, labelled, layer, slice.Rect})
		}
	}
	d.painted, d.labelled = p.scene.paintIn(v)
	return err
}

// receiverSet is the objects that some layers reach, which are drawn once for them all.
type receiverSet struct {
	reaches  decalfx.Layers
	labelled bool // with their normals and layers
	layers   decalfx.Layers
	rect     image.Rectangle
}

func (d *viewDecals) draw(set receiverSet) {
	for i := range d.drawn {
		if other := &d.drawn[i]; other.reaches == set.reaches && other.labelled == set.labelled {
			other.layers, other.rect = other.layers|set.layers, other.rect.Union(set.rect)
			return
		}
	}
	d.drawn = append(d.drawn, set)
}

// onReceivers comes before the G-buffer, whose materials read the buffer.
func (p *decalPass) onReceivers(rec *recording, v *view) error {
	if len(v.decals.drawn) == 0 {
		return nil
	}
	visible, err := p.receivers.cull(rec, v)
	if err != nil {
		return err
	}
	for i, set := range v.decals.drawn {
		receivers, err := p.receivers.record(rec, v, visible, i)
		if err != nil {
			return err
		}
		if err := v.decals.project(rec, set.layers, receivers); err != nil {
			return err
		}
	}
	return nil
}

// onView comes after it.
func (p *decalPass) onView(rec *recording, v *view) error {
	if v.decals.late == 0 {
		return nil
	}
	return v.decals.project(rec, v.decals.late, decalfxgpu.Receivers{Depth: v.targets.depth(rec).View})
}

func (d *viewDecals) project(rec *recording, layers decalfx.Layers, receivers decalfxgpu.Receivers) error {
	for layer := range decalfx.LayerCount {
		if layers&(1<<layer) == 0 {
			continue
		}
		if err := d.Project(rec.encoder, rec.timer, layer, receivers); err != nil {
			return err
		}
	}
	return nil
}
