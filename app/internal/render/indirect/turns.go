package indirect

import "github.com/sconce3d/sconce/app/internal/render/frame"

// turns has small views trace in turn. A tracing pass waits for its longest path however few rays it has, so one view
// with all its rays costs far less than several with some.
type turns struct {
	frame      uint64
	seen, last uint64 // how many small views this frame has had so far, and the one before
}

const (
	longestTurn = 4 // frames
	// A camera that turns by more than this many radians in a frame brings too much into view to wait.
	briskTurn = 0.01
)

// waits reports whether it is another view's turn.
func (t *turns) waits(c *frame.Context, v *frame.View) bool {
	if c.Number != t.frame {
		t.frame, t.seen, t.last = c.Number, 0, t.seen
	}
	t.seen++
	return (c.Number+t.seen)%min(max(t.last, 1), longestTurn) != 0 && v.Steady.Forward().Sub(v.Previous.Forward()).Len() < briskTurn
}
