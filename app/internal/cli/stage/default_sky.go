package stage

import "github.com/sconce3d/sconce/app/internal/format/script"

// DefaultSky returns the sky that the commands give a scene which has none.
func DefaultSky(content *script.Scene) *script.Sky { return newScene("", content).defaultSky() }
