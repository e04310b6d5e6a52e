package main

import (
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/demo"
)

// newClusters returns what tells each pixel which lamps are near it.
func newClusters(scope *gpu.Scope, lamps []lamp) *clustergpu.View {
	clusterer := demo.Must(clustergpu.New(scope.Device(), cluster.Config{}))
	scope.Adopt(clusterer)
	for i, lamp := range lamps {
		demo.Check(clusterer.Set(i, []cluster.Element{cluster.Point(lamp.position, lamp.reach)}))
	}
	return demo.Must(clusterer.NewView())
}
