package gi

// sweepFrames is how many frames probes take for a sweep once they are ready, where views trace their own light.
var sweepFrames = [...]int{Air: 8, Surfaces: 4}

// An update of a few probes takes nearly as long as one of many, so their turns are saved up, within these limits.
const (
	worthwhile  = 1024 // probes
	longestWait = 4    // frames
)

// pace spreads a sweep of the probes over its frames.
type pace struct {
	saved int // probes whose turn has come
}

// due returns how many of count probes a frame relights, up to most.
func (p *pace) due(count int, readers Readers, most int, mayWait bool) (due int) {
	share := (count + sweepFrames[readers] - 1) / sweepFrames[readers]
	if p.saved += share; mayWait && p.saved+share <= min(worthwhile, longestWait*share, most) {
		return 0
	}
	due, p.saved = min(p.saved, most), 0
	return due
}
