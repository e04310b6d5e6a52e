package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/gpu/yield"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// builder turns edits into snapshots. It keeps one heap, and rewrites as little of it as it can.
type builder struct {
	contents
	heap   heap
	origin mgl32.Vec3
	lift   float32
	serial uint64

	shapes   map[*mesh]*shape
	paints   map[*material]*paint
	pictures map[pictureKey]*picture
	pictured int // cells

	seats      []seat // by slot
	shown      int
	bulk       bulk     // of what is shown
	justMoved  []uint32 // the slots that moved in the last commit
	tiers      [tierCount]tier
	roots      span
	glassRoots uint32
	glassBox   bvh.Box
	clear      bool                // some material has been
	merged     map[uint32][]uint32 // the addresses of each slot's triangles
	// worth is about the work of the last rebuild, and debt that of the still things edited since.
	worth, debt int
	// foreign says that the origin and the rays' offset from surfaces were chosen for another scene.
	foreign bool

	emitters  emitters
	lampTree  lampTree
	sunsTable span
	poses     poses
}

// seat is where an instance is.
type seat struct {
	tier    tierID
	record  uint32
	changed uint64 // the serial of its last edit
}

func newBuilder() *builder {
	b := &builder{
		shapes: map[*mesh]*shape{}, paints: map[*material]*paint{}, pictures: map[pictureKey]*picture{},
		lift: usualLift, poses: poses{slots: map[uint32]bool{}}, emitters: emitters{records: map[uint32]emitter{}},
	}
	const white = math.MaxUint32
	plain := cell{3: white}
	store(&b.heap, new(span), plain, plain, plain, cell{white})
	return b
}

// build applies edits. It builds all trees again, if that is due, only in a scene of at most some triangles.
func (b *builder) build(now contents, e edits, most int) (r report) {
	old, origin := b.contents, b.origin
	b.contents = now
	b.serial++
	lamps := lampPlans.Get().(*lampPlan)
	defer lampPlans.Put(lamps)
	cores := 1
	if e.lamps && len(e.slots) >= manyEdits && now.lamps.Len() >= manyLamps {
		cores = 2
	}
	parallel.Each(2, cores, func(task int) {
		if task == 0 {
			r = b.followParts(&old, e, most)
		} else if e.lamps {
			b.lampTree.plan(lamps, &old.lamps, &now.lamps, origin)
		}
	})
	if origin != b.origin {
		b.lampTree.plan(lamps, &old.lamps, &now.lamps, b.origin)
	}
	if e.lamps || origin != b.origin {
		b.lampTree.write(&b.heap, lamps, &now.lamps)
	}
	if e.suns {
		var records []lightRecord
		for _, sun := range now.suns.All() {
			records = append(records, sun.record())
		}
		store(&b.heap, &b.sunsTable, records...)
	}
	b.layOutPoses()
	for _, box := range e.reshaped {
		r.news.add(box)
	}
	r.relit = e.lamps || e.suns || origin != b.origin
	return r
}

// followParts leaves the lamps alone.
func (b *builder) followParts(old *contents, e edits, most int) report {
	now, whole, wasEmpty := &b.contents, b.bulk, b.shown == 0
	b.seats = append(b.seats, make([]seat, now.parts.Len()-len(b.seats))...)
	b.clearMoved()
	var r report
	var gone bulk
	var arrived []uint32
	touched := false
	for _, slot := range e.slots {
		yield.Every(int(slot))
		was, is := old.parts.At(int(slot)), now.parts.At(int(slot))
		if was == is {
			continue
		}
		if was.shown {
			r.news.addPart(&was)
			b.leave(slot, &was)
		}
		if was.shown && was.generation != is.generation && !(is.moving && is.mesh == was.mesh) { // or it is only repainted
			gone.add(&was, 1)
		}
		if !is.shown || was.generation != is.generation || was.mesh != is.mesh || was.material != is.material {
			b.dropEmitter(slot)
		}
		if touched = touched || was.shown || is.shown; is.shown {
			r.news.addPart(&is)
			b.arrive(slot, &is)
			arrived = append(arrived, slot)
		}
	}
	r.replaced = len(r.news) > 0 && gone.mostOf(whole)
	for _, m := range e.materials {
		b.dropPaint(m)
	}
	for _, m := range e.meshes {
		b.dropShape(m)
	}
	b.foreign = b.foreign || r.replaced || wasEmpty && b.shown > 0
	if rebuild := b.due() && int(b.bulk[1])+b.shown <= most; rebuild || touched {
		if rebuild {
			b.rebuild()
		} else {
			b.amend(arrived)
		}
		b.joinRoots()
		b.listEmitters()
	}
	return r
}

// due reports whether all trees should be built again.
func (b *builder) due() bool { return b.foreign || 4*b.debt > b.worth }

// leave takes an instance out of its tree, whose boxes stay as they are.
func (b *builder) leave(slot uint32, part *placed) {
	seat := &b.seats[slot]
	switch seat.tier {
	case mergedTier:
		for _, at := range b.merged[slot] {
			write(&b.heap, at, triangleRecord{})
		}
		b.debt += len(b.merged[slot])
		delete(b.merged, slot)
	case stillTier, glassTier:
		b.debt++
		fallthrough
	case restingTier, newGlassTier:
		write(&b.heap, seat.record, instanceRecord{})
		b.tiers[seat.tier].left++
	}
	seat.tier = noTier
	b.shapes[part.mesh].users--
	b.shown--
	b.bulk.add(part, -1)
	delete(b.poses.slots, slot)
}

func (b *builder) arrive(slot uint32, part *placed) {
	shape := b.shapeOf(part.mesh)
	shape.users++
	b.shown++
	b.bulk.add(part, 1)
	b.seats[slot].changed = b.serial
	if part.pose != nil {
		b.poses.slots[slot] = true
	}
	if !part.moving {
		// Only a mesh's first instance is likely to be merged.
		if b.debt++; shape.users == 1 && !part.material.emits() {
			b.debt += part.Triangles()
		}
	}
}

// rebuild picks the origin, and sorts every instance into the tier that suits it.
func (b *builder) rebuild() {
	b.origin, b.lift = b.measure()
	leastRank := b.leastCopiedRank()
	for i := range b.tiers {
		b.heap.free(&b.tiers[i].cells)
		b.tiers[i].built = nil
	}
	var members [tierCount][]uint32
	for slot, part := range b.parts.All() {
		if !part.shown {
			continue
		}
		to := stillTier
		if part.material.emits() {
			b.addEmitter(uint32(slot), part)
		}
		switch {
		case part.material.glazed() && part.moving:
			to = newGlassTier
		case part.material.glazed():
			to = glassTier
		case part.moving:
			to = recentTier
		case b.merges(part, leastRank):
			to = mergedTier
		}
		members[to] = append(members[to], uint32(slot))
	}
	b.worth, b.debt, b.foreign = b.merge(members[mergedTier])+len(members[stillTier]), 0, false
	for id := stillTier; id < tierCount; id++ {
		b.plant(id, members[id])
	}
}

func (b *builder) snapshot(j journal) *Snapshot {
	return &Snapshot{
		contents: b.contents, memory: b.heap.Freeze(), origin: b.origin, journal: j, clear: b.clear,
		poses: int(b.poses.records.length / cellsOf[poseRecord]()), posedCells: b.poses.rows.length,
		header: header{
			Roots: b.roots.at, RootCount: b.roots.length / cellsOf[bvh.Node](), GlassRoots: b.glassRoots, GlassLow: b.glassBox.Min, GlassHigh: b.glassBox.Max,
			Suns: b.sunsTable.at, SunCount: b.sunsTable.length / cellsOf[lightRecord](),
			Emitters: b.emitters.choices.at, EmitterCount: b.emitters.choices.length, InversePower: b.emitters.inversePower,
			Lamps: b.lampTree.groupCells.at, Lift: b.lift, Origin: b.origin, Posed: b.poses.rows.at, Poses: b.poses.records.at,
		},
	}
}
