// Package framebuf passes frames between goroutines that run at different rates, such as a game and its
// renderer, with neither waiting for the other.
//
//   - [Triple] gives a reader the newest frame.
//   - [Timeline] gives it two frames to interpolate between, and events that are never dropped.
//   - [Clock] runs each [Loop] at a fixed rate, and gives the time that their frames are stamped with.
//
// A buffer has one writer and one reader. Use a buffer for each pair.
//
// # Technique
//
// Frames stay in their slots, and only slot numbers are exchanged. One atomic word holds the number of the middle slot,
// and whether it is unread. To publish, the writer swaps its slot into that word. To take a frame, the reader loads the
// word and, if it is unread, swaps in the slot that it has finished with. There are no retry loops, and each slot
// always has one owner.
//
// Events go through a ring of linked nodes, which grows when it is full. A frame records how many events had been sent
// when it was published, and the reader reads up to the count in its latest frame. So if a frame is dropped, its events
// arrive with the next frame that is read.
//
// # Time
//
// A clock is plain monotonic time, and step n of a loop is due at n / Hz. A loop that falls too far behind drops steps:
// [Step.Time] jumps ahead, while [Step.Index] and [Step.Delta] continue as before. The simulation loses that time, but
// its timestamps match the clock again, so readers need no correction.
//
// # Rejected options
//
// A reader that always takes the newest frame may get two frames that are both later than the moment it wants to show,
// so motion stutters. Events stored inside a frame would have to move to the next one when it is dropped, and the
// writer learns of that too late to keep them in order. Holding the clock back for one slow loop would slow all the
// others.
package framebuf
