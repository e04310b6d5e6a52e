package engine

import (
	"image"
	"math"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/framebuf"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// interpolator makes the renderer's frame for a moment between two ticks. It shows what the later
// tick has.
type interpolator struct {
	command.Frame

	span                             framebuf.Span[frame]
	paired                           [2]uint64 // the ticks that the pairs are of, plus 1
	draws, lights, views, projectors pairs
	fogVolumes                       pairs
	detailed                         []bool              // which of the Draws have more than a place
	unfinished                       [drawShares][]int32 // the draws that need more than placing
	worldFromDraws                   []mgl32.Mat4
	copies                           []asset.Transform
	vectors                          []mgl32.Vec4
	poses                            poseBlender
	exposures                        []float32
	viewUI                           [][]ui.Element
	sky                              tickSky
	physical                         asset.Sky
	blind                            bool // a view has been left out
}

// pairs holds, for each of the latest tick's commands, its index in the previous tick, or -1 if it jumped.
type pairs struct {
	before []int32
	index  map[command.ID]int32
}

func pair[T any](p *pairs, previous, latest []placed[T]) {
	if len(latest) >= crowd && pairInOrder(p, previous, latest) {
		return
	}
	p.before = p.before[:0]
	clear(p.index)
	next := int32(0) // games mostly keep their order
	for i := range latest {
		now, at := &latest[i], next
		if int(at) >= len(previous) || previous[at].key != now.key {
			if len(p.index) == 0 && len(previous) > 0 {
				if p.index == nil {
					p.index = map[command.ID]int32{}
				}
				for k := range previous {
					p.index[previous[k].key] = int32(k) + 1
				}
			}
			at = p.index[now.key] - 1
		}
		if at >= 0 {
			if next = at + 1; previous[at].since != now.since {
				at = -1
			}
		}
		p.before = append(p.before, at)
	}
}

// pairInOrder uses all cores, and fails unless both ticks have the same commands in the same order.
func pairInOrder[T any](p *pairs, previous, latest []placed[T]) bool {
	if len(previous) != len(latest) {
		return false
	}
	p.before = reuse.Resized(p.before, len(latest))
	var shuffled atomic.Bool
	parallel.Ranges(len(latest), func(first, end int) {
		for i := first; i < end; i++ {
			if previous[i].key != latest[i].key {
				shuffled.Store(true)
				return
			}
			if p.before[i] = int32(i); previous[i].since != latest[i].since {
				p.before[i] = -1
			}
		}
	})
	return !shuffled.Load()
}

// between returns a command as it was, which is as it is if it jumped, and where it stands now.
func between[T any](in *interpolator, p *pairs, previous, latest []placed[T], i int) (was *T, worldFromLocal mgl32.Mat4) {
	now := &latest[i]
	was, local := &now.what, now.transform
	if at := p.before[i]; at >= 0 && in.span.Alpha < 1 {
		was, local = &previous[at].what, mixTransform(&previous[at].transform, &now.transform, in.span.Alpha)
	}
	if now.parent < 0 {
		return was, local.Matrix()
	}
	return was, in.worldFromDraws[now.parent].Mul4(local.Matrix())
}

func (in *interpolator) fill(span framebuf.Span[frame], size image.Point, shown func(*Model, string) (*asset.Model, error)) error {
	previous, latest := span.Previous, span.Latest
	if ticks := [2]uint64{previous.tick + 1, latest.tick + 1}; ticks != in.paired {
		in.paired = ticks
		pair(&in.draws, previous.draws, latest.draws)
		pair(&in.lights, previous.lights, latest.lights)
		pair(&in.views, previous.views, latest.views)
		pair(&in.projectors, previous.projectors, latest.projectors)
		pair(&in.fogVolumes, previous.fogVolumes, latest.fogVolumes)
	}
	in.span, in.Width, in.Height = span, size.X, size.Y
	in.fillSky(previous.sky, latest.sky)
	in.Disable = command.Feature(latest.settings.Disable)
	in.Raster = command.Raster(latest.settings.Raster)
	in.Lighting = command.Lighting{GI: command.GI(latest.settings.GI), Probes: latest.settings.Probes, Baked: latest.settings.Baked}
	if err := in.fillDraws(previous.draws, latest.draws, int(latest.modelled), shown); err != nil {
		return err
	}
	in.Lights = in.Lights[:0]
	for i := range latest.lights {
		now := &latest.lights[i]
		was, at := between(in, &in.lights, previous.lights, latest.lights, i)
		in.Lights = append(in.Lights, command.Light{ID: now.key, Light: mixLight(*was, now.what, span.Alpha), Transform: at})
	}
	in.fillProjectors(previous.projectors, latest.projectors)
	in.fillParticles(previous, latest)
	in.fillPostEffects(latest)
	in.fillPens(latest)
	in.fillMarks(latest)
	in.fillFog(previous, latest)
	in.Seconds = float32(mix(previous.seconds, latest.seconds, span.Alpha))
	in.fillViews(previous.views, latest.views, size)
	in.UI = in.appendUI(reuse.Emptied(in.UI), 0)
	return nil
}

func (in *interpolator) fillViews(previous, latest []placed[viewed], size image.Point) {
	in.Views = reuse.Emptied(in.Views)
	for len(in.viewUI) < len(latest) {
		in.viewUI, in.exposures = append(in.viewUI, nil), append(in.exposures, 0)
	}
	for i := range latest {
		now := &latest[i].what
		was, at := between(in, &in.views, previous, latest, i)
		view := command.View{
			ID: latest[i].key, Camera: mixLens(was.camera, now.camera, in.span.Alpha), Transform: asset.Aim(at),
			Rect: now.area.on(size), Target: now.target, Layers: uint32(now.layers), Skip: command.Pass(now.skip), Debug: command.Debug(now.debug),
			Look: mixLook(was.look, now.look, in.span.Alpha),
			AA:   command.AA(now.aa), Scale: now.scale, Cut: latest[i].cut,
		}
		if now.fixed {
			if in.exposures[i], view.Exposure = now.exposure, &in.exposures[i]; was.fixed {
				in.exposures[i] = mix(was.exposure, now.exposure, in.span.Alpha)
			}
		}
		if !sees(&view) {
			in.blind = true
			continue
		}
		if now.id != 0 {
			in.viewUI[i] = in.appendUI(reuse.Emptied(in.viewUI[i]), now.id)
			view.UI = in.viewUI[i]
		}
		in.Views = append(in.Views, view)
	}
}

func (in *interpolator) appendUI(list []ui.Element, view ID) []ui.Element {
	for i := range in.span.Latest.ui {
		if p := &in.span.Latest.ui[i]; p.view == view {
			list = append(list, p.Element)
		}
	}
	return list
}

// on returns the pixels of the area that lie on a screen. Areas that meet leave no gap.
func (a Area) on(screen image.Point) image.Rectangle {
	at := func(share float32, pixels int) int {
		if !(share > 0) {
			return 0
		}
		return int(math.Round(float64(min(share, 1)) * float64(pixels)))
	}
	return image.Rectangle{image.Pt(at(a.X, screen.X), at(a.Y, screen.Y)), image.Pt(at(a.X+a.Width, screen.X), at(a.Y+a.Height, screen.Y))}
}
