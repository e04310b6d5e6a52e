package typeset

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// Font is faces in order of preference, and the layouts that were last made with them.
type Font struct {
	faces []*face // the last is built in

	// When recent is full or old it becomes older, so a layout stays for as long as it is asked for.
	mutex         sync.Mutex
	recent, older map[request]*Layout
	cost          int // of recent
	// The current tick, and the one in which recent was begun.
	tick, begun uint64
}

type request struct {
	text string
	Options
}

const (
	// cacheGlyphs bounds each of a font's two generations of layouts, at some 4 MiB.
	cacheGlyphs = 1 << 17
	// layoutOverhead is what a layout takes besides its glyphs, counted as glyphs.
	layoutOverhead = 8
)

// The fonts that are built in.
var (
	Regular = builtIn(goregular.TTF)
	Mono    = builtIn(gomono.TTF)
)

func builtIn(file []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		parsed, err := parseFace(file, "")
		if err != nil {
			panic(err)
		}
		return newFont(parsed)
	})
}

func newFont(faces ...*face) *Font { return &Font{faces: faces, recent: map[request]*Layout{}} }

// Join returns a font that takes each character from the first of some fonts that has it.
// The built-in face that stands behind a parsed font comes after them all.
func Join(fonts ...*Font) *Font {
	var faces []*face
	for _, f := range fonts {
		faces = append(faces, f.faces[:max(len(f.faces)-1, 1)]...)
	}
	var once []*face
	for _, f := range faces {
		if !slices.Contains(once, f) {
			once = append(once, f)
		}
	}
	return newFont(append(once, Regular().faces[0])...)
}

// keptTicks is how long a layout that nothing asks for is sure to stay.
const keptTicks = 64

// SetTick tells the time, so that a counter's old numbers are soon forgotten.
func (f *Font) SetTick(tick uint64) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.tick, f.begun = tick, min(f.begun, tick)
}

// Lay lays text out. Asking again for the same shapes nothing and allocates nothing.
func (f *Font) Lay(text string, options Options) *Layout {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	key := request{text, options.cleaned()}
	if layout := f.recent[key]; layout != nil {
		return layout
	}
	layout := f.older[key]
	if layout == nil {
		layout = layOut(f.faces, text, key.Options)
	}
	if f.cost >= cacheGlyphs || f.tick-f.begun > keptTicks {
		f.older, f.recent, f.cost, f.begun = f.recent, map[request]*Layout{}, 0, f.tick
	}
	// The copy lets go of any larger string that the text is a part of.
	f.recent[request{strings.Clone(text), key.Options}] = layout
	f.cost += layout.cost + len(text)/16
	return layout
}
