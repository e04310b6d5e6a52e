package engine

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// drawShares is how many runs a crowd of draws is placed in.
const drawShares = 64

// fillDraws writes over the last frame's draws, and leaves alone the details of those that have none.
func (in *interpolator) fillDraws(previous, latest []placed[drawn], modelled int, shown func(*Model, string) (*asset.Model, error)) error {
	in.copies, in.vectors = in.copies[:0], in.vectors[:0]
	in.poses.begin(in.span.Alpha, (in.span.LatestAt - in.span.PreviousAt).Seconds())
	clear(in.Draws[min(modelled, len(in.Draws)):])
	in.worldFromDraws, in.Draws, in.detailed = reuse.Resized(in.worldFromDraws, len(latest)), reuse.Resized(in.Draws, modelled), reuse.Resized(in.detailed, modelled)
	shares := 1
	if len(latest) < crowd {
		in.unfinished[0] = in.placeDraws(in.unfinished[0][:0], previous, latest, 0, len(latest))
	} else {
		shares = drawShares
		parallel.Each(drawShares, parallel.Cores(4*len(latest)), func(i int) {
			in.unfinished[i] = in.placeDraws(in.unfinished[i][:0], previous, latest, len(latest)*i/drawShares, len(latest)*(i+1)/drawShares)
		})
	}

	var last *Model
	var lastVariant string
	var model *asset.Model
	loading := false
	for _, share := range in.unfinished[:shares] {
		for _, i := range share {
			now, at := &latest[i], &in.worldFromDraws[i]
			if now.parent >= 0 {
				*at = in.worldFromDraws[now.parent].Mul4(*at)
			}
			if now.what.model == nil {
				continue
			}
			if now.what.model != last || now.what.variant != lastVariant {
				var err error
				if model, err = shown(now.what.model, now.what.variant); err != nil {
					return fmt.Errorf("drawing a model: %w", err)
				}
				last, lastVariant, loading = now.what.model, now.what.variant, loading || model == nil
			}
			was := &in.earlier(previous, latest, int(i)).what
			in.mixDetails(in.setDraw(now, model, at), was, &now.what)
			in.detailed[now.what.rank] = was.details != &noDetails || now.what.details != &noDetails
		}
	}
	if loading {
		in.Draws = slices.DeleteFunc(in.Draws, func(d command.Draw) bool { return d.Model == nil })
		for i := range in.detailed {
			in.detailed[i] = true // as any may now be in another's place
		}
	}
	return nil
}

// placeDraws finds where some draws stand in their parents' space. For most that is all, and it lists the others.
func (in *interpolator) placeDraws(unfinished []int32, previous, latest []placed[drawn], first, end int) []int32 {
	var mixed asset.Transform
	for i := first; i < end; i++ {
		was, now, at := in.earlier(previous, latest, i), &latest[i], &in.worldFromDraws[i]
		local := &now.transform
		if was != now {
			mixed, local = mixTransform(&was.transform, local, in.span.Alpha), &mixed
		}
		precise.Compose(at, &local.Position, &local.Rotation, &local.Scale)
		if now.parent >= 0 || now.what.model == nil || was.what.details != &noDetails || now.what.details != &noDetails || in.detailed[now.what.rank] {
			unfinished = append(unfinished, int32(i))
		} else if model := now.what.model.Asset(); model != nil {
			in.setDraw(now, model, at)
		} else {
			unfinished = append(unfinished, int32(i))
		}
	}
	return unfinished
}

// earlier returns what a draw comes from, which is itself if it has jumped or has arrived.
func (in *interpolator) earlier(previous, latest []placed[drawn], i int) *placed[drawn] {
	if before := in.draws.before[i]; before >= 0 && in.span.Alpha < 1 {
		return &previous[before]
	}
	return &latest[i]
}

func (in *interpolator) setDraw(now *placed[drawn], model *asset.Model, at *mgl32.Mat4) *command.Draw {
	d := &in.Draws[now.what.rank]
	d.ID, d.Model, d.Layers = now.key, model, now.what.layers
	d.Transform = *at
	return d
}

func (in *interpolator) mixDetails(d *command.Draw, was, now *drawn) {
	if d.Pose = now.pose; was.pose != now.pose && was.model == now.model {
		d.Pose = in.poses.between(was.pose, now.pose)
	}
	d.Copies, d.Data = in.mixCopies(was.copies, now.copies), in.mixData(was, now)
}
