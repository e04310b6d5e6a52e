package engine

import "time"

// frameCap holds frames to a rate.
type frameCap struct {
	last time.Time // when the last frame was due
}

// wait returns how long it is until the next frame is due. If it returns 0, that frame counts as drawn.
func (c *frameCap) wait(now time.Time, rate float64) time.Duration {
	if !(rate > 0) {
		return 0
	}
	period := time.Duration(float64(time.Second) / max(rate, leastFrameRate))
	due := c.last.Add(period)
	if now.Before(due) {
		return due.Sub(now)
	}
	// Counting from when it was due makes up for sleeping too long. After a stall there is no catching up.
	if c.last = due; now.Sub(due) > period {
		c.last = now
	}
	return 0
}

const leastFrameRate = 0.01 // keeps the period within a Duration
