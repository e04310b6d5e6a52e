package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

func (r *reader) readCamera(t *table) {
	fov, height, near, far := t.get("fov"), t.get("height"), t.get("near"), t.get("far")
	height.unset(10).describeNumbers(schema.Numbers, between(1e-9, 1e18), 10)
	var lens asset.Camera
	if height.Present() {
		fov.refuse("a camera has a fov, or a height to be orthographic, not both")
		lens = asset.Camera{HalfHeight: height.number(between(1e-9, 1e18), 1) / 2, Near: near.number(notNegative, 0), Far: far.number(positive, 1000)}
	} else {
		lens = asset.Camera{FovY: mgl32.DegToRad(fov.number(between(0.01, 179), 45)), Near: near.number(positive, 0.05), Far: far.unset(1000).number(positive, 0)}
	}
	if lens.Far != 0 && lens.Far <= lens.Near {
		far.wrong("beyond near")
		near.wrong("less than far")
	}
	thing := &script.Thing{Camera: &lens}
	r.place(t, thing)
	lens.Name = thing.Name
}
