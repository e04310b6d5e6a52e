package main

import (
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
)

// lamps tells each pixel which lamps are near it.
type lamps struct {
	clusterer *clustergpu.Clusterer
	view      *clustergpu.View
}

func (r *renderer) initLamps() (err error) {
	l, s := &r.lamps, r.scene
	if l.clusterer, err = clustergpu.New(r.device, cluster.Config{}); err != nil {
		return err
	}
	if l.view, err = l.clusterer.NewView(); err != nil {
		return err
	}
	elements := make([]cluster.Element, len(s.lamps))
	for i, lamp := range s.lamps {
		elements[i] = cluster.Point(lamp.position, lamp.reach)
	}
	return l.clusterer.Set(0, elements)
}
