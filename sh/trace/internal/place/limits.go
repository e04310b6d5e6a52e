package place

import "github.com/sconce3d/sconce/sh"

// The most that [Layout] returns.
const (
	// maxRooms keeps the time to capture their reflections short.
	maxRooms = 4
	// maxSites have up to three grids each, and with the one over the whole scene make sh.MaxGrids.
	maxSites = (sh.MaxGrids - 1) / 3
)

// The survey's effort, which does not grow with the scene.
const (
	partsAClass   = 512
	trianglesRead = 1 << 19
	surveyedSpots = 1024 // and as many again where their rays land
	spotRays      = 12
	trialFrames   = 48
	trialLookouts = 128
	trialRooms    = 32
	glanceRays    = 48
	roomRays      = 512
)

// Shares of a spot's rays that are blocked.
const (
	// shaded is a little below the half that a wall has of the ground.
	shaded  = 1.0 / 3
	indoors = 0.8
)

const (
	// levelCosine tells ground, even a steep one, from walls.
	levelCosine = 0.7
	// apart is the narrowest gap between two sites, as a share of both together.
	apart = 1.0 / 16
	// A grid is turned if it then needs at most worthTurning of the volume, and alignedShare of its
	// spots face along it: without that a statue's grid would lean.
	worthTurning, alignedShare = 0.9, 0.1
	// A site's heart leaves out heartTrim of the spots on each side. It gets a grid of its own if
	// that is at most smallHeart of the volume: its cells are then a fifth smaller.
	heartTrim, smallHeart = 0.02, 0.4
	// margin is how far a grid goes past its site, in cells. The next layer is then well inside.
	margin = 1.0 / 3
)

// The probes that a scene is given.
const (
	// interiorShare of its spots indoors make a site an interior, which uses all the probes.
	interiorShare = 0.1
	// Light varies far less around things outdoors, and hardly at all over bare ground.
	outdoorNeed, openNeed = 1.0 / 4, 1.0 / 64
	// siteProbes are the fewest that are worth a site, and fewestProbes are one cell's.
	siteProbes, fewestProbes = 128, 8
)

// What a reflection probe needs.
const (
	// enclosed is the share of all directions that are blocked. An open field has a half.
	enclosed = 0.72
	// With less than closed, flat walls must fill wallShare.
	closed, wallShare = 0.9, 0.1
	// smallestRoom, in metres, leaves out the hollows of objects, whose outsides the probe would reach.
	// Half of it will do for a room that is most of its scene.
	smallestRoom = 1
	// The fade of a closed room and the most of an open one, as shares of its shortest side.
	closedFade, openFade = 0.02, 0.2
)
