package scenefile

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/script"
)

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
		toward := sun.vector()
		if toward.Len() == 0 {
			sun.fail("a direction cannot be zero")
		}
		sky = script.Day(toward)
	default:
		value{doc: v.doc, path: v.path, place: v.place}.fail(one) // as a missing key
	}
	if sky.Sky != nil {
		sky.Brighten(intensity)
		r.scene.Sky = sky
	}
}
