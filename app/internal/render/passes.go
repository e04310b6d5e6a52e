package render

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// recording is what every pass of one frame needs.
type recording struct {
	encoder  *wgpu.CommandEncoder
	timer    *gpu.Timer
	queue    *wgpu.Queue
	counters *Counters
	frame    *Frame
	take     take
}

func (rec *recording) enabled(f Feature) bool { return rec.frame.Disable&f == 0 }

// record is the frame, in order.
func (r *Renderer) record(rec *recording) error {
	if err := r.screen.begin(rec); err != nil {
		return err
	}
	if err := r.particles.follow(rec); err != nil {
		return err
	}
	if err := r.scene.update(rec); err != nil {
		return err
	}
	if err := r.particles.record(rec); err != nil {
		return err
	}
	if err := r.billboards.prepare(rec); err != nil {
		return err
	}
	if err := r.views.choose(rec); err != nil {
		return err
	}
	r.collisions.choose(rec, r.views.chosen)
	if err := r.gi.prepare(rec); err != nil {
		return err
	}
	casters := r.World.TakeCasters()
	if err := r.shadow.record(rec, r.particles.withCasters(casters), r.capture.shadowed(r.views.chosen)); err != nil {
		return err
	}
	if err := r.scene.uploadLights(rec); err != nil {
		return err
	}
	if err := r.gi.record(rec, casters); err != nil {
		return err
	}
	for _, v := range r.views.chosen {
		if err := r.recordView(rec, v); err != nil {
			return fmt.Errorf("view %d: %w", v.ID, err)
		}
	}
	return r.recordScreenUI(rec)
}

func (r *Renderer) recordView(rec *recording, v *view) (err error) {
	if v.targets, err = r.pool.get(v, rec.take); err != nil {
		return err
	}
	surfaces := []viewPass{
		r.decals.plan,
		r.views.begin,
		r.views.chooseLevels,
		r.views.cull,
		r.decals.onReceivers,
		r.solids.record,
		r.decals.onView,
	}
	light := []viewPass{
		r.paint.record,
		r.views.fillClusters,
		r.contact.begin,
		r.deferred.record,
		r.contact.gather,
		r.debug.record,
		r.contact.apply,
		r.forward.record,
		r.billboards.record,
		r.recordPost,
	}
	if rec.take.restyle {
		light = []viewPass{r.restyle}
	}
	output := []viewPass{
		r.recordViewUI,
		r.screen.show,
		recordOutput,
	}
	for _, passes := range [...][]viewPass{surfaces, light, output} {
		for _, pass := range passes {
			if err := pass(rec, v); err != nil {
				return err
			}
		}
	}
	rec.counters.ViewsRendered++
	return nil
}

type viewPass func(*recording, *view) error
