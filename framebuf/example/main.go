// Example plots the height of a bouncing ball against time, as a renderer at 144 frames a second sees a
// game that ticks at 10 Hz. Above, in orange, it draws the newest frame of a Triple. Below, in blue, it
// interpolates on a Timeline, and rings each bounce, which arrives as an event.
//
//	go run ./example [-o FILE.png]
package main

import (
	"bytes"
	"flag"
	"image/png"
	"log"
	"math"
	"os"
	"time"

	"github.com/sconce3d/sconce/framebuf"
)

const length = 3200 * time.Millisecond

var (
	game     = framebuf.Loop{Hz: 10}
	renderer = framebuf.Loop{Hz: 144}
)

// point is a height, from 0 to 1, at a time.
type point struct {
	at     time.Duration
	height float64
}

// recording is what the renderer saw.
type recording struct{ stepped, smooth, bounces []point }

func main() {
	path := flag.String("o", "framebuf.png", "the picture to write")
	flag.Parse()
	var file bytes.Buffer
	if err := png.Encode(&file, plot(record())); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*path, file.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}

// record runs the game and the renderer in turn on a simulated clock.
func record() (r recording) {
	var (
		triple   framebuf.Triple[float64]
		timeline framebuf.Timeline[float64, point]
	)
	tick := func(step framebuf.Step) {
		const ticksPerBounce = 10
		bounce, phase := math.Modf(float64(step.Index) / ticksPerBounce)
		height := 4 * phase * (1 - phase) * math.Pow(0.7, bounce)
		if bounce > 0 && phase == 0 {
			timeline.Send(point{at: step.Time})
		}
		*triple.Back(), *timeline.Back() = height, height
		triple.Publish()
		timeline.Publish(step.Time)
	}

	next := game.Step(0)
	for frame := renderer.Step(0); frame.Time < length; frame = renderer.Step(frame.Index + 1) {
		for ; next.Time <= frame.Time; next = game.Step(next.Index + 1) {
			tick(next)
		}

		newest, _ := triple.Acquire()
		r.stepped = append(r.stepped, point{frame.Time, *newest})

		// One step back, there is a frame on each side.
		shown := frame.Time - next.Delta
		if span, ok := timeline.At(shown); ok && shown >= 0 {
			height := *span.Previous + float64(span.Alpha)*(*span.Latest-*span.Previous)
			r.smooth = append(r.smooth, point{shown, height})
		}
		for bounce := range timeline.Events() {
			r.bounces = append(r.bounces, bounce)
		}
	}
	return r
}
