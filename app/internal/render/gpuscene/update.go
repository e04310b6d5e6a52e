package gpuscene

import (
	"fmt"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
)

type shining struct {
	command.Light
	id    lights.ID
	added bool
}

// Update follows the frame's commands, uploads the instances that changed, and skins and morphs. It calls
// [rays.BVH.StartSync], so the rest of the frame leaves the world's pieces and the lights as they are.
func (s *Scene) Update(c *frame.Context) {
	s.tracing.begin(c)
	s.Air.follow(c.Frame)
	s.BVH.Begin(c.Views)
	frame.Check(s.Culler.KeepPrevious(c.NeedsMotion()))
	s.Effects.KeepPrevious(c.NeedsMotion())
	frame.Check(s.followDraws(c.Draws))
	s.followMarks(c.Marks)
	frame.Check(s.Materials.Flush())
	frame.Check(s.followLights(c.Lights))
	frame.Check(s.followSky(c))
	s.Effects.KeepSources(s.Outlook.Sources)
	frame.Check(s.Effects.update(c.Frame, s.Materials, s.World))
	s.hooked.sweep(s.Effects.ShaderGeneration())
	s.BVH.StartSync()
	s.World.WillWriteStreams()
	frame.Check(s.Culler.Upload(c.Encoder(), c.Timer))
	s.crowds.record(c, s.World, s.Culler.Instances())
	c.Counters.BytesUploaded += frame.Must(s.deformer.Record(c.Encoder(), c.Timer, c.Queue))
}

// UploadLights comes after shadows are planned, as a light's record says where its shadow is.
func (s *Scene) UploadLights(c *frame.Context) {
	c.Counters.BytesUploaded += frame.Must(s.Lights.Upload(c.Queue))
}

// followMarks comes after followDraws.
func (s *Scene) followMarks(marks []command.Mark) {
	s.World.Unmark()
	for _, mark := range marks {
		if mark.Draw != 0 {
			d := s.draws.Last(mark.Draw)
			if d == nil {
				continue
			}
			mark.Still = d.object.Index()
		}
		s.World.Mark(mark.Still, mark.Copy, mark.Node, mark.NodeCopy, mark.Layers)
	}
}

func (s *Scene) followLights(commands []command.Light) error {
	leave := func(l *shining) {
		if l.added {
			s.Lights.Remove(l.id)
		}
	}
	defer s.shining.EndRound(leave)
	for i := range commands {
		now := &commands[i]
		switch was := s.shining.Attend(now.ID); {
		case was == nil:
			return fmt.Errorf("two lights have the id %d", now.ID)
		case !was.added || was.Light.Light.Kind != now.Light.Kind:
			leave(was)
			*was = shining{*now, s.Lights.Add(&now.Light, now.Transform), true}
		case was.Light != *now:
			if was.Light.Light == now.Light {
				s.Lights.Move(was.id, &now.Light, &now.Transform)
			} else {
				s.Lights.Set(was.id, &now.Light, now.Transform)
			}
			was.Light = *now
		}
	}
	return nil
}
