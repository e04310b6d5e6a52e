package decal

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
)

// PostEffects are the frame's post effects, as they fall in one view.
type PostEffects struct {
	calls  []gpuscene.PostCall
	buffer *decalfxgpu.View
	depth  *gbuffer.Depth
}

// PostEffects projects the decals of a view's post effects on the surfaces that it shows, and returns the
// effects. It comes after all materials are drawn, as it may replace the decals that they read.
func (p *Pass) PostEffects(c *frame.Context, v *frame.View, plan *Plan, depth *gbuffer.Depth) PostEffects {
	for i, set := range plan.asSeen {
		plan.project(c, set.layers, p.receivers.draw(c, v, plan.receivers, len(plan.atRest)+i, set, true))
	}
	if plan.onDepth != 0 {
		plan.project(c, plan.onDepth, decalfxgpu.Receivers{Depth: depth.Readable.View})
	}
	return PostEffects{plan.posts, plan.Buffer, depth}
}

// Any reports whether any has a decal in the view.
func (e PostEffects) Any() bool { return len(e.calls) > 0 }

// OnLight runs those that come before tone mapping, in place. Gain holds the f32 that exposes the light.
func (e PostEffects) OnLight(c *frame.Context, light gpu.Target, gain *wgpu.Buffer) {
	e.run(c, false, decalfxgpu.Picture{Color: light, Exposure: gain})
}

// OnPicture runs the rest.
func (e PostEffects) OnPicture(c *frame.Context, picture gpu.Target) {
	e.run(c, true, decalfxgpu.Picture{Color: picture})
}

func (e PostEffects) run(c *frame.Context, late bool, picture decalfxgpu.Picture) {
	for i := range e.calls {
		if call := &e.calls[i]; call.AfterToneMapping == late {
			picture.Depth = e.depth.Readable.View
			frame.Check(e.buffer.Post(c.Encoder(), c.Timer, call.Index, picture))
		}
	}
}
