package place

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/yield"
	"github.com/sconce3d/sconce/sh"
)

// reflections returns the rooms that hold most of the detail.
func (s Scene) reflections(spots []spot) (probes []sh.ReflectionProbe) {
	spots = those(spots, func(p spot) bool { return p.shelter >= indoors })
	rooms := s.rooms(spots)
	for spots = notable(spots); len(rooms) > 0 && len(probes) < maxRooms; {
		served := func(room sh.ReflectionProbe) float32 {
			reaches := within(room.Reach())
			return shareOf(spots, func(p spot) bool { return reaches(p.position) })
		}
		best := slices.MaxFunc(rooms, func(a, b sh.ReflectionProbe) int { return cmp.Compare(served(a), served(b)) })
		probes = append(probes, best)
		reaches := within(best.Reach())
		spots = those(spots, func(p spot) bool { return !reaches(p.position) })
		rooms = those(rooms, func(room sh.ReflectionProbe) bool { return !reaches(room.Centre) })
	}
	return probes
}

// rooms fits a probe at the roomiest enclosed point, then at the roomiest outside that, and so on.
func (s Scene) rooms(spots []spot) (rooms []sh.ReflectionProbe) {
	var lookouts []lookout
	for i := 0; i < len(spots); i += len(spots)/trialLookouts + 1 {
		yield.IfDue()
		if l := s.lookAround(spots[i].air, glanceRays); l.enclosed() {
			lookouts = append(lookouts, l)
		}
	}
	slices.SortStableFunc(lookouts, func(a, b lookout) int { return cmp.Compare(b.roominess, a.roominess) })
	for tried := 0; len(lookouts) > 0 && tried < trialRooms; tried++ {
		yield.IfDue()
		room, ok := s.room(lookouts[0].position)
		if lookouts = lookouts[1:]; ok {
			reaches := within(room.Reach())
			rooms, lookouts = append(rooms, room), those(lookouts, func(l lookout) bool { return !reaches(l.position) })
		}
	}
	return rooms
}

// room fits a probe to the room around a point, and moves it to the middle if there is space.
func (s Scene) room(from mgl32.Vec3) (sh.ReflectionProbe, bool) {
	l := s.lookAround(from, roomRays)
	f := l.walls()
	box, ok := l.fit(f)
	if !ok {
		return sh.ReflectionProbe{}, false
	}
	// A tall hall is seen from near its floor.
	middle := box.centre()
	middle[1] = box.low[1] + box.shortest()/2
	way := f.world(middle).Sub(from)
	if hit, met := s.Cast(from, way.Normalize()); !met || hit.Distance > way.Len() {
		moved := s.lookAround(f.world(middle), roomRays)
		if refitted, ok := moved.fit(f); ok && moved.roominess > 0.8*l.roominess {
			l, box = moved, refitted
		}
	}
	// Walls hide the edge of a closed room's box, and a wide fade would pass through them.
	slack := box.grown(everyWay(box.shortest() / 16))
	open := 1 - l.share(func(p spot) bool { return slack.holds(around(f.local(p.position))) })
	probe := sh.ReflectionProbe{Box: f.box(box), Position: l.position, Fade: box.shortest() * min(closedFade+open, openFade)}
	large := box.shortest() >= smallestRoom || box.shortest() >= max(smallestRoom, s.Max.Sub(s.Min).Len()/2)/2
	return probe, large && l.walled(f, box) && probe.Validate() == nil
}
