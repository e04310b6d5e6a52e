package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/scene"
)

const springRadius, shatterTime = 90, 1.5

type rgb = mgl32.Vec3

var frost, sunrise = rgb{0.15, 0.7, 1}, rgb{1, 0.72, 0.45}

// show makes the garden show a round. It keeps only what lingers on the screen, and the rules do not need.
type show struct {
	garden                          *scene.Instance
	start, ember, coal, glow, flame *scene.Thing
	moon, snow, spring              *scene.Thing
	lamps                           []lamp
	moonlight, emberlight           asset.Light // as the file has them
	wispScene, shatterScene         *scene.Scene
	wisps                           map[int]*scene.Instance // by number
	shatters                        []*scene.Instance
	fireflies                       fireflies

	thaw   float32 // the radius of that which follows a win
	height float32 // of the ground, as the ember floats after it
	focus  mgl32.Vec3
}

// lamp is the things of one lantern.
type lamp struct {
	foot, lit, flame, thaw *scene.Thing
	light                  asset.Light
	radius                 float32 // of its thaw
}

func newShow(e *engine.Engine, garden *scene.Instance, wisp, shatter *scene.Scene) (_ *show, err error) {
	find := func(name string) *scene.Thing {
		if garden.Find(name) == nil {
			err = fmt.Errorf("the garden has no %q", name)
			return garden.Root()
		}
		return garden.Find(name)
	}
	s := &show{
		garden: garden, start: find("start"), ember: find("ember"), coal: find("coal"), glow: find("glow"), flame: find("flame"),
		moon: find("moon"), snow: find("snow"), spring: find("spring"),
		wispScene: wisp, shatterScene: shatter, wisps: map[int]*scene.Instance{}, fireflies: newFireflies(e),
	}
	s.moonlight, s.emberlight = s.moon.Light(), s.glow.Light()
	for foot := range garden.With("lantern") {
		flame := find(foot.Name() + "/flame")
		s.lamps = append(s.lamps, lamp{foot: foot, lit: find(foot.Name() + "/lit"), flame: flame, thaw: find(foot.Name() + "/thaw"), light: flame.Light()})
	}
	if err != nil {
		return nil, err
	}
	e.Expect(engine.Expected{Lights: []asset.Light{fireflyLight}, Outline: true})
	return s, plant(e, garden)
}

// newRound lays one out as the garden now is.
func (s *show) newRound(seed uint64) *round {
	var lanterns []mgl32.Vec3
	for _, l := range s.lamps {
		lanterns = append(lanterns, l.foot.Transform().Position)
	}
	return newRound(seed, s.start.Transform().Position, lanterns)
}

// follow leans the garden's camera towards the ember, and shakes it at a sting.
func (s *show) follow(t *engine.Tick, r *round) engine.View {
	s.focus = s.focus.Add(mgl32.Vec3{0.25 * r.ember.at[0], 0, 0.12 * r.ember.at[2]}.Sub(s.focus).Mul(3 * t.Delta))
	view := s.garden.Views()[0]
	view.Transform.Position = view.Transform.Position.Add(s.focus).Add(mgl32.Vec3{0.2 * r.ember.pain * sin(60*float32(t.Time))})
	if screen := t.Input.Points(); screen[1] > screen[0] && screen[0] > 0 { // an upright phone still sees across the garden
		view.Camera.FovY = 2 * float32(math.Atan(math.Tan(float64(view.Camera.FovY/2))*float64(screen[1]/screen[0])))
	}
	return view
}

func (s *show) update(t *engine.Tick, r *round) {
	if s.thaw = min(s.thaw+14*t.Delta, springRadius); r.phase != won {
		s.thaw = 0
	}
	melt(s.spring, s.thaw)
	dawn, light := s.thaw/springRadius, s.moonlight
	light.Color, light.Intensity = light.Color.Mul(1-dawn).Add(sunrise.Mul(dawn)), light.Intensity+2.6*dawn
	s.moon.SetLight(light)
	s.snow.SetSpawning(r.phase != won)
	s.updateEmber(t, r)
	s.updateLamps(t, r)
	s.updateWisps(r)
}

func (s *show) updateEmber(t *engine.Tick, r *round) {
	e, light := &r.ember, s.emberlight
	s.height += (e.at[1] - s.height) * 12 * t.Delta
	size := 0.25 + 0.3*e.flame
	at := asset.At(e.at[0], s.height+hover+0.08*sin(5*float32(t.Time)), e.at[2]).Scaled(size, size, size)
	if r.clock == 0 && distance(at.Position, s.ember.Local().Position) > 0 {
		s.ember.Teleport(at)
	} else {
		s.ember.Move(at)
	}
	light.Intensity *= (1 + 2*e.flame) / 3
	s.glow.SetLight(light)
	s.coal.Hide(r.phase == lost)
	s.flame.SetSpawning(r.phase != lost)
}

func (s *show) updateLamps(t *engine.Tick, r *round) {
	for i, l := range r.lanterns {
		lamp, radius := &s.lamps[i], float32(0)
		if l.lit {
			radius = thawRadius * (0.5 + 0.65*l.warmth)
		}
		light := lamp.light
		light.Intensity *= l.warmth * l.warmth
		lamp.flame.SetLight(light) // It never moves, so its shadow is cached.
		lamp.flame.Hide(l.warmth == 0)
		lamp.lit.Hide(!l.lit)
		lamp.radius += (radius - lamp.radius) * 3 * t.Delta
		melt(lamp.thaw, lamp.radius)
		s.fireflies.add(t, l.at, lamp.radius/thawRadius)
	}
	s.fireflies.draw(t)
}

// melt sizes a projector that thaw.wgsl and sprout.wgsl listen to.
func melt(projector *scene.Thing, radius float32) {
	projector.Move(projector.Local().Scaled(radius, radius, radius))
	projector.Hide(radius < 0.1)
}

// updateWisps places a scene for each wisp, and another where one has shattered.
func (s *show) updateWisps(r *round) {
	for number, in := range s.wisps {
		if !slices.ContainsFunc(r.wisps, func(w wisp) bool { return w.number == number }) {
			in.Remove()
			delete(s.wisps, number)
		}
	}
	for _, w := range r.wisps {
		if s.wisps[w.number] == nil {
			s.wisps[w.number] = s.wispScene.Place(asset.Transform{})
		}
		s.wisps[w.number].Root().Move(asset.Transform{Position: w.at})
	}
	for len(s.shatters) > 0 && s.shatters[0].Time > shatterTime {
		s.shatters[0].Remove()
		s.shatters = s.shatters[1:]
	}
	for _, w := range r.shattered {
		s.shatters = append(s.shatters, s.shatterScene.Place(asset.Transform{Position: w.at}))
	}
}
