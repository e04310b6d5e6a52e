package engine

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A level loads, and then shows each kind of thing for the first time. Each kind's figure is its worst frame over the
// median of all frames, and worst-own is the worst over the median of the frames that show the same kind. Turn the
// driver's own cache off, with MESA_SHADER_CACHE_DISABLE=true or __GL_SHADER_DISK_CACHE=0, and run it with -benchtime 1x.
func BenchmarkFirstSight(b *testing.B) {
	for _, gi := range []GI{GIOff, GITraced} {
		for _, ahead := range []bool{false, true} {
			b.Run(fmt.Sprintf("gi=%v/ahead=%v", gi, ahead), func(b *testing.B) {
				for b.Loop() {
					firstSights(b, gi, ahead)
				}
			})
		}
	}
}

func firstSights(b *testing.B, gi GI, ahead bool) {
	const settling, framesEach = 20, 9
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	e := quiet(60)
	l := newLevel(b, e, image.Pt(1920, 1080), gi, ahead, sights)
	defer l.Release()
	if l.presenter.onCPU {
		l.Input.Size = image.Pt(160, 90)
	}
	b.ReportMetric(l.frame(b).Seconds(), "load-s")
	for range settling {
		l.frame(b)
	}
	require.EqualValues(b, 1, e.Progress())
	loaded, times, worstOwn := l.Stats().Compiled, make([][]time.Duration, len(sights)), 0.0
	for i, show := range l.shows {
		before := l.Stats().Compiled
		for l.showing = show; len(times[i]) < framesEach; {
			times[i] = append(times[i], l.frame(b))
		}
		if made := l.Stats().Compiled - before; ahead && made > 0 {
			b.Errorf("the first sight of %s compiled %d", sights[i].name, made)
		}
	}
	all := slices.Concat(times...)
	for i, own := range times {
		b.ReportMetric(slices.Max(own).Seconds()/median(all), sights[i].name+"/median")
		worstOwn = max(worstOwn, slices.Max(own).Seconds()/median(own))
	}
	b.ReportMetric(slices.Max(all).Seconds()/median(all), "worst/median")
	b.ReportMetric(worstOwn, "worst-own/median")
	b.ReportMetric(1000*median(all), "median-ms")
	b.ReportMetric(float64(loaded), "compiled-early")
	b.ReportMetric(float64(l.Stats().Compiled-loaded), "compiled-late")
}
