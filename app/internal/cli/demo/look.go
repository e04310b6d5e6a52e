package demo

import "github.com/sconce3d/sconce/app/engine"

// lowKey is the view of a scene whose surroundings are meant to be dark.
func lowKey() engine.View {
	return engine.View{Look: engine.Look{LocalExposure: new(float32), Contrast: 1.15}}
}
