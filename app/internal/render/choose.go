package render

import (
	"fmt"
	"image"
	"slices"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// choose lists the views on the screen, each after the secondary views that it shows.
func (vs *views) choose(rec *recording) error {
	vs.chosen, vs.ring = vs.chosen[:0], false
	if err := vs.attend(rec.frame.Views); err != nil {
		return err
	}
	if rec.take.light {
		return nil
	}
	for _, v := range vs.named {
		if v.Target == nil && !v.Rect.Empty() {
			if err := vs.want(rec, v); err != nil {
				return err
			}
		}
	}
	if err := vs.wantShownIn(rec, rec.frame.UI); err != nil {
		return err
	}
	for _, v := range vs.named {
		if !v.wanted {
			v.frames = 0 // so that its exposure does not start from what it saw long ago
		}
	}
	return nil
}

func (vs *views) attend(commands []View) error {
	defer vs.roster.EndRound((*view).release)
	clear(vs.named)
	vs.named = vs.named[:0]
	clear(vs.producers)
	for _, command := range commands {
		v := vs.roster.Attend(command.ID)
		if v == nil {
			return fmt.Errorf("two views have the id %d", command.ID)
		}
		v.View, v.wanted = command, false
		if target := v.Target; target != nil {
			if vs.producers[target] != nil {
				return fmt.Errorf("two views render to the target %q", target.Name)
			}
			v.Rect, vs.producers[target] = image.Rect(0, 0, target.Width, target.Height), v
		}
		if v.output.target != v.Target {
			v.output.release()
		}
		vs.named = append(vs.named, v)
	}
	return nil
}

// echoes is how deep a view that sees itself repeats in its first still picture.
const echoes = 6

// want chooses a view, after all that it shows. Where views show each other, the one that closes the
// ring is left with last frame's picture.
func (vs *views) want(rec *recording, v *view) error {
	// A still picture's samples all show the same secondary views.
	if v == nil || v.Target != nil && rec.take.samples > 1 {
		return nil
	}
	if v.wanted {
		vs.ring = vs.ring || v.frames < echoes && !slices.Contains(vs.chosen, v)
		return nil
	}
	v.wanted = true
	if err := vs.prepare(rec, v); err != nil {
		return fmt.Errorf("view %d: %w", v.ID, err)
	}
	if len(vs.producers) > 0 {
		v.shows = vs.scene.World.AppendShown(v.shows[:0], v.volume)
		// In the frame's order, which is the same in every run.
		for _, other := range vs.named {
			if slices.Contains(v.shows, other.Target) {
				if err := vs.want(rec, other); err != nil {
					return err
				}
			}
		}
	}
	if v.runs(UIPass) {
		if err := vs.wantShownIn(rec, v.UI); err != nil {
			return err
		}
	}
	vs.chosen = append(vs.chosen, v)
	return nil
}

func (vs *views) wantShownIn(rec *recording, elements []ui.Element) error {
	for i := range elements {
		if err := vs.want(rec, vs.producers[elements[i].Target]); err != nil {
			return err
		}
	}
	return nil
}

func (vs *views) prepare(rec *recording, v *view) (err error) {
	if err := v.output.hold(vs.scene.materials, v.Target); err != nil {
		return err
	}
	if v.steady, err = cameraOf(&v.View); err != nil {
		return err
	}
	v.camera = v.steady
	jitter := rec.take.jitter()
	v.camera.ClipFromView = camera.Shift(v.steady.ClipFromView, 2*jitter[0]/float32(v.Rect.Dx()), 2*jitter[1]/float32(v.Rect.Dy()))
	v.volume = vs.scene.World.Widen(instancing.View{Frustum: v.camera.Frustum(), Layers: v.Layers & world.ObjectLayers})
	if v.scope == nil {
		return vs.create(v)
	}
	return nil
}
