package framebuf_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sconce3d/sconce/framebuf"
)

// payload is 4 KB, of which the benchmarks touch one word: no carrier copies a frame.
type payload [512]int

// carrier passes frames in place. Its reader sees the newest for as long as use runs.
type carrier struct {
	write func(n int)
	read  func(use func(*payload))
}

func viaTriple() carrier {
	var triple framebuf.Triple[payload]
	return carrier{
		write: func(n int) {
			triple.Back()[0] = n
			triple.Publish()
		},
		read: func(use func(*payload)) {
			frame, _ := triple.Acquire()
			use(frame)
		},
	}
}

func viaTimeline() carrier {
	var timeline framebuf.Timeline[payload, int]
	return carrier{
		write: func(n int) {
			timeline.Back()[0] = n
			timeline.Publish(time.Duration(n))
		},
		read: func(use func(*payload)) {
			if span, ok := timeline.At(time.Hour); ok {
				use(span.Latest)
			}
		},
	}
}

// viaMutex is a double buffer. The writer locks only to swap, and the reader while it uses the front.
func viaMutex() carrier {
	var mutex sync.Mutex
	front, back := new(payload), new(payload)
	return carrier{
		write: func(n int) {
			back[0] = n
			mutex.Lock()
			front, back = back, front
			mutex.Unlock()
		},
		read: func(use func(*payload)) {
			mutex.Lock()
			use(front)
			mutex.Unlock()
		},
	}
}

// viaChannel circulates three frames. The writer takes back one that is still unread.
func viaChannel() carrier {
	full, free := make(chan *payload, 1), make(chan *payload, 2)
	front, back := new(payload), new(payload)
	free <- new(payload)
	return carrier{
		write: func(n int) {
			back[0] = n
			var next *payload
			select {
			case next = <-full:
			default:
				next = <-free
			}
			full <- back
			back = next
		},
		read: func(use func(*payload)) {
			select {
			case newer := <-full:
				free <- front
				front = newer
			default:
			}
			use(front)
		},
	}
}

func eachCarrier(b *testing.B, run func(*testing.B, carrier)) {
	b.Run("Triple", func(b *testing.B) { run(b, viaTriple()) })
	b.Run("Timeline", func(b *testing.B) { run(b, viaTimeline()) })
	b.Run("Mutex", func(b *testing.B) { run(b, viaMutex()) })
	b.Run("Channel", func(b *testing.B) { run(b, viaChannel()) })
}

// BenchmarkRoundTrip publishes and reads on one goroutine.
func BenchmarkRoundTrip(b *testing.B) {
	eachCarrier(b, func(b *testing.B, c carrier) {
		var got int
		use := func(frame *payload) { got = frame[0] }
		for n := 1; b.Loop(); n++ {
			c.write(n)
			if c.read(use); got != n {
				b.Fatalf("read frame %d, want %d", got, n)
			}
		}
	})
}

// publishBeside times the writer while another goroutine reads without a pause.
func publishBeside(b *testing.B, use func(*payload)) {
	eachCarrier(b, func(b *testing.B, c carrier) {
		var done atomic.Bool
		var reader sync.WaitGroup
		reader.Go(func() {
			for !done.Load() {
				c.read(use)
			}
		})
		for n := 0; b.Loop(); n++ {
			c.write(n)
		}
		done.Store(true)
		reader.Wait()
	})
}

func BenchmarkPublishBesideAPollingReader(b *testing.B) {
	publishBeside(b, func(*payload) {})
}

func BenchmarkPublishBesideASlowReader(b *testing.B) {
	publishBeside(b, func(*payload) { time.Sleep(time.Millisecond) })
}

// BenchmarkEvent sends and reads one event, in frames of 100.
func BenchmarkEvent(b *testing.B) {
	var timeline framebuf.Timeline[struct{}, int]
	for n := 1; b.Loop(); n++ {
		timeline.Send(n)
		if n%100 == 0 {
			timeline.Publish(0)
			timeline.At(0)
			for range timeline.Events() {
			}
		}
	}
}
