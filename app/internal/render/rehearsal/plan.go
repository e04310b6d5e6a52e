package rehearsal

import (
	"slices"

	"github.com/sconce3d/sconce/decalfx"
)

// scenario is the circumstances in which roles are drawn. Its numbers are indices into the stage's lists.
type scenario struct {
	mode            int
	projector, post int // or none, or all
	// outsider adds a thing that no projector reaches, and blended one that is transparent.
	outsider, blended bool
}

const none, all = -1, -2

// pick returns what such an index stands for.
func pick[T any](list []T, index int) []T {
	switch index {
	case none:
		return nil
	case all:
		return list
	}
	return list[index:][:1]
}

// act is a role in a scenario. The zero role stands for the empty scene.
type act struct {
	scenario
	role role
}

// take is a few frames of some roles.
type take struct {
	scenario
	roles []role
}

// batch is how many parts share a take in which they need only a few more pipelines. Their first take is their
// own, so that the frames of a loading screen keep coming.
const batch = 8

// plan lists the takes that have not been done.
func (s *stage) plan(roles []role, done map[act]bool) (takes []take) {
	add := func(in scenario, size int, roles ...role) {
		left := slices.DeleteFunc(slices.Clone(roles), func(r role) bool { return done[act{in, r}] })
		for some := range slices.Chunk(left, size) {
			takes = append(takes, take{in, some})
		}
	}
	parts, emitters := []role{{}}, []role(nil)
	for _, r := range roles {
		if r.hasPart {
			parts = append(parts, r)
		}
		if r.emitter.present {
			emitters = append(emitters, r)
		}
	}
	decals := s.decalScenarios()
	for mode := range s.modes {
		plain, size := scenario{mode: mode, projector: none, post: none}, batch
		if mode == 0 {
			size = 1
		}
		add(plain, size, parts...)
		add(plain, 1, slices.DeleteFunc(slices.Clone(emitters), func(r role) bool { return r.hasPart })...)
		if plain.blended = true; s.traits.Blends { // billboards then lie among the transparent surfaces
			add(plain, 1, emitters...)
		}
		for _, in := range decals {
			// Fog changes only the passes that shade, which are the same with and without decals.
			clear := s.modes[mode]
			if clear.Foggy = false; s.modes[mode].Foggy && slices.Contains(s.modes, clear) {
				break
			}
			if in.mode = mode; in.projector == none {
				add(in, 1, role{})
			} else {
				add(in, batch, parts...)
			}
		}
	}
	return takes
}

// decalScenarios has each projector alone, with each post effect that hears it, and all together.
func (s *stage) decalScenarios() (list []scenario) {
	add := func(projector, post int) {
		list = append(list, scenario{projector: projector, post: post})
		// What is painted or post-processed is drawn in another way unless the projector reaches everything.
		if slices.ContainsFunc(pick(s.projectors, projector), func(p decalfx.Projector) bool {
			return p.Reaches != ^decalfx.Layers(0) && (p.Paint.Color || post != none)
		}) {
			list = append(list, scenario{projector: projector, post: post, outsider: true})
		}
	}
	for i, p := range s.projectors {
		add(i, none)
		for k, post := range s.posts {
			if !post.Everywhere && p.Layers&(1<<post.Layer) != 0 {
				add(i, k)
			}
		}
	}
	for k, post := range s.posts {
		if post.Everywhere {
			add(none, k)
		}
	}
	if len(s.projectors) > 1 {
		add(all, all)
	}
	return list
}
