package render

import (
	"slices"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
)

// effects gives the decal library each frame's projectors, and all that listens to them.
type effects struct {
	*decalfxgpu.Decals
	frame    decalfx.Frame
	posts    []postCall
	lastGood map[string]*decalfx.Effect // by name
	faults   []error                    // never changed, so other goroutines may keep it

	// The layers that surface hooks and post hooks read from a view's buffer.
	onSurfaces, onPicture decalfx.Layers
	angled                decalfx.Layers // have a projector with an angle fade
	painting              bool           // there is a visible decal
}

// postCall is a post effect that can run.
type postCall struct {
	listener int
	late     bool // after tone mapping
}

// working is a [material.Working]. The stand-in is the last effect of the same name that compiled.
func (e *effects) working(effect *decalfx.Effect) (*decalfx.Effect, error) {
	err := e.Compile(effect)
	if err == nil {
		e.lastGood[effect.Name()] = effect
	}
	return e.lastGood[effect.Name()], err
}

// hook returns the effect, or its stand-in, if that has a hook.
func (e *effects) hook(effect *decalfx.Effect, hook decalfx.Trait) *decalfx.Effect {
	effect, err := e.working(effect)
	if e.report(err); effect == nil || !effect.Has(hook) {
		return nil
	}
	return effect
}

func (e *effects) report(fault error) {
	if fault != nil && !slices.Contains(e.faults, fault) {
		e.faults = append(e.faults, fault)
	}
}

// update also tells the world whose shadows have changed.
func (e *effects) update(rec *recording, materials []material.Listener, w *world.World) error {
	e.faults, e.frame.Seconds = nil, rec.frame.Seconds
	projectors, posts := rec.frame.Projectors, rec.frame.PostEffects
	if !rec.enabled(Decalfx) {
		projectors, posts = nil, nil
	}
	e.takeMaterials(materials)
	e.takePosts(posts)
	e.takeProjectors(projectors)
	err := e.Set(e.frame)
	w.Reshape(e.Changes())
	return err
}

func (e *effects) takeMaterials(listeners []material.Listener) {
	e.frame.Listeners, e.onSurfaces = slices.Delete(e.frame.Listeners, 0, len(e.frame.Listeners)), 0
	for _, l := range listeners {
		e.report(l.Fault)
		e.frame.Listeners = append(e.frame.Listeners, l.Listener)
		if l.Effect != nil && l.Effect.Has(decalfx.SurfaceHook) && !l.Volume {
			e.onSurfaces |= 1 << l.Layer
		}
	}
}

func (e *effects) takePosts(posts []PostEffect) {
	e.posts, e.onPicture = e.posts[:0], 0
	for _, post := range posts {
		if post.Effect = e.hook(post.Effect, decalfx.PostHook); post.Effect != nil {
			e.posts = append(e.posts, postCall{len(e.frame.Listeners), post.AfterToneMapping})
			e.frame.Listeners = append(e.frame.Listeners, post.Listener)
			e.onPicture |= 1 << post.Layer
		}
	}
}

func (e *effects) takeProjectors(projectors []decalfx.Projector) {
	e.frame.Projectors, e.angled, e.painting = slices.Delete(e.frame.Projectors, 0, len(e.frame.Projectors)), 0, false
	for _, p := range projectors {
		if p.Source.Effect != nil {
			if p.Source.Effect = e.hook(p.Source.Effect, decalfx.SourceHook); p.Source.Effect == nil {
				continue
			}
		}
		if p.AngleFade != (decalfx.AngleFade{}) {
			e.angled |= p.Layers
		}
		e.painting = e.painting || paints(&p)
		e.frame.Projectors = append(e.frame.Projectors, p)
	}
}

func paints(p *decalfx.Projector) bool { return p.Paint != decalfx.Paint{} && p.Present() }

// ShaderErrors has an error for each effect of the last frame that does not compile.
func (r *Renderer) ShaderErrors() []error { return r.effects.faults }
