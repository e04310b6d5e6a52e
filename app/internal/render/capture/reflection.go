package capture

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
)

const (
	cubeFaces = 6
	// reflectionSamples is the pixels drawn along each side of a texel. With one, a polished floor shows stairs.
	reflectionSamples = 2
)

// reflectionStrip holds the faces of the one reflection probe that is being drawn.
type reflectionStrip struct {
	shgpu.Capture
	probe sh.ReflectionProbe
	drawn int
}

// Reflection draws some more of a reflection probe's faces. After the sixth it filters the probe, and is done.
//
// Back faces are culled, as they are for a camera, so a probe that stands inside a thing sees out of it.
func (p *Pass) Reflection(c *frame.Context, shadows gpuscene.Shadows, index, faces int) (done bool) {
	probes := p.scene.Reflections
	s, side := &p.strip, reflectionSamples*probes.CubeSize()
	if s.Color.Texture == nil {
		s.Color = p.scope.Target("reflection colour", cubeFaces*side, side, shgpu.CaptureColorFormat, frame.Computed)
		s.Depth = p.scope.Target("reflection depth", cubeFaces*side, side, shgpu.CaptureDepthFormat, frame.Drawn)
	}
	frame.Check(p.scope.Err())
	load := wgpu.LoadOpLoad
	if probe := probes.Probes()[index]; probe != s.probe || s.drawn == cubeFaces || faces >= cubeFaces {
		s.probe, s.drawn, load = probe, 0, wgpu.LoadOpClear
	}
	first, end := s.drawn, min(s.drawn+faces, cubeFaces)
	s.Faces = s.Faces[:0]
	for face := first; face < end; face++ {
		eye := s.probe.Camera(face, camera.Reversed)
		s.Faces = append(s.Faces, shgpu.Face{
			Viewport: image.Rect(face*side, 0, (face+1)*side, side),
			Origin:   s.probe.Position, ClipFromRelative: eye.ClipFromRelative(),
		})
	}
	s.drawn = cubeFaces // so that after an abandoned frame the next call starts again
	p.record(c, shadows, s.Capture, load, false)
	if s.drawn = end; end < cubeFaces {
		return false
	}
	frame.Check(probes.Filter(c.Encoder(), c.Timer, index, s.Color))
	return true
}
