package scenefile

import (
	"bytes"
	"cmp"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
)

var toneMaps = map[string]engine.ToneMap{"natural": engine.ToneMapNatural, "neutral": engine.ToneMapNeutral, "none": engine.ToneMapNone}

var antiAliasing = map[string]engine.AA{"taa": engine.AATemporal, "fxaa": engine.AAFast, "off": engine.AAOff}

// readLook reads what the views on the screen begin with.
func (r *reader) readLook(v value) {
	if v.Present() {
		t := v.table()
		r.look(t, &r.scene.ScreenView)
		t.end()
	}
}

// look changes a view by the keys that [look] and [[view]] share.
func (r *reader) look(t *table, view *engine.View) {
	plain := func(key string, within limits.Range, usual float32, x *float32) {
		*x = t.get(key).usually(float64(cmp.Or(*x, usual))).number(between(within.Low, within.High), *x)
	}
	optional := func(v value, within limits.Range, x **float32) {
		if given := v.number(between(within.Low, within.High), 0); v.Present() {
			*x = &given
		}
	}
	view.AA = choice(t.get("aa"), antiAliasing, view.AA)
	plain("scale", limits.Range{Low: limits.LeastScale, High: 1}, 1, &view.Scale)
	l := &view.Look
	optional(t.get("exposure").unset(0), limits.Exposure, &view.Exposure)
	optional(t.get("min_exposure").unset(0), limits.Exposure, &l.MinExposure)
	optional(t.get("max_exposure").unset(0), limits.Exposure, &l.MaxExposure)
	if l.MinExposure != nil && l.MaxExposure != nil && *l.MinExposure > *l.MaxExposure {
		t.fail("min_exposure is %v, which is above the max_exposure of %v", *l.MinExposure, *l.MaxExposure)
	}
	plain("exposure_compensation", limits.Exposure, 0, &l.ExposureCompensation)
	plain("exposure_speed", limits.ExposureSpeed, 1, &l.ExposureSpeed)
	optional(t.get("local_exposure").usually(1), limits.LocalExposure, &l.LocalExposure)
	optional(t.get("bloom").usually(1), limits.Bloom, &l.Bloom)
	plain("temperature", limits.Temperature, 6500, &l.Temperature)
	plain("tint", limits.Tint, 0, &l.Tint)
	l.ToneMap = choice(t.get("tone_map"), toneMaps, l.ToneMap)
	optional(t.get("saturation").usually(1), limits.Saturation, &l.Saturation)
	plain("contrast", limits.Contrast, 1, &l.Contrast)
	if file := t.get("lut").file(".cube"); file.Present() {
		l.LUT = r.files.lut(file)
	}
}

func (f *files) lut(v value) *asset.LUT {
	return loadKept(f, v, "lut", f.luts, func(name string) (*asset.LUT, error) {
		text, err := f.read(name, limits.LUTFileBytes)
		if err != nil {
			return nil, err
		}
		return engine.ReadLUT(bytes.NewReader(text))
	})
}
