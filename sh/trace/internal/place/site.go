package place

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// site is a part of the scene that gets a grid of its own.
type site struct {
	frame
	extent
	spots []spot
}

// findSites leaves out the open ground, and returns at most some sites for the rest.
func findSites(spots []spot, scene extent, most int) (sites []site) {
	built := those(spots, func(s spot) bool {
		if s.level() {
			return s.shelter >= indoors
		}
		return s.shelter >= shaded || s.size < scene.longest()/4 // a longer one is the ground's rim
	})
	if len(built) == 0 || most == 0 {
		return nil
	}
	for _, group := range separate(built, most) {
		sites = append(sites, newSite(group, spots))
	}
	if core, ok := sites[0].core(spots); ok && len(sites) == 1 && most > 1 {
		sites = append(sites, core)
	}
	return sites
}

func newSite(own, all []spot) site {
	f := orient(own)
	s := site{f, f.extentOf(own), own}
	// A roof is as open as the ground, but has the site under it.
	column := s.grown(mgl32.Vec3{0, s.size().Y(), 0})
	for _, other := range all {
		if at := around(f.local(other.position)); column.holds(at) {
			s.extent = s.with(at)
		}
	}
	return s
}

// core finds the detail within a far larger shell, such as a dome with a sky painted on it.
func (s site) core(all []spot) (site, bool) {
	detail := those(s.spots, func(p spot) bool { return p.size < s.longest()/32 && (p.shelter < 1 || p.reach < s.longest()/32) })
	if len(detail) < len(s.spots)/8+1 {
		return site{}, false
	}
	core := newSite(detail, all)
	return core, core.longest() < s.longest()/8
}

// heart returns the part of an interior that holds nearly all its detail, and whether it is much the
// smaller: a hall may stand in a shell of bare walls and hollows.
func (s site) heart() (heart extent, small bool) {
	spots := notable(s.spots)
	places := make([]float32, len(spots))
	for axis := range 3 {
		for i, p := range spots {
			places[i] = s.local(p.position)[axis]
		}
		heart.low[axis], heart.high[axis] = quantile(places, heartTrim), quantile(places, 1-heartTrim)
	}
	return heart, s.need() == 1 && heart.shortest() > s.shortest()/8 && heart.bulk() <= smallHeart*s.bulk()
}

// need returns the share of all probes that the site would use if it were alone.
func (s site) need() float64 {
	if shareOf(s.spots, func(p spot) bool { return p.shelter >= indoors && p.reach > s.shortest()/8 && p.reach < s.longest() }) >= interiorShare {
		return 1
	}
	return outdoorNeed
}

// separate cuts the spots into at most some groups, at the widest gaps first.
func separate(spots []spot, most int) (groups [][]spot) {
	cuts := []cut{widestGap(spots)}
	for len(cuts) < most {
		slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Compare(b.gap, a.gap) })
		c := cuts[0]
		if c.gap == 0 {
			break
		}
		cuts = append(cuts[1:], widestGap(c.spots[:c.at]), widestGap(c.spots[c.at:]))
	}
	for _, c := range cuts {
		groups = append(groups, c.spots)
	}
	return groups
}

// cut is a gap between the spots before an index and the rest. It is 0 if they belong together.
type cut struct {
	spots []spot
	at    int
	gap   float32
}

func widestGap(spots []spot) cut {
	// A spot reaches as far as what shelters it, so a room is never cut between its floor and its ceiling.
	claim := func(s *spot) extent { return worldFrame.span(s).grown(everyWay(s.reach)) }
	claims, order := make([]extent, len(spots)), make([]int, len(spots))
	for i := range spots {
		claims[i], order[i] = claim(&spots[i]), i
	}
	best, narrowest := cut{spots: spots}, worldFrame.extentOf(spots).longest()*apart
	for axis := range 3 {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(claims[a].low[axis], claims[b].low[axis]) })
		end, found := claims[order[0]].high[axis], false
		for at, i := range order {
			if gap := claims[i].low[axis] - end; gap > max(best.gap, narrowest) {
				best.at, best.gap, found = at, gap, true
			}
			end = max(end, claims[i].high[axis])
		}
		if found {
			best.spots = make([]spot, len(spots))
			for at, i := range order {
				best.spots[at] = spots[i]
			}
		}
	}
	return best
}
