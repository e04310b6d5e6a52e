// Package framebuf passes frames between goroutines that run at different rates, such as a game and its
// renderer, with neither waiting for the other.
//
//   - [Triple] gives a reader the newest frame.
//   - [Timeline] gives it two frames to interpolate between, and events that are never dropped.
//   - [Clock] runs each [Loop] at a fixed rate, and tells the time on which their frames lie.
//
// A buffer has one writer and one reader. Use a buffer for each pair.
//
// # Technique
//
// Frames stay in their slots, and only slot numbers move. One atomic word names the middle slot, and
// says whether it is unread. To publish, the writer swaps its slot into that word. To take a frame, the
// reader loads the word and, if it is unread, swaps in the slot that it is done with. Nothing retries,
// and each slot always has one owner.
//
// Events go through a ring of linked nodes, which grows when it is full. A frame records how many
// events had been sent when it was published, and the reader reads up to the count in its latest frame.
// So a dropped frame's events come with the next that is taken.
//
// # Time
//
// A clock is plain monotonic time, and step n of a loop is due at n / Hz. A loop that is too far behind
// drops steps: [Step.Time] jumps ahead, while [Step.Index] and [Step.Delta] go on as before. The
// simulation loses that time, but its frames lie on the clock again, so readers have nothing to correct.
//
// # Rejected options
//
// A reader that always takes the newest frame may get a pair that lies wholly after the moment it wants,
// and its motion stutters. Events stored in their frame would have to be moved on when it is dropped,
// which the writer learns too late to keep them in order. Holding the clock back for a slow loop would
// slow all the others.
package framebuf
