package engine

import (
	"cmp"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/quality"
)

// usualRefreshRate stands for that of a display which does not say.
const usualRefreshRate = 60

// newGovernor starts where an adapter of some kind is likely to end.
func newGovernor(kind wgpu.AdapterType) *quality.Governor {
	first := map[wgpu.AdapterType]command.Quality{
		wgpu.AdapterTypeCPU: command.QualityLowest, wgpu.AdapterTypeIntegratedGPU: command.QualityMedium,
		wgpu.AdapterTypeUnknown: command.QualityMedium, // a browser does not say, and is seldom on a large one
	}
	return new(quality.NewGovernor(cmp.Or(first[kind], command.QualityHighest)))
}

func (p *presenter) governs(s *Settings) bool { return p.governor != nil && s.Quality == QualityAuto }

// applyQuality comes after the frame is filled. Views that render to a target keep their own scale.
func (p *presenter) applyQuality(s *Settings) error {
	f := &p.interpolator.Frame
	if f.Quality = command.Quality(cmp.Or(s.Quality, QualityHighest)); p.governs(s) {
		f.Quality = p.governor.Level()
	}
	for i, most := 0, quality.Of(f.Quality).Scale; i < len(f.Views) && most < 1; i++ {
		if v := &f.Views[i]; v.Target == nil {
			v.Scale = min(cmp.Or(v.Scale, 1), most)
		}
	}
	timing := render.TimeNothing
	if p.timesPasses = s.TimePasses; s.TimePasses {
		timing = render.TimePasses
	} else if p.governs(s) {
		timing = render.TimeFrames
	}
	return p.renderer.Time(timing)
}

// govern tells the governor of the frame that has just been rendered.
func (p *presenter) govern(s *Settings, refreshRate float64) {
	compiled := p.compiled != p.pipelines.Compiled()
	// A loading screen with no view says nothing of what the scene will cost.
	if p.compiled = p.pipelines.Compiled(); !p.governs(s) || len(p.interpolator.Views) == 0 {
		return
	}
	if !(refreshRate >= 1) {
		refreshRate = usualRefreshRate
	}
	if s.MaxFrameRate > 0 {
		refreshRate = min(refreshRate, max(s.MaxFrameRate, leastFrameRate))
	}
	p.governor.Observe(quality.Frame{
		Period: time.Duration(float64(time.Second) / refreshRate), Interval: p.interpolator.Elapsed, GPU: p.renderer.GPUTime(),
		Loading: compiled || p.uploads.loading(),
	})
}
