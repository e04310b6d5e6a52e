package trace

import (
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh/trace/internal/paged"
)

// Scene is the geometry and lights to trace. Edits are cheap, and take effect in the snapshot of a later
// [Scene.Commit]. It is not safe for concurrent use.
type Scene struct {
	meshes    registry[*mesh]
	materials registry[*material]
	instances registry[struct{}]
	parts     paged.List[placed] // by the instance's slot
	lamps     paged.List[Lamp]
	suns      paged.List[Sun]

	edits  edits
	edited []bool // whether edits lists a slot

	committed contents
	builder   *builder
	journal   journal
	job       *job // nil unless there is a build in the background
	latest    *Snapshot
}

// edits is what has happened since the last commit.
type edits struct {
	slots       []uint32
	lamps, suns bool
	reshaped    change
	// These were removed.
	meshes    []*mesh
	materials []*material
}

func (e *edits) any() bool {
	return e.lamps || e.suns || len(e.slots)+len(e.reshaped)+len(e.meshes)+len(e.materials) > 0
}

// add appends later edits. A slot may then be listed twice.
func (e *edits) add(later edits) {
	e.slots, e.lamps, e.suns = append(e.slots, later.slots...), e.lamps || later.lamps, e.suns || later.suns
	e.meshes, e.materials = append(e.meshes, later.meshes...), append(e.materials, later.materials...)
	for _, box := range later.reshaped {
		e.reshaped.add(box)
	}
}

// contents is a scene at one moment.
type contents struct {
	parts paged.View[placed]
	lamps paged.View[Lamp]
	suns  paged.View[Sun]
}

// NewScene returns an empty scene.
func NewScene() *Scene {
	b := newBuilder()
	return &Scene{builder: b, latest: b.snapshot(journal{})}
}

// Reshaped tells the scene that the holes cut by hooks have changed within a box. [Snapshot.Changes] then reports it.
func (s *Scene) Reshaped(box aabb.Box) {
	if near(box.Min) && near(box.Max) {
		s.edits.reshaped.add(box)
	}
}

// Commit builds the edits into a snapshot. Call it once a frame. If wait is true, it returns once [Scene.Snapshot] has
// all the edits, and the result is deterministic.
//
// Otherwise it does the quick work at once, and the rest on another goroutine. Meanwhile lights and moving instances
// are still updated in each commit, unless their meshes or maps are large and new.
func (s *Scene) Commit(wait bool) {
	e := s.edits
	if !e.any() && s.job == nil && len(s.builder.justMoved) == 0 {
		return
	}
	for _, slot := range e.slots {
		s.edited[slot] = false
	}
	s.committed, s.edits = contents{s.parts.Freeze(), s.lamps.Freeze(), s.suns.Freeze()}, edits{}
	if s.job != nil {
		if s.job.since.add(e); !wait && !s.job.done() {
			s.applyMovers(e)
			return
		}
		e = s.adopt()
	}
	s.apply(e, wait)
}

// Snapshot returns the scene as of the last commit, less what is still being built. It is the same pointer
// until that changes, and empty before the first commit.
func (s *Scene) Snapshot() *Snapshot {
	if s.job != nil && s.job.done() {
		s.apply(s.adopt(), false)
	}
	return s.latest
}

// Pending reports whether there are edits that the last [Scene.Snapshot] lacks.
func (s *Scene) Pending() bool { return s.job != nil || s.edits.any() }

func (s *Scene) publish(r report) {
	s.journal.note(r)
	s.latest = s.builder.snapshot(s.journal)
}
