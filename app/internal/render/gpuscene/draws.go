package gpuscene

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// drawn is a draw's object, and what of the draw the object does not compare itself.
type drawn struct {
	object       *world.Object
	model        *asset.Model
	layers       uint32
	copied       bool
	tint, values mgl32.Vec4
}

func (was *drawn) serves(now *command.Draw) bool {
	return was.object != nil && was.model == now.Model && was.layers == now.Layers && was.copied == (now.Copies != nil)
}

func (was *drawn) hasData(now *command.Draw) bool {
	return was.tint == now.Data.Tint && was.values == now.Data.Values && !was.copied
}

// drawShare is a run of the frame's draws, which one core follows.
type drawShare struct {
	batch world.Batch
	left  []leftDraw
	_     [64]byte // keeps the next core's off its cache line
}

// leftDraw is one that needs more than a batch does.
type leftDraw struct {
	index int
	moved bool
}

const (
	mostShares, leastShare = 64, 8
	// Following a draw takes about as long as working out some transforms, and posing it many more.
	drawCost, poseCost = 8, 256
)

// attendee is a draw of the last frame.
type attendee struct {
	id command.ID
	*drawn
}

func (s *Scene) followDraws(draws []command.Draw) error {
	cost, same := s.survey(draws)
	if !same {
		defer s.draws.EndRound(s.leave)
		s.attending = slices.Delete(s.attending, 0, len(s.attending))
		for i := range draws {
			was := s.draws.Attend(draws[i].ID)
			if was == nil {
				return fmt.Errorf("two draws have the id %d", draws[i].ID)
			}
			s.attending = append(s.attending, attendee{draws[i].ID, was})
		}
	}
	count := min((len(draws)+leastShare-1)/leastShare, mostShares)
	s.shares = append(s.shares, make([]drawShare, max(count-len(s.shares), 0))...)
	shares := s.shares[:count]
	parallel.Each(count, parallel.Cores(cost), func(i int) { s.moveDraws(&shares[i], draws, len(draws)*i/count, len(draws)*(i+1)/count) })
	for i := range shares {
		s.World.Commit(&shares[i].batch)
	}
	for i := range shares {
		for _, left := range shares[i].left {
			if err := s.followDraw(s.attending[left.index].drawn, &draws[left.index], left.moved); err != nil {
				return fmt.Errorf("draw %d: %w", draws[left.index].ID, err)
			}
		}
	}
	return nil
}

// survey returns what following some draws will cost, and whether they have the last frame's ids in its order.
func (s *Scene) survey(draws []command.Draw) (cost int, same bool) {
	var posed, strangers atomic.Int64
	parallel.Ranges(len(draws), func(first, end int) {
		var poses, others int64
		for i := first; i < end; i++ {
			if i >= len(s.attending) || s.attending[i].id != draws[i].ID {
				others++
			}
			if draws[i].Pose.Clip != "" || draws[i].Pose.Mix != nil {
				poses++
			}
		}
		posed.Add(poses)
		strangers.Add(others)
	})
	return len(draws)*drawCost + int(posed.Load())*poseCost, strangers.Load() == 0 && len(draws) == len(s.attending)
}

func (s *Scene) moveDraws(share *drawShare, draws []command.Draw, first, end int) {
	share.left = share.left[:0]
	for i := first; i < end; i++ {
		was, now := s.attending[i], &draws[i]
		if moved := was.serves(now) && s.World.Move(&share.batch, was.object, &now.Transform, &now.Pose); !moved || !was.hasData(now) {
			share.left = append(share.left, leftDraw{i, moved})
		}
	}
}

func (s *Scene) followDraw(was *drawn, now *command.Draw, moved bool) error {
	if !was.serves(now) {
		object, err := s.World.Add(now.Model, now.Transform, now.Copies, now.Pose, now.Layers)
		if err != nil {
			return err
		}
		s.leave(was)
		*was = drawn{object, now.Model, now.Layers, now.Copies != nil, now.Data.Tint, now.Data.Values}
		return s.World.InitData(object, &now.Data)
	}
	if !moved {
		if err := s.World.Update(was.object, now.Transform, now.Copies, now.Pose); err != nil {
			return err
		}
	}
	if was.hasData(now) {
		return nil
	}
	was.tint, was.values = now.Data.Tint, now.Data.Values
	return s.World.SetData(was.object, &now.Data)
}

func (s *Scene) leave(d *drawn) {
	if d.object != nil {
		s.World.Remove(d.object)
	}
}
