package shadowatlas

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// Planner decides where each shadow lies in the atlas, and what has to be drawn. It is not safe for
// concurrent use.
type Planner struct {
	config Config
	halves [2]half

	byIndex []*lamp
	lamps   []*lamp // in order
	removed []int   // since the last plan, and had a word
	suns    []mgl32.Vec3
	views   []*view
	scene   aabb.Box
	casters casters
	ration  ration
	near    sharpening

	lampsChanged, staticChanged, relist bool
	lastViews                           []View
	eyes                                []eye
	queue                               []*shadow
	live                                []Draw // of the dynamic half, until the static ones are listed
	plan                                Plan
}

// view holds one view's suns.
type view struct {
	id   uint64
	suns []sun
}

// NewPlanner returns a planner with no lights.
func NewPlanner(config Config) (*Planner, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	return &Planner{config: config, halves: [2]half{newHalf(config, Static), newHalf(config, Dynamic)}}, nil
}

// Configure gives the planner another config. Its lights stay, and the next plan draws all their shadows again.
// After an error nothing has changed.
func (p *Planner) Configure(config Config) error {
	config, err := config.withDefaults()
	if err != nil || config == p.config {
		return err
	}
	p.listViews(nil)
	for _, l := range p.byIndex {
		if l != nil {
			p.release(&l.shadow)
		}
	}
	p.config, p.halves = config, [2]half{newHalf(config, Static), newHalf(config, Dynamic)}
	p.lampsChanged, p.staticChanged = true, true
	return nil
}

// LayerSize returns the size of each of the atlas texture's two layers.
func (p *Planner) LayerSize() (width, height int) {
	return p.config.Size, max(p.config.height(Static), p.config.height(Dynamic))
}

// SetLamp adds or changes the lamp at an index. Use the same index as in your own array of lights.
// A negative index is ignored.
func (p *Planner) SetLamp(index int, to Lamp) {
	optics, ok := to.optics()
	if to.Intensity = max(to.Intensity, 0); !ok || index < 0 {
		p.RemoveLamp(index)
		return
	}
	if missing := index + 1 - len(p.byIndex); missing > 0 {
		p.byIndex = append(p.byIndex, make([]*lamp, missing)...)
	}
	l := p.byIndex[index]
	fresh := l == nil
	if fresh {
		l = &lamp{index: index, moving: to.Moving}
		p.byIndex[index], p.relist = l, true
	}
	turned := l.optics != optics || fresh
	if moving := l.moving || to.Moving || turned && !fresh; moving != l.moving || !moving && (fresh || to.Intensity > 4*l.sizedFor) {
		l.moving, p.staticChanged = moving, true
	}
	p.lampsChanged = p.lampsChanged || turned || l.intensity != to.Intensity
	if l.intensity = to.Intensity; !turned {
		return
	}
	if (l.lens == 0) != (optics.lens == 0) {
		p.halves[Dynamic].release(&l.live)
	}
	l.optics = optics
	l.secant = float32(math.Hypot(1, float64(optics.tangent())))
	l.faces, l.layout = optics.appendFaces(l.faces[:0])
	for face := range l.faces {
		l.turn(face)
	}
}

// RemoveLamp removes a lamp, if there is one at the index. Its word is 0 at once.
func (p *Planner) RemoveLamp(index int) {
	if l := p.lamp(index); l != nil {
		p.staticChanged = p.staticChanged || !l.moving
		p.release(&l.shadow)
		p.byIndex[index], p.relist, p.lampsChanged = nil, true, true
		if l.word != 0 {
			p.removed = append(p.removed, index)
		}
	}
}

// Word returns where a lamp's shadow is, as of the last plan. Pass it to shadowatlas_lamp in your shader.
func (p *Planner) Word(index int) Word {
	if l := p.lamp(index); l != nil {
		return l.word
	}
	return 0
}

func (p *Planner) lamp(index int) *lamp {
	if index < 0 || index >= len(p.byIndex) {
		return nil
	}
	return p.byIndex[index]
}

// SetSun sets where the directional light at an index shines. Suns have indices of their own.
// One whose direction is zero, or not finite, casts no shadow. A negative index is ignored.
func (p *Planner) SetSun(index int, direction mgl32.Vec3) {
	if index < 0 {
		return
	}
	if direction = direction.Normalize(); direction.Dot(mgl32.Vec3{}) != 0 {
		direction = mgl32.Vec3{}
	}
	if missing := index + 1 - len(p.suns); missing > 0 {
		p.suns, p.lampsChanged = append(p.suns, make([]mgl32.Vec3, missing)...), true
	}
	if was := p.suns[index]; was != direction {
		p.suns[index], p.lampsChanged = direction, true
		p.staticChanged = p.staticChanged || was == mgl32.Vec3{} || direction == mgl32.Vec3{}
	}
}

// Plan returns this frame's work. Once nothing changes it is empty, and costs next to nothing.
func (p *Planner) Plan(frame Frame) *Plan {
	plan := &p.plan
	plan.Draws, plan.Changed, p.removed = plan.Draws[:0], append(plan.Changed[:0], p.removed...), p.removed[:0]
	if len(p.byIndex) == 0 && !slices.ContainsFunc(p.suns, func(d mgl32.Vec3) bool { return d != mgl32.Vec3{} }) {
		frame.StillsChanged, frame.MoversChanged, frame.Movers = nil, nil, nil // no light has a shadow that they could spoil
	}
	p.casters.stillsChanged.fill(frame.StillsChanged)
	p.casters.moversChanged.fill(frame.MoversChanged)
	sceneChanged := p.followScene(frame.Scene)
	if !sceneChanged && !p.lampsChanged && !p.staticChanged && !p.casters.changed() && !frame.Redraw &&
		plan.Stats.Postponed == 0 && slices.Equal(frame.Views, p.lastViews) {
		return plan
	}
	p.lampsChanged, p.lastViews, plan.Stats = false, append(p.lastViews[:0], frame.Views...), Stats{}
	p.ration = ration{budget: p.config.Budget, left: p.config.Budget}
	p.casters.movers.fill(frame.Movers)
	p.listLamps()
	p.listViews(frame.Views)
	for _, l := range p.lamps {
		if l.turned != 0 || p.casters.changed() {
			l.follow(&p.casters)
		}
	}
	if p.staticChanged {
		p.fitStatic()
	}
	if p.near.pick(p.lamps, frame.Views) {
		p.fitStatic()
	}
	p.fitDynamic(frame.Views)
	p.aimSuns(frame.Views, frame.Tight)
	p.listDraws(frame.Redraw)
	p.publish()
	return plan
}

// followScene keeps a box around the scene that changes only when the scene outgrows it, or shrinks a lot.
func (p *Planner) followScene(scene aabb.Box) (changed bool) {
	size := distance(scene.Min, scene.Max)
	if !scene.Finite() || size == 0 || size > math.MaxFloat32 {
		changed, p.scene = p.scene != aabb.Box{}, aabb.Box{}
		p.staticChanged = p.staticChanged || changed
		return changed
	}
	joined := p.scene
	if joined.Grow(&scene); joined == p.scene && 1.5*size > joined.Max.Sub(joined.Min).Len() {
		return false
	}
	p.staticChanged = p.staticChanged || p.scene == aabb.Box{}
	margin := scene.Max.Sub(scene.Min)
	for i, side := range margin {
		margin[i] = mgl32.Clamp(side/8, size/4096, size/64) // a flat scene stays flat, which cascades gain by
	}
	p.scene = aabb.Box{Min: scene.Min.Sub(margin), Max: scene.Max.Add(margin)}
	return true
}

func (p *Planner) listLamps() {
	if p.relist {
		clear(p.lamps)
		p.lamps, p.relist = p.lamps[:0], false
		for _, l := range p.byIndex {
			if l != nil {
				p.lamps = append(p.lamps, l)
			}
		}
	}
}

// listViews puts the views' state in the frame's order, and frees that of views which are gone.
func (p *Planner) listViews(views []View) {
	for i := range views {
		at := i + slices.IndexFunc(p.views[i:], func(v *view) bool { return v.id == views[i].ID })
		if at < i {
			at, p.views = len(p.views), append(p.views, &view{id: views[i].ID})
		}
		p.views[i], p.views[at] = p.views[at], p.views[i]
		v := p.views[i]
		v.suns = append(v.suns, make([]sun, len(p.suns)-len(v.suns))...)
	}
	for _, v := range p.views[len(views):] {
		for i := range v.suns {
			p.release(&v.suns[i].shadow)
		}
	}
	p.views = slices.Delete(p.views, len(views), len(p.views))
}

func (p *Planner) release(s *shadow) {
	p.halves[Static].release(&s.base)
	p.halves[Dynamic].release(&s.live)
}
