// Package rays keeps a copy of the world and its lights in which rays can be traced: a bounding volume hierarchy.
//
// The copy leaves out lines and points, mesh particles, and blended surfaces where their alpha is below their
// cutoff. Vertices stay where they were before any effect moved them. Of small movers, moving copies and what
// is skinned or morphed, it holds those that look largest from the views, within a budget. All that it leaves
// out is still lit by what is traced.
package rays

import (
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/sh/trace"
)

// BVH follows a world from its first Sync on. Until then it costs nothing.
type BVH struct {
	world  *world.World
	lights *lights.Table
	copy   replica
	// following says that the world has a follower, and current that it has heard of the smallest size.
	following, current bool
	// begun says that Begin has been called, and its frame not yet committed.
	begun bool
	// waited is as the last frame's first Sync had it.
	waited bool
	// syncing has the copy and the flags above, until it has been waited for.
	syncing *parallel.Task
}

// New returns a BVH whose scene is empty. A world can have only one.
func New(w *world.World, table *lights.Table) *BVH {
	return &BVH{world: w, lights: table, copy: replica{scene: trace.NewScene()}}
}

// Scene returns the copy, which only the BVH may change or commit.
func (b *BVH) Scene() *trace.Scene {
	b.Wait()
	return b.copy.scene
}

// Cuts returns the materials in which effects cut holes, as of the last Sync.
func (b *BVH) Cuts() *Cuts { return &b.copy.cuts }

// SetSmallest hides moving objects from probes if all their sides are shorter than a size, from the next Sync on. A
// change of size visits every piece again. Default: 0.
func (b *BVH) SetSmallest(metres float32) {
	b.Wait()
	b.current = b.current && metres == b.copy.smallest
	b.copy.smallest = metres
}

// Begin starts a frame, which has some views.
func (b *BVH) Begin(views []command.View) {
	b.copy.retire()
	b.copy.unread++
	b.copy.extras.frame++
	b.begun, b.copy.extras.eyes = true, b.copy.extras.eyes[:0]
	for i := range views {
		b.copy.extras.eyes = append(b.copy.extras.eyes, views[i].Transform.Position)
	}
}

// Sync commits the world as it is now. With wait, the scene's snapshot then has it. Without, it has
// what moved, and what takes long to build comes in a later frame.
func (b *BVH) Sync(wait bool) {
	b.Wait()
	b.sync(wait)
}

func (b *BVH) sync(wait bool) {
	if b.begun {
		b.waited = wait
	}
	if !b.following {
		b.lights.Follow(b.copy.scene)
	}
	if b.copy.unread = 0; !b.current || b.copy.missed {
		b.copy.dropExtras()
		b.world.Follow(&b.copy)
	}
	b.following, b.current, b.copy.missed = true, true, false
	if b.begun || b.copy.extras.news.Load() {
		b.copy.choose()
	}
	if b.begun || b.copy.scene.Pending() {
		b.copy.scene.Commit(wait)
	}
	b.begun = false
}

// StartSync has another core do early what the last frame's Sync did, if that frame had one. Neither the world's pieces
// nor the lights may change until a Sync or a [BVH.Wait].
func (b *BVH) StartSync() {
	idle := len(b.copy.extras.pieces.Items) == 0 && !b.copy.scene.Pending()
	if b.current && b.copy.unread == 1 && !idle {
		b.syncing = parallel.Go(func() { b.sync(b.waited) })
	}
}

// Wait waits for what [BVH.StartSync] began.
func (b *BVH) Wait() {
	b.syncing.Wait()
	b.syncing = nil
}

// must marks calls that fail only on a stale handle, or on what the world has already refused.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
