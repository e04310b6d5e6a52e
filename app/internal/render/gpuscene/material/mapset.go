package material

import (
	"fmt"
	"math/bits"
	"strings"
	"unique"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// A bind group has room for all kinds of map, and most variants use few. The spare bindings can hold the maps of other
// materials, so that one dispatch draws several.

// MapSet is the textures and the samplers of a material's bind group.
type MapSet unique.Handle[baseEntries]

type baseEntries [2 * baseMaps]wgpu.BindGroupEntry

// MapSet returns that of a material.
func (s *Store) MapSet(id ID) MapSet { return s.bound.Items[id].maps }

// MapSets returns how many the variant's bind group can hold. Some variants read a map in other ways than by map_sample.
func (v Variant) MapSets() int {
	maps := bits.OnesCount32(uint32(v) % (1 << variantMaps))
	if maps == 0 || v&(tinted|masked|blended|glass|hooked) != 0 {
		return 1
	}
	return baseMaps / maps
}

// eachSpare says which slot holds each map of each set after the first.
func (v Variant) eachSpare(sets int, visit func(set, index, slot int)) {
	has := func(index int) bool { return index < variantMaps && v&(1<<index) != 0 }
	slot := 0
	for set := 1; set < sets; set++ {
		for index := range variantMaps {
			if !has(index) {
				continue
			}
			for has(slot) {
				slot++
			}
			visit(set, index, slot)
			slot++
		}
	}
}

// AppendEntries appends those of a bind group with a material's uniform and several sets of maps.
func (s *Store) AppendEntries(entries []wgpu.BindGroupEntry, v Variant, id ID, sets []MapSet) []wgpu.BindGroupEntry {
	maps := unique.Handle[baseEntries](sets[0]).Value()
	v.eachSpare(len(sets), func(set, index, slot int) {
		from := unique.Handle[baseEntries](sets[set]).Value()
		maps[2*slot].TextureView, maps[2*slot+1].Sampler = from[2*index].TextureView, from[2*index+1].Sampler
	})
	return append(append(entries, gpu.Bind(s.bound.Items[id].uniform)), maps[:]...)
}

// spareShader gives spare_sample, which reads a map of material_map_set.
func (v Variant) spareShader() wgsl.Source {
	var cases [variantMaps]strings.Builder
	v.eachSpare(v.MapSets(), func(set, index, slot int) {
		fmt.Fprintf(&cases[index], "case %du: { return biased_sample(%[2]s_map, %[2]s_sampler, uv, steps); }\n", set, mapSlots[slot].name)
	})
	var text strings.Builder
	for index := range cases {
		if cases[index].Len() > 0 {
			fmt.Fprintf(&text, "if map == %du { switch material_map_set {\n%sdefault: {}\n} }\n", index, &cases[index])
		}
	}
	return wgsl.File("spare maps", fmt.Sprintf("fn spare_sample(map: u32, uv: vec2f, steps: mat2x2f) -> vec4f {\n%sreturn vec4f();\n}", &text))
}
