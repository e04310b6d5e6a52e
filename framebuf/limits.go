package framebuf

const (
	// minHz is a step every twelve days. Far slower, and the first steps would overflow a time.Duration.
	minHz = 1e-6
	// maxHz is a step every nanosecond, the unit of a time.Duration.
	maxHz = 1e9
	// defaultCatchUp makes up a hitch of 80 ms at 60 Hz, and is too short to be seen as fast motion.
	defaultCatchUp = 5
	// cacheLine is the size on x86-64 and most ARM cores. It bears on speed alone.
	cacheLine = 64
)
