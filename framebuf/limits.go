package framebuf

import "time"

const (
	// minHz is a step every twelve days. Far slower, and the first steps would overflow a time.Duration.
	minHz = 1e-6
	// maxHz is a step every nanosecond, the unit of a time.Duration.
	maxHz = 1e9
	// defaultCatchUp makes up a hitch of 80 ms at 60 Hz, and is too short to be seen as fast motion.
	defaultCatchUp = 5
	// hurry makes a late playhead run faster than the clock by one part in this many: too little to see.
	// That is also the share of the time for which it waits on a writer that is always late.
	hurry = 16
	// longestGlide is the most that a late playhead trails the latest frame. A longer gap is a pause, not
	// slow motion, and to play it out would hide a writer that has since recovered.
	longestGlide = 500 * time.Millisecond
	// cacheLine is the size on x86-64 and most ARM cores. It bears on speed alone.
	cacheLine = 64
)
