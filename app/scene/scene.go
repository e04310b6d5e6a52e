package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/format/script"
)

// ErrUnloaded is the error of a scene after [Scene.Unload].
var ErrUnloaded = errors.New("the scene has been unloaded")

// Scene is a file that a world has loaded, or is loading. It shows nothing until it is placed.
type Scene struct {
	// Watch reloads the scene when one of its files changes. It polls twice a second.
	Watch bool

	world *World
	name  string
	fsys  fs.FS // nil if it was built in code

	// A version is read, then uploaded, and then takes the place of the current one.
	reading   *reading
	uploading *version
	current   *version
	again     bool // a reload was asked for while one was under way
	err       error
	retired   []retired

	watcher  watcher
	effected uint64 // the World.played in which its post effects were last made
}

// Load reads a scene file, or a glTF file, in the background, and uploads it a little each frame. The files that it
// names must lie in fsys too. In a [engine.Headless] run it is ready in the tick after the first that asks.
func (w *World) Load(fsys fs.FS, name string) *Scene {
	s := &Scene{world: w, name: name}
	w.scenes = append(w.scenes, s)
	if built, ok := fsys.(*script.Built[*Thing]); ok {
		built.Replace, built.Rewrite = s.replace, (*Thing).rewrite
		s.upload(&version{content: built.Content})
		return s
	}
	s.name, s.fsys = path.Clean(strings.ReplaceAll(name, `\`, "/")), fsys
	s.Reload()
	return s
}

// Ready reports whether the scene has loaded. It stays so while it is reloaded.
func (s *Scene) Ready() bool {
	s.advanceFirst()
	return s.current != nil
}

// Err returns why the last load or reload failed, or nil.
func (s *Scene) Err() error {
	s.advanceFirst()
	return s.err
}

// readShare is the part of a load's progress that reading counts for.
const readShare = 0.5

// Progress returns how far the load or reload has got, from 0 to 1: reading, uploading and compiling. It is 1 when none is under way.
func (s *Scene) Progress() float32 {
	switch s.advanceFirst(); {
	case s.reading != nil:
		return readShare * s.reading.progress()
	case s.uploading != nil:
		return readShare + (1-readShare)*s.uploading.share
	}
	return 1
}

// Wait blocks until the scene has been read, and makes it ready. The first frame that shows it then waits for the
// upload.
// It may be called before the run.
func (s *Scene) Wait() error {
	for s.reading != nil {
		s.finishReading()
	}
	if s.uploading != nil {
		s.world.expect(s.uploading)
		s.swap()
	}
	return s.err
}

// Reload reads the files again in the background, and swaps them in between two frames. Instances keep their
// clocks, and named things keep their handles and what the game has done to them. If it fails the old scene
// stays, and the error goes to [Scene.Err] and to the engine's Warn.
func (s *Scene) Reload() {
	if s.again = s.reading != nil; !s.again && s.fsys != nil {
		s.discard(&s.uploading)
		s.reading = read(s.world, s.fsys, s.name)
	}
}

// Unload removes the scene's instances and frees it, or stops loading it.
func (s *Scene) Unload() {
	w := s.world
	for _, in := range slices.Clone(w.instances) {
		if in.scene == s {
			in.Remove()
		}
	}
	if r := s.reading; r != nil {
		go func() {
			<-r.done
			w.layers.release(r.layers)
		}()
	}
	s.discard(&s.uploading)
	s.freeRetired(true)
	s.discard(&s.current)
	s.fsys, s.reading, s.err = nil, nil, ErrUnloaded
	w.scenes = slices.DeleteFunc(w.scenes, func(other *Scene) bool { return other == s })
}

// advanceFirst lets a game wait for a load without playing. A reload is swapped in only by Play or Wait.
func (s *Scene) advanceFirst() {
	if s.current == nil {
		s.advance()
	}
}

func (s *Scene) advance() {
	for s.reading != nil && (s.reading.finished() || s.world.engine.Simulated()) {
		s.finishReading()
	}
	if s.uploading == nil {
		return
	}
	s.world.expect(s.uploading)
	if share, err := s.uploading.progress(s.world.engine); err != nil {
		s.fail(err)
	} else if share == 1 {
		s.swap()
	}
}

func (s *Scene) finishReading() {
	r := s.reading
	<-r.done
	switch s.reading, s.uploading, s.watcher.stamps = nil, &r.version, r.stamps; {
	case s.again:
		s.Reload()
	case r.err != nil:
		s.fail(r.err)
	default:
		s.upload(s.uploading)
	}
}

func (s *Scene) upload(v *version) {
	s.uploading = v
	if err := v.upload(s.world.engine, nil); err != nil {
		s.fail(err)
	}
}

func (s *Scene) fail(err error) {
	s.discard(&s.uploading)
	if s.err = fmt.Errorf("%s: %w", s.name, err); s.current != nil {
		s.world.engine.Warn(fmt.Sprintf("not reloaded: %v", s.err))
	}
}

func (s *Scene) swap() {
	s.discard(&s.current)
	s.current, s.uploading, s.err = s.uploading, nil, nil
	for _, in := range s.world.instances {
		if in.scene == s {
			in.bind(nil)
		}
	}
}

func (s *Scene) discard(slot **version) {
	if v, w := *slot, s.world; v != nil {
		w.frees = append(w.frees, func() {
			v.free(w.engine, nil)
			w.layers.release(v.layers)
		})
	}
	*slot = nil
}
