package scenefile

import (
	"bytes"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
)

var toneMaps = map[string]engine.ToneMap{"natural": engine.ToneMapNatural, "neutral": engine.ToneMapNeutral, "none": engine.ToneMapNone}

var antiAliasing = map[string]engine.AA{"taa": engine.AATemporal, "fxaa": engine.AAFast, "off": engine.AAOff}

// readLook reads what the views on the screen begin with.
func (r *reader) readLook(v value) {
	if v.present() {
		t := v.table()
		r.look(t, &r.scene.ScreenView)
		t.end()
	}
}

// look changes a view by the keys that [look] and [[view]] share.
func (r *reader) look(t *table, view *engine.View) {
	plain := func(key string, within limits.Range, x *float32) {
		*x = t.get(key).number(between(within.Low, within.High), *x)
	}
	optional := func(key string, within limits.Range, x **float32) {
		if v := t.get(key); v.present() {
			*x = new(v.number(between(within.Low, within.High), 0))
		}
	}
	view.AA = choice(t.get("aa"), antiAliasing, view.AA)
	plain("scale", limits.Range{Low: limits.LeastScale, High: 1}, &view.Scale)
	l := &view.Look
	optional("exposure", limits.Exposure, &view.Exposure)
	optional("min_exposure", limits.Exposure, &l.MinExposure)
	optional("max_exposure", limits.Exposure, &l.MaxExposure)
	if l.MinExposure != nil && l.MaxExposure != nil && *l.MinExposure > *l.MaxExposure {
		t.fail("min_exposure is %v, which is above the max_exposure of %v", *l.MinExposure, *l.MaxExposure)
	}
	plain("exposure_compensation", limits.Exposure, &l.ExposureCompensation)
	plain("exposure_speed", limits.ExposureSpeed, &l.ExposureSpeed)
	optional("local_exposure", limits.LocalExposure, &l.LocalExposure)
	optional("bloom", limits.Bloom, &l.Bloom)
	plain("temperature", limits.Temperature, &l.Temperature)
	plain("tint", limits.Tint, &l.Tint)
	l.ToneMap = choice(t.get("tone_map"), toneMaps, l.ToneMap)
	optional("saturation", limits.Saturation, &l.Saturation)
	plain("contrast", limits.Contrast, &l.Contrast)
	if file := t.get("lut"); file.present() {
		l.LUT = r.files.lut(file)
	}
}

func (f *files) lut(v value) *asset.LUT {
	return load(f, v, f.luts, func(name string) (*asset.LUT, error) {
		text, err := f.read(name, limits.LUTFileBytes)
		if err != nil {
			return nil, err
		}
		return engine.ReadLUT(bytes.NewReader(text))
	})
}
