package trace

import "github.com/sconce3d/sconce/sh/trace/internal/paged"

// Scene is what rays can meet, and what lights it. Edits are cheap, and take effect in the snapshot of
// a later [Scene.Commit]. One goroutine at a time may use it.
type Scene struct {
	meshes    registry[*mesh]
	materials registry[*material]
	instances registry[struct{}]
	parts     paged.List[placed] // by the instance's slot
	lamps     paged.List[Lamp]
	suns      paged.List[Sun]

	edits  edits
	edited []bool // whether edits lists a slot

	builder  *builder
	building bool // the builder belongs to another goroutine, until it sends on built
	built    chan *Snapshot
	latest   *Snapshot
}

// edits is what has happened since the last commit.
type edits struct {
	slots       []uint32
	lamps, suns bool
	// These were removed.
	meshes    []*mesh
	materials []*material
}

func (e *edits) any() bool {
	return e.lamps || e.suns || len(e.slots)+len(e.meshes)+len(e.materials) > 0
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
	return &Scene{builder: b, built: make(chan *Snapshot, 1), latest: b.build(contents{}, edits{})}
}

// Commit builds the edits into a snapshot. With wait, it returns once [Scene.Snapshot] has them all, and
// the same calls always give the same snapshot. Without, it returns at once and builds on another
// goroutine; edits made while that one is busy are left for a later Commit, so call it every frame.
func (s *Scene) Commit(wait bool) {
	if s.collect(wait); s.building || !s.edits.any() && len(s.builder.stirred) == 0 {
		return
	}
	now, e := contents{s.parts.Freeze(), s.lamps.Freeze(), s.suns.Freeze()}, s.edits
	for _, slot := range e.slots {
		s.edited[slot] = false
	}
	s.edits = edits{}
	if wait || !e.any() {
		s.latest = s.builder.build(now, e)
		return
	}
	s.building = true
	go func() { s.built <- s.builder.build(now, e) }()
}

// Snapshot returns the scene as of the last commit that has finished. It is the same pointer until
// another has, and empty before the first.
func (s *Scene) Snapshot() *Snapshot {
	s.collect(false)
	return s.latest
}

// Pending reports whether there are edits that the last [Scene.Snapshot] lacks.
func (s *Scene) Pending() bool { return s.building || s.edits.any() }

func (s *Scene) collect(wait bool) {
	if s.building && (wait || len(s.built) > 0) {
		s.latest, s.building = <-s.built, false
	}
}
