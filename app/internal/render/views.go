package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/instancing"
)

// views keeps the state of each view that frames name, and chooses which to draw.
type views struct {
	scene *gpuscene.Scene

	roster    shared.Roster[command.ID, view]
	named     []*view       // by this frame
	chosen    []*frame.View // to draw in this frame, in order
	ring      bool          // a view sees itself, and its echoes are still building up
	producers map[*asset.Target]*view
}

type view struct {
	*frame.View
	wanted bool            // in this frame
	shows  []*asset.Target // that it sees
	output output
}

func (v *view) release() {
	v.output.release()
	if v.View != nil {
		v.Release()
	}
}

// choose lists the views on the screen, each after the secondary views that it shows.
func (vs *views) choose(c *frame.Context, o Options) []*frame.View {
	vs.chosen, vs.ring = slices.Delete(vs.chosen, 0, len(vs.chosen)), false
	if vs.attend(c); o.NoViews {
		return nil
	}
	for _, v := range vs.named {
		if v.Target == nil && !v.Rect.Empty() {
			vs.want(c, v, o.Sampler)
		}
	}
	vs.wantShownIn(c, c.UI, o.Sampler)
	for _, v := range vs.named {
		if !v.wanted {
			v.Age = 0 // so that it does not start from what it saw long ago
		}
	}
	if len(vs.chosen) > 0 {
		vs.chosen[max(slices.IndexFunc(vs.chosen, func(v *frame.View) bool { return v.Target == nil }), 0)].Main = true
	}
	return vs.chosen
}

func (vs *views) attend(c *frame.Context) {
	defer vs.roster.EndRound((*view).release)
	vs.named = slices.Delete(vs.named, 0, len(vs.named))
	clear(vs.producers)
	for _, asked := range c.Views {
		v := vs.roster.Attend(asked.ID)
		if v == nil {
			frame.Check(fmt.Errorf("two views have the id %d", asked.ID))
		}
		if v.View == nil {
			v.View = frame.Must(frame.NewView(c.Device, vs.scene.Layouts.View))
		}
		if asked.Cut != v.Cut {
			v.Age = 0
		}
		v.View.View, v.wanted, v.Main = asked, false, false
		if target := v.Target; target != nil {
			if vs.producers[target] != nil {
				frame.Check(fmt.Errorf("two views render to the target %q", target.Name))
			}
			v.Rect, vs.producers[target] = image.Rect(0, 0, target.Width, target.Height), v
		}
		if v.output.target != v.Target {
			v.output.release()
		}
		vs.named = append(vs.named, v)
	}
}

// echoes is how many times a view that sees its own picture repeats in it, once it has settled.
const echoes = 6

// want chooses a view, after all that it shows. Where views show each other, the one that closes the
// ring is left with last frame's picture.
func (vs *views) want(c *frame.Context, v *view, sampler Sampler) {
	if v == nil {
		return
	}
	if v.wanted {
		vs.ring = vs.ring || v.Age < echoes && !slices.Contains(vs.chosen, v.View)
		return
	}
	v.wanted = true
	if err := cmp.Or(v.output.hold(vs.scene.Materials, v.Target), v.Aim(sampler.Sampling(c, v.View))); err != nil {
		frame.Check(fmt.Errorf("view %d: %w", v.ID, err))
	}
	v.Volume = vs.scene.World.Widen(instancing.View{Frustum: v.Eye.Frustum(), Layers: v.Layers & world.ObjectLayers})
	if len(vs.producers) > 0 {
		v.shows = vs.scene.World.AppendShown(v.shows[:0], v.Volume)
		// In the frame's order, which is the same in every run.
		for _, other := range vs.named {
			if slices.Contains(v.shows, other.Target) {
				vs.want(c, other, sampler)
			}
		}
	}
	if v.Runs(command.PassUI) {
		vs.wantShownIn(c, v.UI, sampler)
	}
	vs.chosen = append(vs.chosen, v.View)
}

func (vs *views) wantShownIn(c *frame.Context, elements []ui.Element, sampler Sampler) {
	for i := range elements {
		vs.want(c, vs.producers[elements[i].Target], sampler)
	}
}

func (vs *views) release() { vs.roster.EndRound((*view).release) }
