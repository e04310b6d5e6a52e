package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/kept"
	"github.com/sconce3d/sconce/app/internal/query"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
)

// Still is a static object, for [Engine.Place]. Its fields are as in [Draw].
type Still struct {
	Model     *Model
	Transform asset.Transform
	Pose      asset.Pose
	Variant   string
	// Copies, unlike a draw's, are seen by probes. The engine does not keep the slice.
	Copies []asset.Transform
	Layers Layers

	Tint, Values          mgl32.Vec4
	CopyTints, CopyValues []mgl32.Vec4
}

// Placement is a handle to a static object that [Engine.Place] has added.
type Placement struct {
	still  Still
	object *world.Object // which only the render thread touches

	// These are for queries.
	index   int                    // among the engine's placements
	noticed bool                   // by a query
	source  atomic.Pointer[source] // once it is shown, as it outlives an unloaded model's
	removed atomic.Bool
	thing   *query.Thing // which only the game's goroutine touches
}

// Place adds a static object: it shows a model, with its lights, until it is removed. It costs nothing per tick,
// however large it is.
func (e *Engine) Place(still Still) *Placement {
	fault := cmp.Or(checkCopies(still.Copies), checkData(still.data(), still.Copies))
	if fault == nil {
		still.Copies, still.CopyTints, still.CopyValues = slices.Clone(still.Copies), slices.Clone(still.CopyTints), slices.Clone(still.CopyValues)
	}
	still.Pose.Mix = new(kept.Mixes).Copy(still.Pose.Mix)
	placed := &Placement{still: still}
	if still.Model != nil && fault == nil {
		e.placements.add(placed)
	}
	e.requests.put(func(p *presenter) error {
		if still.Model == nil {
			return errors.New("a placement has no model")
		}
		if fault != nil {
			return fmt.Errorf("placing a model: %w", fault)
		}
		p.unplaced = append(p.unplaced, placed)
		return p.placeReady(len(p.unplaced) - 1)
	})
	return placed
}

// Remove takes a placement out of the world. Doing so again does nothing.
func (e *Engine) Remove(placed *Placement) {
	e.placements.remove(placed)
	e.requests.put(func(p *presenter) error {
		if placed.object == nil {
			p.unplaced = slices.DeleteFunc(p.unplaced, func(other *Placement) bool { return other == placed })
		} else {
			p.renderer.World.Remove(placed.object)
			placed.object = nil
		}
		return nil
	})
}

// placeReady places the waiting placements from first on whose models have loaded.
func (p *presenter) placeReady(first int) (fault error) {
	waiting := slices.DeleteFunc(p.unplaced[first:], func(placed *Placement) bool {
		still := &placed.still
		model, err := p.uploads.shown(still.Model, still.Variant)
		if model != nil {
			placed.source.Store(still.Model.source.Load())
			placed.object, err = p.renderer.World.AddStill(model, still.Transform.Matrix(), still.Copies, still.Pose, orFirst(still.Layers))
			if err == nil {
				err = p.renderer.World.InitData(placed.object, still.data())
			}
		}
		if err != nil && !errors.Is(err, ErrUnloaded) {
			fault = cmp.Or(fault, fmt.Errorf("placing a model: %w", err))
		}
		return model != nil || err != nil
	})
	p.unplaced = p.unplaced[:first+len(waiting)]
	return fault
}
