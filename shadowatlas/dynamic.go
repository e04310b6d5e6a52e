package shadowatlas

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
)

// eye is what sizing a tile needs of a view.
type eye struct {
	frustum      camera.Frustum
	position     mgl32.Vec3
	zoom, height float32
	perspective  bool
}

func distance(a, b mgl32.Vec3) float32 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return float32(math.Sqrt(float64(x*x + y*y + z*z)))
}

// fitDynamic shares the dynamic half among the suns, and the lamps in view that the static half does not serve.
func (p *Planner) fitDynamic(views []View) {
	h := &p.halves[Dynamic]
	h.requests, p.eyes = h.requests[:0], p.eyes[:0]
	empty := p.scene == aabb.Box{}
	for i := range views {
		c, height, sees := &views[i].Camera, float32(max(views[i].Height, 1)), !empty && views[i].valid()
		if sees {
			p.eyes = append(p.eyes, eye{c.Frustum(), c.Position(), mgl32.Abs(c.ClipFromView[5]), height, !c.Orthographic()})
		}
		for k, direction := range p.suns {
			s := &p.views[i].suns[k]
			if !sees || direction == (mgl32.Vec3{}) {
				p.release(&s.shadow)
				continue
			}
			// Small views get more texels a pixel: theirs are cheap.
			s.live.want, s.live.least, s.live.most = 128*float32(math.Sqrt(float64(height))), leastCube, 2*p.config.MaxTile
			s.live.sun, s.live.importance, s.live.faces = true, math.MaxFloat32/2, cmp.Or(len(s.faces), usualCascades)
			h.requests = append(h.requests, &s.live)
		}
	}
	for _, l := range p.lamps {
		if (!l.base.held() || l.movers != 0) && p.request(l) {
			h.requests = append(h.requests, &l.live)
		} else {
			h.release(&l.live)
		}
	}
	h.fit(h.capacity, &p.ration)
	stats := &p.plan.Stats
	stats.Postponed += p.ration.deferred
	for _, s := range h.requests {
		switch {
		case !s.held():
			stats.Dropped++
		case s.strength < 1:
			stats.Faded++
		case min(s.want, float32(min(s.most, h.largest))) > float32(s.size)*keptAbove:
			stats.Shrunk++
		}
	}
	clear(h.requests)
}

// request sizes a lamp's dynamic tile by its width on screen, and reports whether any view sees it.
func (p *Planner) request(l *lamp) (seen bool) {
	centre, radius := l.sphere(&p.scene)
	if radius > math.MaxFloat32 {
		return false
	}
	var pixels, importance float32
	for i := range p.eyes {
		e := &p.eyes[i]
		if !e.frustum.TouchesSphere(centre, radius) {
			continue
		}
		width := radius * e.zoom
		if e.perspective {
			width /= max(distance(centre, e.position), radius)
		}
		width = min(width, 2) * e.height
		away := distance(l.position, e.position) + radius/16
		seen, pixels, importance = true, max(pixels, width), max(importance, width*l.intensity/(away*away))
	}
	s := &l.live
	s.faces = len(l.faces)
	s.want, s.least, s.most, s.importance = pixels, l.least(), p.config.MaxTile, min(importance, math.MaxFloat32/4)
	if l.base.held() {
		s.want, s.most = float32(l.base.tile.Size), l.base.tile.Size // so that it can be restored from there
	} else if l.lens == 0 {
		s.want *= 2
	}
	return seen
}

// aimSuns fits each view's cascades. A sun with movers under it caches the rest, if the static half has room.
func (p *Planner) aimSuns(views []View, tight aabb.Box) {
	if tight == (aabb.Box{}) || !tight.Finite() {
		tight = p.scene
	}
	static := &p.halves[Static]
	for i, v := range p.views {
		for k := range v.suns {
			s := &v.suns[k]
			if s.base.tile.Size != s.live.tile.Size {
				static.release(&s.base)
			}
			if !s.live.held() {
				s.faces = s.faces[:0]
				continue
			}
			if s.fit(p.suns[k], &views[i], &p.scene, &tight, p.config.sunDistance(&p.scene)) {
				p.lampsChanged = true // so that it catches up if the sun stops
			}
			if s.follow(&p.casters); s.movers != 0 && !s.base.held() {
				static.take(&s.base, s.live.tile.Size)
			}
		}
	}
}
