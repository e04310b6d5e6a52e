package cascade

// A cascade's shape. Rooms and worlds are wider than they are high, and so are its cells.
const (
	wide, high = 12, 10
	flatness   = 2.0 / 3
	// Probes is how many a cascade has.
	Probes = wide * high * wide
)

var counts = [3]int{wide, high, wide}

const (
	// levels is the most cascades of one eye. Each has twice the spacing of the last.
	levels = 4
	// fadeUpdates is how long a cascade takes to come and to go.
	fadeUpdates = 12
	// Bounces is how often a young probe casts its first subset of rays, before it goes on to the others.
	Bounces = 4
	// warmUpTurns is how often it is relit before it joins the sweeps: by then it has cast all 16 subsets.
	warmUpTurns = Bounces + 15
)

// An eye's look around.
const (
	// A camera samples its surroundings with this many rays, and casts a few of them again in each update.
	lookRays, raysAnUpdate = 128, 8
	// A level starts when this many rays meet something in its reach that it would light better, and
	// stops below the second number.
	raysToStart, raysToStay = 8, 2
	// A level counts as lighting a point better if its cells are this many times smaller than the fixed grid's
	// there.
	finer = 1.5
	// roomMargin allows for the corners of a room, which the rays miss.
	roomMargin = 4.0 / 3
	// levelCosine tells open ground, whose light hardly varies, from walls and ceilings.
	levelCosine = 0.7
	// The finest spacing is this share of the median ray, or of the longer ones if that is more: so the
	// coarsest cascade still holds the room when the eye is close to a wall.
	ofMedian, ofLong = 0.4, 1.0 / 16
	// The levels change when the finest is off by this many octaves. Over a half, they cannot flutter.
	octavesOff = 0.85
	// A camera counts as inside a vehicle once this share of its rays hit something moving, and as outside below the
	// second.
	boarding, alighting = 0.6, 0.4
)
