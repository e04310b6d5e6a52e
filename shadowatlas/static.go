package shadowatlas

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// While there is room, a lamp gets the largest tile even if it contributes this many times less than the first.
const staticHeadroom = 256

// fitStatic shares the static half among the still lamps. Cameras have a say only in the few
// that are sharpened, so the rest are drawn once.
func (p *Planner) fitStatic() {
	h := &p.halves[Static]
	p.staticChanged, h.requests = false, h.requests[:0]
	for _, v := range p.views {
		for i := range v.suns {
			h.release(&v.suns[i].base)
		}
	}
	first := math.SmallestNonzeroFloat64
	for _, l := range p.lamps {
		if l.moving || p.scene == (aabb.Box{}) {
			h.release(&l.base)
			continue
		}
		first = max(first, l.contribution(&p.scene))
		h.requests = append(h.requests, &l.base)
	}
	for _, l := range p.lamps {
		share := l.contribution(&p.scene) / first
		l.sizedFor, l.base.importance, l.base.faces = l.intensity, float32(share), len(l.faces)
		l.base.want, l.base.least, l.base.most = float32(p.config.MaxTile)*float32(math.Sqrt(share*staticHeadroom)), l.least(), p.config.MaxTile
	}
	capacity := h.capacity
	if slices.ContainsFunc(p.suns, func(d mgl32.Vec3) bool { return d != mgl32.Vec3{} }) {
		capacity -= min(4*p.config.MaxTile*p.config.MaxTile, capacity/2) // for the still casters of a sun
	}
	shared := p.near.reserve(h, capacity, p.config.MaxTile)
	h.fit(min(shared+p.near.enlarge(p.lamps), capacity), &p.ration)
	p.staticChanged = p.ration.deferred > 0
	clear(h.requests)
}

func (l *lamp) least() int {
	if l.lens == 0 {
		return leastCube
	}
	return cell
}
