// Package rehearsal compiles pipelines before anything needs them, so that no first sight stalls a frame.
//
// Some drivers compile only when a pipeline is first used, and each pass decides for itself which it needs. So a twin
// of the renderer draws a stand-in for each kind of loaded thing, through the real frame, on a tiny screen. The two
// share the device's pipeline cache and the materials, and nothing that a picture depends on. Many passes are compiled
// for what the whole scene has: both renderers are told to expect all that is loaded, which keeps those the same.
package rehearsal

import (
	"cmp"
	"fmt"

	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/gpu"
)

// Rehearsal follows what a renderer has loaded. It belongs to the renderer's goroutine.
type Rehearsal struct {
	live      *render.Renderer
	cache     *gpu.PipelineCache
	inventory inventory

	conditions *conditions
	batches    []batch // still to play
	played     int     // since there were last none
	done       map[job]bool
	twin       *render.Renderer // nil between rehearsals
	// kept holds the pipelines for the current conditions. superseded holds those for earlier ones until the
	// rehearsal ends, so that any which both need are not compiled again.
	kept, superseded *gpu.Scope
	expected         bool // the game has said anew what it expects
}

// New returns a rehearsal of nothing. The cache is that of the renderer's device.
func New(live *render.Renderer, cache *gpu.PipelineCache) *Rehearsal {
	device := live.Scope().Device()
	return &Rehearsal{live: live, cache: cache, inventory: newInventory(), kept: gpu.NewScope(device), superseded: gpu.NewScope(device)}
}

// Release comes before the renderer's.
func (r *Rehearsal) Release() {
	r.dropTwin()
	r.superseded.Release()
	r.kept.Release()
}

// Replan says that the next setting differs from the last, though nothing has been loaded.
func (r *Rehearsal) Replan() { r.expected = true }

// Progress returns the share that is done, from 0 to exactly 1.
func (r *Rehearsal) Progress() float32 {
	switch {
	case r.expected || r.inventory.changed():
		return 0
	case len(r.batches) == 0:
		return 1
	}
	return float32(r.played) / float32(r.played+len(r.batches))
}

// Step plays a few tiny frames, if any are left, and waits for them. It asks for the setting only after a load.
// After an error the next step goes on with the rest.
func (r *Rehearsal) Step(setting func() Setting) (err error) {
	if err := r.replan(setting); err != nil || len(r.batches) == 0 {
		return err
	}
	next := r.batches[0]
	r.batches, r.played = r.batches[1:], r.played+1
	r.cache.Keep(r.kept, func() {
		if err = r.needTwin(); err == nil {
			err = r.play(next)
		}
	})
	if len(r.batches) == 0 || err != nil {
		r.dropTwin()
	}
	if len(r.batches) == 0 {
		r.superseded.Release()
		r.batches, r.played = nil, 0
	}
	if err != nil {
		return fmt.Errorf("compiling ahead: %w", err)
	}
	return nil
}

func (r *Rehearsal) replan(setting func() Setting) error {
	scene := r.live.Scene()
	news, err := r.inventory.settle(scene.World)
	if !news && !r.expected {
		return err
	}
	now, refused := newConditions(scene, &r.inventory, setting())
	if r.expected || !now.equal(r.conditions) {
		r.dropTwin()
		r.superseded.Adopt(r.kept)
		r.conditions, r.done, r.kept = now, map[job]bool{}, gpu.NewScope(scene.Device)
	}
	r.batches, r.expected = r.conditions.plan(r.inventory.permutations(), r.done), false
	if len(r.batches) == 0 {
		r.dropTwin()
		r.superseded.Release()
	}
	return cmp.Or(err, refused)
}

func (r *Rehearsal) needTwin() (err error) {
	if r.twin != nil {
		return nil
	}
	if r.twin, err = r.live.Twin(); err != nil {
		return err
	}
	r.twin.World.ExpectAsIn(r.live.World)
	_, err = r.twin.Scene().Expect(r.conditions.outlook)
	return err
}

func (r *Rehearsal) dropTwin() {
	if r.twin != nil {
		r.twin.Release()
		r.twin = nil
	}
}
