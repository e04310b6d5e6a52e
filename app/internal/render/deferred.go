package render

import (
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// deferredPass lights the G-buffer in compute.
type deferredPass struct{ lightingPipelines }

func newDeferredPass(reader gbufferReader) *deferredPass {
	return &deferredPass{reader.lighting("deferred", func() wgsl.Source { return wgsl.Embedded(shaders, "deferred.wgsl") })}
}

// record also runs under a debug view that has contact occlusion, whose blockers must be lit as they really are.
func (p *deferredPass) record(rec *recording, v *view) error {
	if v.Debug != DebugNone && !v.targets.contacting {
		return nil
	}
	pipeline, err := p.current()
	if err != nil {
		return err
	}
	pass := beginOverGBuffer(rec, v, "deferred", v.targets.lit())
	defer gpu.End(pass)
	dispatchOver(pass, pipeline, v.Rect.Size())
	return nil
}
