package world

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/instancing"
)

// AppendShown appends the targets that instances in a volume show, unless the list has them.
func (w *World) AppendShown(list []*asset.Target, volume instancing.View) []*asset.Target {
	for handle, p := range w.screens {
		if !w.sees(handle, p, volume) {
			continue
		}
		for _, target := range p.targets {
			if !slices.Contains(list, target) {
				list = append(list, target)
			}
		}
	}
	return list
}

func targetsOf(m *asset.Material) (targets []*asset.Target) {
	for _, source := range material.Maps(m) {
		if source.Target != nil {
			targets = append(targets, source.Target)
		}
	}
	return targets
}
