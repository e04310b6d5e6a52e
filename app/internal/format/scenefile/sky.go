package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/sh"
)

var (
	skyIntensity       = property{script.Intensity, func(v value) mgl32.Vec3 { return white.Mul(v.number(between(0, 1e12), 1)) }}
	panoramaProperties = []property{skyIntensity, {script.Rotation, value.vector}}
	sunProperties      = []property{
		skyIntensity, {script.Sun, direction}, {script.SunRotation, value.vector},
		{script.Haze, func(v value) mgl32.Vec3 { return white.Mul(v.number(between(0, sh.MaxHaze), 1)) }},
	}
)

func direction(v value) mgl32.Vec3 {
	toward := v.vector()
	if toward.Len() == 0 && v.Present() {
		v.fail("a direction cannot be zero")
	}
	return toward
}

func (r *reader) readSky(v value) {
	if !v.Present() {
		return
	}
	t := v.table()
	defer t.end()
	color, file, sun := t.get("color").rival(), t.get("file").rival().file(".hdr"), t.get("sun").rival()
	color.unset(0.2, 0.25, 0.35).describeNumbers(schema.Color, between(0, 1e12), white[:]...)
	sun.unset(-0.45, 0.7, 0.55).describeNumbers(schema.Numbers, anyNumber, white[:]...)
	const one = "a sky has one of color, file and sun"
	sky, rest, properties := &script.Sky{}, script.PlainSky(), panoramaProperties
	switch {
	case color.Present():
		file.forbid(one)
		sun.forbid(one)
		sky.Sky = asset.UniformSky(color.color(between(0, 1e12), white))
	case file.Present():
		sun.forbid(one)
		sky.Sky = r.files.sky(file)
	case sun.Present():
		sky = script.Day(direction(sun), 1)
		rest, properties = *sky.Rest, sunProperties
	default:
		v.lack(one)
	}
	if !sun.Present() {
		t.get("haze").refuse("only a sky with a sun has haze")
	}
	seconds := r.scene.Seconds // the sky takes no thing anywhere
	rest, sky.Move = r.motion(t, rest, properties, nil)
	if sky.Rest, r.scene.Seconds = &rest, seconds; sky.Sky != nil {
		r.scene.Sky = sky
	}
}
