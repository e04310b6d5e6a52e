package scene

import (
	"io/fs"
	"math"
	"sync/atomic"
	"time"

	"github.com/sconce3d/sconce/app/internal/format/localfile"
	"github.com/sconce3d/sconce/app/internal/format/scenefile"
)

// reading is a scene's files on their way into memory. Its plain fields may be read once it is done.
type reading struct {
	done  chan struct{}
	share atomic.Uint32 // the bits of a float32

	version
	stamps map[string]localfile.Stamp
	err    error
}

func read(w *World, fsys fs.FS, name string) *reading {
	r := &reading{done: make(chan struct{}), stamps: map[string]localfile.Stamp{}}
	config := scenefile.Config{
		Warn:     func(warning string) { w.engine.Warn(name + ": " + warning) },
		Progress: func(share float32) { r.share.Store(math.Float32bits(share)) },
		Layer: func(name string) uint32 {
			mask := w.layers.hold(name)
			r.layers |= mask
			return mask
		},
		// The stamp is taken before the file is read, so that a change in between is not missed.
		Asked: func(name string) {
			if _, known := r.stamps[name]; !known {
				r.stamps[name] = localfile.StampOf(fsys, name)
			}
		},
	}
	go func() {
		defer close(r.done)
		r.content, r.err = scenefile.Open(fsys, name, config)
	}()
	return r
}

func (r *reading) progress() float32 { return math.Float32frombits(r.share.Load()) }

func (r *reading) finished() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

const watchEvery = 500 * time.Millisecond

// watcher asks after a scene's files in the background, since an fs.FS tells of no change.
type watcher struct {
	stamps  map[string]localfile.Stamp // as last read
	due     float64                    // in the game's time
	changed chan bool                  // the answer, while it is asking
}

func (s *Scene) watch(now float64) {
	w := &s.watcher
	if !s.Watch || s.fsys == nil || s.reading != nil {
		w.changed = nil
		return
	}
	if w.changed == nil && now >= w.due {
		w.changed, w.due = make(chan bool, 1), now+watchEvery.Seconds()
		go func(fsys fs.FS, stamps map[string]localfile.Stamp, answer chan<- bool) {
			changed := false
			for name, was := range stamps {
				changed = changed || localfile.StampOf(fsys, name) != was
			}
			answer <- changed
		}(s.fsys, w.stamps, w.changed)
	}
	if answer := w.changed; answer != nil && (len(answer) > 0 || s.world.engine.Simulated()) {
		if w.changed = nil; <-answer {
			s.Reload()
		}
	}
}
