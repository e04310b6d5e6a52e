package stage

import (
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Variants lists the names that [Options.Variant] takes. The list must not be changed.
func (s *Scene) Variants() []string { return s.variants }

func variantsOf(things []*script.Thing) (names []string) {
	listed := map[string]bool{}
	for _, thing := range things {
		for i := 0; thing.Model != nil && i < len(thing.Model.Variants); i++ {
			if name := thing.Model.Variants[i].Name; !listed[name] {
				names, listed[name] = append(names, name), true
			}
		}
	}
	return names
}

func (s *Scene) checkVariant(name string) error {
	switch {
	case name == "" || slices.Contains(s.variants, name):
		return nil
	case s.variants == nil:
		return fmt.Errorf("no variant is named %q; the scene has none", name)
	}
	return fmt.Errorf("no variant is named %q; the scene has %q", name, s.variants)
}

// variant returns name if the thing's model has that variant, and otherwise the thing's own.
func variant(thing *script.Thing, name string) string {
	if name != "" && slices.ContainsFunc(thing.Model.Variants, func(v asset.Variant) bool { return v.Name == name }) {
		return name
	}
	return thing.Variant
}
