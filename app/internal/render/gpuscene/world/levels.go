package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/instancing"
)

// Each part of each level of detail is a piece. The LOD of its instances is empty at the other levels,
// and all pieces of a node have the same sphere, so they switch together. To save instances, a plain
// part rides in those of a finer one, and has none of its own.

// seatRiders finds carriers for the parts of a node.
func seatRiders(parts []part) {
	var carriers [2][]*part // of those that cast no shadow, and of those that do
	var taken [2]int
	for i := range parts {
		parts[i].riders, parts[i].rides = nil, false
	}
	for i := range parts {
		p, kind := &parts[i], 0
		if i > 0 && p.level != parts[i-1].level {
			taken = [2]int{}
		}
		if p.watched() || p.variant.Shaped() || p.mesh.source != nil {
			continue
		}
		if p.casts {
			kind = 1
		}
		if taken[kind] == len(carriers[kind]) {
			carriers[kind] = append(carriers[kind], p)
		} else {
			carrier := carriers[kind][taken[kind]]
			carrier.riders, p.rides = append(carrier.riders, p), true
		}
		taken[kind]++
	}
}

// lod is an instancing.LOD that can be a key.
type lod struct {
	centre mgl32.Vec3
	radius float32
	levels [instancing.MaxLevels]instancing.Level
	count  int
}

// addLevels gives a LOD to each piece of a node that has instances. Their shapes must be ready.
func (w *World) addLevels(node *asset.Node, pieces []piece) error {
	empty := emptyLOD(node, pieces)
	for i := range pieces {
		p := &pieces[i]
		if p.rides {
			continue
		}
		key := empty
		key.show(p.part, p.drawn)
		for _, rider := range p.riders {
			key.show(rider, rider.mesh)
		}
		var err error
		if p.lodID, err = w.lods.Acquire(key, func() (instancing.LODID, error) {
			return w.instances.AddLOD(instancing.LOD{Centre: key.centre, Radius: key.radius, Levels: key.levels[:key.count]})
		}); err != nil {
			return err
		}
		p.lod = &key
	}
	return nil
}

func emptyLOD(node *asset.Node, pieces []piece) lod {
	box := aabb.Empty()
	for i := range node.Parts {
		bounds := pieces[i].mesh.bounds
		if shape := pieces[i].shape; shape != nil && shape.Bounds().Finite() {
			bounds = shape.Bounds() // a skin may scale its mesh a hundredfold
		}
		box = box.Union(bounds)
	}
	size := box.Size()
	l := lod{centre: box.Centre(), radius: max(size[0], size[1], size[2]) / 2, count: 1 + len(node.Levels)}
	for i, level := range node.Levels {
		l.levels[i].MinSize = level.Below
	}
	return l
}

func (l *lod) show(p *part, drawn *mesh) {
	level := &l.levels[p.level]
	level.Mesh, level.Pipeline, level.Material = drawn.id, uint32(p.variant), p.numberWith(drawn)
}

func (w *World) dropLevels(p *piece) {
	if p.lod != nil {
		w.lods.Drop(*p.lod, func(id instancing.LODID) { must(w.instances.RemoveLOD(id)) })
	}
}
