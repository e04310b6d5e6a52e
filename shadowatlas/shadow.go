package shadowatlas

// shadow is the cached pictures of a lamp, or of a sun for one view.
type shadow struct {
	faces  []face
	layout layout
	// base holds the still casters, in the static half. live holds all, in the dynamic half.
	base, live slot
	// By face: which have a mover in them, which changed their projection in this plan, and which of a
	// sun's will likely do so again in the next.
	movers, turned, fleeting faceSet
	waiting                  int // plans for which the budget has put it off
	next                     int // the face to draw first
}

type faceSet uint8

func (s faceSet) has(face int) bool { return s>>face&1 != 0 }

// slot is a request for a tile, the tile, and what in it is out of date.
type slot struct {
	want        float32 // the side, in texels
	least, most int
	faces       int
	sun         bool
	importance  float32

	size     int // as granted
	strength float32
	tile     Tile

	stale  [6]patch
	blank  faceSet // holds nothing of this light yet
	missed bool    // this plan took its picture away
}

func (s *slot) held() bool { return s.tile.Size != 0 }

func (s *slot) spoil(face int) { s.stale[face] = wholeFace }

// ready reports whether all of the first faces have been drawn.
func (s *slot) ready(faces int) bool { return s.held() && s.blank&(1<<faces-1) == 0 }

func (s *shadow) turn(face int) {
	s.turned |= 1 << face
	s.base.spoil(face)
	s.live.spoil(face)
}

// casters is a plan's news of the casters.
type casters struct {
	movers, moversChanged, stillsChanged boxSet
}

func (c *casters) changed() bool { return len(c.moversChanged.boxes)+len(c.stillsChanged.boxes) > 0 }

// follow marks what the changes spoil, and finds the faces that have movers.
func (s *shadow) follow(c *casters) {
	if len(s.faces) == 0 {
		return
	}
	origin, reach := s.faces[0].origin, s.faces[0].reach
	touched := s.turned != 0
	stills, movers := c.stillsChanged.near(origin, reach), c.moversChanged.near(origin, reach)
	for i := 0; i < len(s.faces) && len(stills)+len(movers) > 0; i++ {
		if p := s.faces[i].coveredByAll(&c.stillsChanged, stills); !p.empty() {
			s.base.stale[i].add(p)
			s.live.stale[i].add(p)
			touched = true
		}
		if p := s.faces[i].coveredByAll(&c.moversChanged, movers); !p.empty() {
			s.live.stale[i].add(p)
			touched = true
		}
	}
	if !touched {
		return
	}
	s.movers = 0
	for i := range s.faces {
		if s.faces[i].seesAny(&c.movers) {
			s.movers |= 1 << i
		}
	}
}
