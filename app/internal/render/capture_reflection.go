package render

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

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

// reflection draws some more of a probe's faces. After the sixth it filters the probe, and is done.
//
// Back faces are culled, as they are for a camera, so a probe that stands inside a thing sees out of it.
func (p *capturePass) reflection(rec *recording, probes *shgpu.Reflections, index, faces int) (done bool, err error) {
	s, side := &p.strip, reflectionSamples*probes.CubeSize()
	if s.Color.Texture == nil {
		s.Color = p.scope.Target("reflection colour", cubeFaces*side, side, shgpu.CaptureColorFormat, wgpu.TextureUsageStorageBinding|wgpu.TextureUsageTextureBinding)
		s.Depth = p.scope.Target("reflection depth", cubeFaces*side, side, shgpu.CaptureDepthFormat, drawnUsage)
	}
	if err := p.scope.Err(); err != nil {
		return false, err
	}
	load := wgpu.LoadOpLoad
	if probe := probes.Probes()[index]; probe != s.probe || s.drawn == cubeFaces || faces >= cubeFaces {
		s.probe, s.drawn, load = probe, 0, wgpu.LoadOpClear
	}
	for s.Faces = s.Faces[:0]; len(s.Faces) < faces && s.drawn < cubeFaces; s.drawn++ {
		eye := s.probe.Camera(s.drawn, camera.Reversed)
		s.Faces = append(s.Faces, shgpu.Face{
			Viewport: image.Rect(s.drawn*side, 0, (s.drawn+1)*side, side),
			Origin:   s.probe.Position, ClipFromRelative: eye.ClipFromView.Mul4(eye.ViewFromWorld.Mat3().Mat4()),
		})
	}
	if err := p.record(rec, s.Capture, load, false); err != nil {
		s.drawn = cubeFaces // so that the next call starts again
		return false, err
	}
	if s.drawn < cubeFaces {
		return false, nil
	}
	return true, probes.Filter(rec.encoder, rec.timer, index, s.Color)
}
