package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// stale lists what an update has to bring up to date, by index into the object's lists.
type stale struct {
	moved, deformed []int // pieces
	lights          []int
	skeletons       []int
	shown           []int // nodes
}

func (s *stale) reset() {
	s.moved, s.deformed, s.lights, s.skeletons, s.shown = s.moved[:0], s.deformed[:0], s.lights[:0], s.skeletons[:0], s.shown[:0]
}

func (s *stale) deforms(piece int) bool {
	_, found := slices.BinarySearch(s.deformed, piece)
	return found
}

// checkPose looks only at what differs from the object's pose.
func (o *Object) checkPose(pose asset.Pose) error {
	if pose.Clip == o.pose.Clip && pose.From.Clip == o.pose.From.Clip && pose.Mix == nil {
		return nil
	}
	return o.poser.CheckPose(pose)
}

func (o *Object) moveTo(worldFromModel *mgl32.Mat4, s *stale) {
	if *worldFromModel != o.worldFromModel {
		o.worldFromModel = *worldFromModel
		s.moved, s.lights = every(s.moved, len(o.pieces)), every(s.lights, len(o.lights))
	}
}

// Update moves and poses an object. It touches only what that changes. After an error in its arguments the object is as it was.
// It also moves the copies of an object that was added with some. Their number may change.
func (w *World) Update(o *Object, worldFromModel mgl32.Mat4, copies []asset.Transform, pose asset.Pose) error {
	if err := w.roomForCopies(o, len(copies)); err != nil {
		return err
	}
	posed := !o.pose.Equal(&pose)
	if posed {
		if err := o.checkPose(pose); err != nil {
			return err
		}
	}
	s := &w.stale
	if s.reset(); posed {
		o.pose.Set(pose)
		o.follow(s)
		if err := w.followValues(o, s); err != nil {
			return err
		}
	}
	if o.moveTo(&worldFromModel, s); o.copied {
		w.followCopies(o, &newCopies{worldFromModel, copies}, s)
	}

	for _, i := range s.lights {
		w.lights.Set(o.lights[i], o.light(o.model.lit[i]), o.worldFromNode(o.model.lit[i]))
	}
	for _, i := range s.deformed {
		w.changeInstances(o, &o.pieces[i], true, nil)
	}
	for _, i := range s.moved {
		if !s.deforms(i) {
			w.changeInstances(o, &o.pieces[i], false, nil)
		}
	}
	for _, node := range distinct(s.shown) {
		if o.poser.Visible(node) {
			if err := w.showAgain(o, node); err != nil {
				return err
			}
		}
	}
	w.casters.locate(o)
	return nil
}

// followValues follows the pose's visibility, lights and materials. Nodes appear later, once their places are known.
func (w *World) followValues(o *Object, s *stale) error {
	m, changes := o.model, o.poser.Changes()
	for _, node := range changes.Visible {
		w.hide(o, node)
		if s.shown = append(s.shown, node); m.source.Nodes[node].Light != nil {
			s.lights = append(s.lights, m.nodes[node].light)
		}
	}
	for _, node := range changes.Lights {
		s.lights = append(s.lights, m.nodes[node].light)
	}
	for _, source := range changes.Materials {
		if err := w.rewrite(o, source, s); err != nil {
			return err
		}
	}
	return nil
}

// follow brings the poser and the skeletons to the object's pose, and lists what that leaves stale.
func (o *Object) follow(s *stale) {
	m := o.model
	if o.poser == m.atRest {
		o.poser = m.atRest.Clone()
	}
	moved, morphed := o.poser.Set(o.pose.Pose)
	for _, i := range moved {
		node := &m.nodes[i]
		for k := node.firstPart; k < node.endPart; k++ {
			if !o.pieces[k].skinned() {
				s.moved = append(s.moved, k)
			}
		}
		if m.source.Nodes[i].Light != nil {
			s.lights = append(s.lights, node.light)
		}
		s.skeletons = append(s.skeletons, node.skins...)
	}
	for _, i := range morphed {
		for k := m.nodes[i].firstPart; k < m.nodes[i].endPart; k++ {
			if shape := o.pieces[k].shape; shape != nil && shape.Weights != nil {
				shape.Weights, s.deformed = o.poser.Weights(i), append(s.deformed, k)
			}
		}
	}
	for _, i := range distinct(s.skeletons) {
		o.skeletons[i].Follow(o.poser)
		s.deformed = append(s.deformed, m.skins[i].parts...)
	}
	s.deformed = distinct(s.deformed)
}

func distinct(list []int) []int {
	slices.Sort(list)
	return slices.Compact(list)
}

// every fills a list with all indices below a count.
func every(list []int, count int) []int {
	list = list[:0]
	for i := range count {
		list = append(list, i)
	}
	return list
}
