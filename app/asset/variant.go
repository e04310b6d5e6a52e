package asset

import (
	"cmp"
	"fmt"
	"slices"
)

// Variant is another set of materials for a model, such as a second colour of a sofa.
type Variant struct {
	// Name is unique in the model, and is not empty.
	Name string
	// Materials take the place of these parts' own. Other parts keep theirs.
	Materials map[Part]*Material
}

// WithVariant returns the model with the materials of one of its variants, and no variants of its own.
// The two share all else. The empty name gives the model itself.
func (m *Model) WithVariant(name string) (*Model, error) {
	if name == "" {
		return m, nil
	}
	index := slices.IndexFunc(m.Variants, func(v Variant) bool { return v.Name == name })
	if index < 0 {
		names := listNames(len(m.Variants), func(i int) string { return m.Variants[i].Name })
		return nil, fmt.Errorf("no variant is named %.100q: the model has %s", name, cmp.Or(names, "none"))
	}
	dressed := func(parts []Part) []Part {
		parts = slices.Clone(parts)
		for i, part := range parts {
			parts[i].Material = cmp.Or(m.Variants[index].Materials[part], part.Material)
		}
		return parts
	}
	to := &Model{Nodes: slices.Clone(m.Nodes), Clips: m.Clips, Rest: m.Rest}
	for i := range to.Nodes {
		node := &to.Nodes[i]
		node.Parts, node.Levels = dressed(node.Parts), slices.Clone(node.Levels)
		for k := range node.Levels {
			node.Levels[k].Parts = dressed(node.Levels[k].Parts)
		}
	}
	return to, nil
}

func (m *Model) validateVariants() error {
	taken := map[string]bool{"": true}
	for i, variant := range m.Variants {
		if taken[variant.Name] {
			return fmt.Errorf("variant %d (%q): it needs a name of its own", i, variant.Name)
		}
		taken[variant.Name] = true
	}
	return nil
}
