package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
)

// styler runs the frame's post effects on a view. It is a [post.Styler].
type styler struct {
	rec     *recording
	view    *view
	effects *effects
}

// styles reports whether any post effect has a decal in a view.
func (e *effects) styles(v *view) bool { return v.Debug == DebugNone && v.decals.seen&e.onPicture != 0 }

func (s styler) StyleLight(light gpu.Target, gain *wgpu.Buffer) error {
	return s.run(false, decalfxgpu.Picture{Color: light, Depth: s.view.targets.depth(s.rec).View, Exposure: gain})
}

func (s styler) StylePicture(picture gpu.Target) error {
	return s.run(true, decalfxgpu.Picture{Color: picture, Depth: s.view.targets.depth(s.rec).View})
}

func (s styler) run(late bool, picture decalfxgpu.Picture) error {
	for _, call := range s.effects.posts {
		if call.late != late {
			continue
		}
		if err := s.view.decals.Post(s.rec.encoder, s.rec.timer, call.listener, picture); err != nil {
			return err
		}
	}
	return nil
}
