package main

import (
	"math"
	"testing"
)

func TestOnlyTheTimelineIsSmooth(t *testing.T) {
	longestStep := func(points []point) (longest float64) {
		for i, p := range points[1:] {
			longest = max(longest, math.Abs(p.height-points[i].height))
		}
		return longest
	}
	r := record()
	// The ball starts at 4 heights a second, and then slows.
	if stepped, smooth := longestStep(r.stepped), longestStep(r.smooth); stepped < 0.3 || smooth > 4.0/144 {
		t.Errorf("the longest steps are %g and %g", stepped, smooth)
	}
	if len(r.bounces) != 3 {
		t.Errorf("%d bounces, want 3", len(r.bounces))
	}
	x, y := place(1, r.smooth[50])
	if got := plot(r).RGBAAt(int(x), int(y)); got != blue {
		t.Errorf("a point of the curve has the colour %v", got)
	}
}
