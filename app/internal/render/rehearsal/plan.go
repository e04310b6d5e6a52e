package rehearsal

import (
	"slices"

	"github.com/sconce3d/sconce/decalfx"
)

// scenario is the frame's switches, projectors and post effects with which permutations are drawn. Its numbers are
// indices into the lists of the conditions.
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

// job is a permutation drawn in a scenario. The zero permutation stands for the empty scene.
type job struct {
	scenario
	permutation permutation
}

// batch is some permutations that are drawn together, for a few frames.
type batch struct {
	scenario
	permutations []permutation
}

// batchSize is how many parts are drawn together once each needs only a few more pipelines. Each is first drawn alone,
// so that the frames of a loading screen keep coming.
const batchSize = 8

// plan lists the batches that are still to be drawn.
func (s *conditions) plan(permutations []permutation, done map[job]bool) (batches []batch) {
	add := func(in scenario, size int, permutations ...permutation) {
		left := slices.DeleteFunc(slices.Clone(permutations), func(p permutation) bool { return done[job{in, p}] })
		for some := range slices.Chunk(left, size) {
			batches = append(batches, batch{in, some})
		}
	}
	parts, emitters := []permutation{{}}, []permutation(nil)
	for _, p := range permutations {
		if p.hasPart {
			parts = append(parts, p)
		}
		if p.emitter.present {
			emitters = append(emitters, p)
		}
	}
	decals := s.decalScenarios()
	for mode := range s.modes {
		plain, size := scenario{mode: mode, projector: none, post: none}, batchSize
		if mode == 0 {
			size = 1
		}
		add(plain, size, parts...)
		add(plain, 1, slices.DeleteFunc(slices.Clone(emitters), func(p permutation) bool { return p.hasPart })...)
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
				add(in, 1, permutation{})
			} else {
				add(in, batchSize, parts...)
			}
		}
	}
	return batches
}

// decalScenarios has each projector alone, with each post effect that hears it, and all together.
func (s *conditions) decalScenarios() (list []scenario) {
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
