package engine

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx"
)

// Projector writes a decal for one tick. Transform, Parent and Teleport are as in [Draw]. The shape
// runs from -1 to 1, so the Transform's Scale is half its size. WorldFromShape is usually left unset;
// if set, it places the shape inside the Transform.
type Projector struct {
	ID        ID
	Transform asset.Transform
	Parent    ID
	Teleport  bool
	decalfx.Projector
}

// PostEffect runs an effect's post hook for one tick, where projectors mark its layer, or on the whole image if
// Everywhere is set. Effects apply in the order of the calls, except that those before tone mapping come first.
type PostEffect struct {
	decalfx.Listener
	// AfterToneMapping gives the hook the picture as displayed, from 0 to 1. Default: the exposed
	// light, which then blooms and is tone mapped. Colours are linear in both.
	AfterToneMapping bool
	// View, if not 0, limits it to that view. For several, make it once for each. Default: every view.
	View ID
}

// Projector projects a decal. With neither layers nor paint, it writes to the first layer.
func (t *Tick) Projector(p Projector) {
	if p.WorldFromShape = cmp.Or(p.WorldFromShape, mgl32.Ident4()); p.Layers == 0 && p.Paint == (decalfx.Paint{}) {
		p.Layers = 1
	}
	if source := &p.Source; source.Effect != nil {
		if err := material.CheckEffect(&decalfx.Listener{Effect: source.Effect, Params: source.Params}, decalfx.SourceHook, "source"); err != nil {
			t.fail(fmt.Errorf("projector %d: %w", p.ID, err))
		}
	}
	t.frame.projectors = track(t, &t.projectors, t.frame.projectors, link{"projector", p.ID, p.Parent, p.Teleport}, &p.Transform, p.Projector)
}

// PostEffect changes the picture.
func (t *Tick) PostEffect(e PostEffect) {
	if err := material.CheckEffect(&e.Listener, decalfx.PostHook, "post"); err != nil {
		t.fail(fmt.Errorf("post effect %d: %w", len(t.frame.posts), err))
	}
	t.frame.posts = append(t.frame.posts, e)
}

func (in *interpolator) fillPostEffects(latest *frame) {
	in.PostEffects, in.EffectParams = reuse.Emptied(in.PostEffects), append(reuse.Emptied(in.EffectParams), latest.effectParams...)
	for _, e := range latest.posts {
		post := command.PostEffect{Listener: e.Listener, AfterToneMapping: e.AfterToneMapping, Limited: e.View != 0}
		if post.Limited {
			post.View = latest.view(e.View).key
		}
		in.PostEffects = append(in.PostEffects, post)
	}
}

func (in *interpolator) fillProjectors(previous, latest []placed[decalfx.Projector]) {
	in.Projectors = reuse.Emptied(in.Projectors)
	for i := range latest {
		was, at := between(in, &in.projectors, previous, latest, i)
		now := mixProjector(was, latest[i].what, in.span.Alpha)
		now.WorldFromShape = at.Mul4(now.WorldFromShape)
		in.Projectors = append(in.Projectors, now)
	}
}

func mixProjector(a *decalfx.Projector, b decalfx.Projector, t float32) decalfx.Projector {
	b.Fade, b.EdgeFade = mix(a.Fade, b.Fade, t), mix(a.EdgeFade, b.EdgeFade, t)
	// An unset colour is white, not clear black.
	if from, to := a.Source.Color, &b.Source.Color; from != (mgl32.Vec4{}) && *to != (mgl32.Vec4{}) {
		*to = mixVec4(from, *to, t)
	}
	return b
}
