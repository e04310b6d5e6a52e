package gpuscene

import (
	"iter"
	"slices"

	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
)

// Effects gives the decal library each frame's projectors, and all that listens to them.
type Effects struct {
	*decalfxgpu.Decals
	// Posts are the post effects that can run.
	Posts []PostCall
	// Faults has an error for each effect that does not compile. It is never changed, so other goroutines may keep it.
	Faults []error
	// OnSurfaces are the layers that surface hooks read from a view's buffer.
	OnSurfaces decalfx.Layers
	// Angled are the layers that have a projector with an angle fade.
	Angled decalfx.Layers
	// Painting says that there is a visible decal.
	Painting bool

	frame    decalfx.Frame
	lastGood map[string]*decalfx.Effect // by name
	latest   shared.Latest[decalfx.Image]
}

// PostCall is a post effect that can run.
type PostCall struct {
	command.PostEffect
	// Index is its place among the frame's listeners.
	Index int
}

// working is a [material.Working]. The stand-in is the last effect of the same name that compiled.
func (e *Effects) working(effect *decalfx.Effect) (*decalfx.Effect, error) {
	err := e.Compile(effect)
	if err == nil {
		e.lastGood[effect.Name()] = effect
	}
	return e.lastGood[effect.Name()], err
}

// hook returns the effect, or its stand-in, if that has a hook.
func (e *Effects) hook(effect *decalfx.Effect, hook decalfx.Trait) *decalfx.Effect {
	effect, err := e.working(effect)
	if e.report(err); effect == nil || !effect.Has(hook) {
		return nil
	}
	return effect
}

func (e *Effects) report(fault error) {
	if fault != nil && !slices.Contains(e.Faults, fault) {
		e.Faults = append(e.Faults, fault)
	}
}

// update also tells the world whose shadows have changed.
func (e *Effects) update(f *command.Frame, materials *material.Store, w *world.World) error {
	e.Faults, e.frame.Seconds = nil, f.Seconds
	projectors, posts := f.Projectors, f.PostEffects
	if !f.Enabled(command.Decalfx) {
		projectors, posts = nil, nil
	}
	e.takeMaterials(materials.Listeners())
	for _, p := range f.EffectParams {
		if index, found := materials.ListenerOf(p.Material, p.Effect); found {
			e.frame.Listeners[index].Params = p.Params
		}
	}
	e.takePosts(posts)
	e.takeProjectors(projectors)
	err := e.Set(e.frame)
	w.Reshape(e.Changes())
	w.ReshapeWhole(e.ChangedEverywhere())
	return err
}

func (e *Effects) takeMaterials(listeners []material.Listener) {
	e.frame.Listeners, e.OnSurfaces = slices.Delete(e.frame.Listeners, 0, len(e.frame.Listeners)), 0
	for _, l := range listeners {
		e.report(l.Fault)
		e.listen(l.Listener)
		if l.Effect != nil && l.Effect.Has(decalfx.SurfaceHook) && !l.Volume && !l.Everywhere {
			e.OnSurfaces |= 1 << l.Layer
		}
	}
}

// UpdateImages has other images shown in place of some, from the next frame on.
func (e *Effects) UpdateImages(updates *shared.Latest[decalfx.Image]) {
	e.latest.Sweep()
	e.latest.Merge(updates)
}

func (e *Effects) listen(l decalfx.Listener) {
	l.Image = e.latest.Of(l.Image)
	for i, texture := range l.Textures {
		l.Textures[i] = e.latest.Of(texture)
	}
	e.frame.Listeners = append(e.frame.Listeners, l)
}

func (e *Effects) takePosts(posts []command.PostEffect) {
	e.Posts = slices.Delete(e.Posts, 0, len(e.Posts))
	for _, post := range posts {
		if post.Effect = e.hook(post.Effect, decalfx.PostHook); post.Effect != nil {
			e.Posts = append(e.Posts, PostCall{post, len(e.frame.Listeners)})
			e.listen(post.Listener)
		}
	}
}

func (e *Effects) takeProjectors(projectors []decalfx.Projector) {
	e.frame.Projectors, e.Angled, e.Painting = slices.Delete(e.frame.Projectors, 0, len(e.frame.Projectors)), 0, false
	for _, p := range projectors {
		if p.Source.Effect != nil {
			if p.Source.Effect = e.hook(p.Source.Effect, decalfx.SourceHook); p.Source.Effect == nil {
				continue
			}
		}
		if p.AngleFade != (decalfx.AngleFade{}) {
			e.Angled |= p.Layers
		}
		p.Source.Image, p.Paint.Normals = e.latest.Of(p.Source.Image), e.latest.Of(p.Paint.Normals)
		e.Painting = e.Painting || paints(&p)
		e.frame.Projectors = append(e.frame.Projectors, p)
	}
}

func paints(p *decalfx.Projector) bool { return p.Paint != decalfx.Paint{} && p.Present() }

// Paints yields the projectors of visible decals.
func (e *Effects) Paints() iter.Seq[*decalfx.Projector] {
	return func(yield func(*decalfx.Projector) bool) {
		for i := 0; e.Painting && i < len(e.frame.Projectors); i++ {
			if p := &e.frame.Projectors[i]; paints(p) && !yield(p) {
				return
			}
		}
	}
}
