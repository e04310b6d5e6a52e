package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/sh"
)

var (
	skyIntensity = property{
		"intensity", func(v value) mgl32.Vec3 { return white.Mul(v.number(between(0, 1e12), 1)) },
		func(s script.State, v mgl32.Vec3) script.State { s.Light.Intensity = v[0]; return s },
	}
	panoramaProperties = []property{
		skyIntensity,
		{"rotation", value.vector, func(s script.State, v mgl32.Vec3) script.State { s.Transform.Rotation = script.Euler(v); return s }},
	}
	sunProperties = []property{
		skyIntensity,
		{"sun", direction, func(s script.State, v mgl32.Vec3) script.State { s.Transform = script.SunToward(v); return s }},
		// It follows the sun, which such a sky always has, and which sets the transform anew.
		{"rotation", value.vector, func(s script.State, v mgl32.Vec3) script.State {
			s.Transform.Rotation = script.Euler(v).Mul(s.Transform.Rotation)
			return s
		}},
		{
			"haze", func(v value) mgl32.Vec3 { return white.Mul(v.number(between(0, sh.MaxHaze), 1)) },
			func(s script.State, v mgl32.Vec3) script.State { s.Haze = min(v[0], sh.MaxHaze); return s },
		},
	}
)

func direction(v value) mgl32.Vec3 {
	toward := v.vector()
	if toward.Len() == 0 {
		v.fail("a direction cannot be zero")
	}
	return toward
}

func (r *reader) readSky(v value) {
	if !v.present() {
		return
	}
	t := v.table()
	defer t.end()
	color, file, sun := t.get("color"), t.get("file"), t.get("sun")
	const one = "a sky has one of color, file and sun"
	sky, rest, properties := &script.Sky{}, script.PlainSky(), panoramaProperties
	switch {
	case color.present():
		file.refuse(one)
		sun.refuse(one)
		sky.Sky = asset.UniformSky(color.color(between(0, 1e12), white))
	case file.present():
		sun.refuse(one)
		sky.Sky = r.files.sky(file)
	case sun.present():
		sky = script.Day(direction(sun), 1)
		rest, properties = *sky.Rest, sunProperties
	default:
		v.lack(one)
	}
	if !sun.present() {
		t.get("haze").refuse("only a sky with a sun has haze")
	}
	seconds := r.scene.Seconds // the sky takes no thing anywhere
	rest, sky.Move = r.motion(t, rest, properties)
	if sky.Rest, r.scene.Seconds = &rest, seconds; sky.Sky != nil {
		r.scene.Sky = sky
	}
}
