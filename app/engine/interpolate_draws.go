package engine

import (
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// fillDraws writes over the last frame's draws, and leaves alone the details of those that have none.
func (in *interpolator) fillDraws(previous, latest []placed[drawn], shown func(*Model, string) (*asset.Model, error)) error {
	in.copies, in.vectors = in.copies[:0], in.vectors[:0]
	in.poses.begin(in.span.Alpha, (in.span.LatestAt - in.span.PreviousAt).Seconds())
	in.worldFromDraws = resized(in.worldFromDraws, len(latest))
	if len(latest) < crowd {
		in.placeDraws(previous, latest, 0, len(latest))
	} else {
		parallel.Ranges(len(latest), func(first, end int) { in.placeDraws(previous, latest, first, end) })
	}

	most, count := max(len(latest), len(in.Draws)), 0
	in.Draws, in.detailed = resized(in.Draws, most), resized(in.detailed, most)
	defer func() {
		clear(in.Draws[count:])
		in.Draws, in.detailed = in.Draws[:count], in.detailed[:count]
	}()
	var last *Model
	var lastVariant string
	var model *asset.Model
	for i := range latest {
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
			last, lastVariant = now.what.model, now.what.variant
		}
		if model == nil {
			continue
		}
		d, was := &in.Draws[count], &now.what
		if before := in.draws.before[i]; before >= 0 && in.span.Alpha < 1 {
			was = &previous[before].what
		}
		d.ID, d.Model, d.Layers = now.key, model, now.what.layers
		d.Transform = *at
		detailed := was.details != &noDetails || now.what.details != &noDetails
		if detailed || in.detailed[count] {
			in.mixDetails(d, was, &now.what)
		}
		in.detailed[count], count = detailed, count+1
	}
	return nil
}

// placeDraws finds where some draws stand in their parents' space.
func (in *interpolator) placeDraws(previous, latest []placed[drawn], first, end int) {
	var mixed asset.Transform
	for i := first; i < end; i++ {
		local := &latest[i].transform
		if before := in.draws.before[i]; before >= 0 && in.span.Alpha < 1 {
			mixed, local = mixTransform(&previous[before].transform, local, in.span.Alpha), &mixed
		}
		precise.Compose(&in.worldFromDraws[i], &local.Position, &local.Rotation, &local.Scale)
	}
}

func (in *interpolator) mixDetails(d *command.Draw, was, now *drawn) {
	if d.Pose = now.pose; was.pose != now.pose && was.model == now.model {
		d.Pose = in.poses.between(was.pose, now.pose)
	}
	d.Copies, d.Data = in.mixCopies(was.copies, now.copies), in.mixData(was, now)
}
