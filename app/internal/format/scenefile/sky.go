package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

var sunProperties = []property{{"sun", direction, func(s script.State, toward mgl32.Vec3) script.State {
	s.Transform = asset.At(toward.Elem()).LookingAt(mgl32.Vec3{})
	return s
}}}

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
	intensity := t.get("intensity").number(between(0, 1e12), 1)
	const one = "a sky has one of color, file and sun"
	sky := &script.Sky{}
	switch {
	case color.present():
		file.refuse(one)
		sun.refuse(one)
		sky.Sky = asset.UniformSky(color.color(between(0, 1e12), white))
	case file.present():
		sun.refuse(one)
		sky.Sky = r.files.sky(file)
	case sun.present():
		sky = script.Day(direction(sun))
		seconds := r.scene.Seconds // the sun takes no thing anywhere
		_, sky.Move = r.motion(t, script.State{}, sunProperties)
		r.scene.Seconds = seconds
	default:
		v.lack(one)
	}
	if sky.Sky != nil {
		sky.Brighten(intensity)
		r.scene.Sky = sky
	}
}
