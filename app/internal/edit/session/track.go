package session

import (
	"math"
	"slices"
	"sort"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/scenefile"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Track is a key of the scene that keyframes may have too.
type Track struct {
	session *Session
	// owner is the path of the table that has the keyframes, and key is relative to that.
	owner, key tomledit.Path
}

// Track returns that of a key in a table.
func (s *Session) Track(owner tomledit.Path, key ...string) Track { return Track{s, owner, key} }

// NumbersOf returns a value's numbers, or those of its colour, at the size of some defaults. If it has none that fit, it returns those.
func NumbersOf(n *tomledit.Node, defaults []float64) []float64 {
	numbers := n.Numbers()
	if n.Kind() == tomledit.String {
		if c, err := asset.ParseColor(n.Text()); err == nil {
			numbers = []float64{float64(c[0]), float64(c[1]), float64(c[2])}
		}
	}
	switch {
	case len(numbers) == 1:
		return slices.Repeat(numbers, len(defaults))
	case len(numbers) == 3 && len(defaults) == 4:
		return append(numbers, 1)
	case len(numbers) == len(defaults):
		return numbers
	}
	return slices.Clone(defaults)
}

const sameMoment = 5e-4

// keyTime returns the session's time, rounded as a keyframe stores it.
func (s *Session) keyTime() float64 { return math.Round(s.Time*1000) / 1000 }

// moment returns the time to show. At a loop's last keyframe that is just before, or it would show the first.
func (s *Session) moment() float64 {
	stepped := s.Scene.Find(s.Current().Path().To("interpolation")...).Text() == "step"
	if s.Playing || s.Time == 0 || stepped {
		return s.Time
	}
	return s.Time - 1e-9
}

// Length returns the seconds that the time bar spans.
func (s *Session) Length() float64 {
	seconds := s.Content().Seconds
	for _, frame := range s.Keyframes() {
		seconds = max(seconds, frame.Find("time").Number())
	}
	return min(10*math.Floor(seconds/10)+10, 3600)
}

// Keyframes returns all those of the current table, and of its effects.
func (s *Session) Keyframes() (frames []*tomledit.Node) {
	if r := s.Current(); r != (Ref{}) {
		s.Scene.Find(r.Path()...).Walk(func(n *tomledit.Node) {
			if n.Key == "keyframes" {
				frames = append(frames, n.Children()...)
			}
		})
	}
	return frames
}

func (t Track) table() *tomledit.Node    { return t.session.Scene.Find(t.owner...) }
func (t Track) frames() []*tomledit.Node { return t.table().Find("keyframes").Children() }

// Animated reports whether any keyframe has the key.
func (t Track) Animated() bool {
	return slices.ContainsFunc(t.frames(), func(frame *tomledit.Node) bool { return frame.Find(t.key...) != nil })
}

// Used reports whether the table or a keyframe has it.
func (t Track) Used() bool { return t.table().Find(t.key...) != nil || t.Animated() }

// frame returns the index of the keyframe at the session's time, or that which it would have.
func (t Track) frame() (index int, found bool) {
	now := t.session.keyTime()
	frames := t.frames()
	index = sort.Search(len(frames), func(i int) bool { return frames[i].Find("time").Number() > now-sameMoment })
	return index, index < len(frames) && frames[index].Find("time").Number() < now+sameMoment
}

// Keyed reports whether the keyframe at the session's time has it.
func (t Track) Keyed() bool {
	index, found := t.frame()
	return found && t.frames()[index].Find(t.key...) != nil
}

// Now returns its numbers at the session's time.
func (t Track) Now(defaults []float64) []float64 {
	if t.Keyed() {
		index, _ := t.frame()
		return NumbersOf(t.frames()[index].Find(t.key...), defaults)
	}
	now := NumbersOf(t.table().Find(t.key...), defaults)
	if !t.Animated() {
		return now
	}
	narrow := func(numbers []float64) (narrowed []float32) {
		for _, x := range numbers {
			narrowed = append(narrowed, float32(x))
		}
		return narrowed
	}
	timeline, keys := scenefile.TimelineOf(t.table().Find("repeat").Text(), t.table().Find("interpolation").Text()), []script.ParamKey{{Value: narrow(now)}}
	for _, frame := range t.frames() {
		if timeline.Seconds = frame.Find("time").Number(); frame.Find(t.key...) != nil {
			keys = append(keys, script.ParamKey{Seconds: timeline.Seconds, Value: narrow(NumbersOf(frame.Find(t.key...), defaults))})
		}
	}
	sample := timeline.Sample(keys, t.session.moment())
	for i := range now {
		now[i] = math.Round(float64(sample[i])*1e4) / 1e4
	}
	return now
}

// Set sets the key itself, or if it is animated its keyframe at the session's time.
func (t Track) Set(value tomledit.Value) {
	if t.Keyed() || t.Animated() && t.session.keyTime() > 0 {
		t.Key(value)
	} else {
		t.session.Set(t.session.Scene, t.owner.To(t.key...), value)
	}
}

// Key sets the value in the keyframe at the session's time, which it adds if need be, and pauses playback.
func (t Track) Key(value tomledit.Value) {
	s, list := t.session, t.owner.To("keyframes")
	index, found := t.frame()
	if s.Playing = false; found {
		s.Set(s.Scene, list.At(index).To(t.key...), value)
		return
	}
	frame := tomledit.TableOf("time = "+tomledit.Numbers(s.keyTime()), tomledit.Pair(t.key, value))
	s.Edit(s.Scene, func(text *tomledit.Text) error { return text.Insert(list, index, frame) })
}

// Unkey takes it out of that keyframe, which goes if it has nothing else.
func (t Track) Unkey() {
	if index, _ := t.frame(); t.Keyed() {
		at := t.owner.To("keyframes").At(index)
		if t.session.Set(t.session.Scene, at.To(t.key...), ""); len(t.frames()[index].Children()) == 1 {
			t.session.dropFrame(at)
		}
	}
}

func (s *Session) dropFrame(at tomledit.Path) {
	if len(s.Scene.Find(at.Parent()...).Children()) == 1 {
		at = at.Parent()
	}
	s.Set(s.Scene, at, "")
}

// framesAt returns the paths of the current table's keyframes at a time.
func (s *Session) framesAt(seconds float64) (paths []tomledit.Path) {
	for _, frame := range s.Keyframes() {
		if math.Abs(frame.Find("time").Number()-seconds) < sameMoment {
			paths = append(paths, frame.Path())
		}
	}
	return paths
}

// DropKeyframes removes those at a time.
func (s *Session) DropKeyframes(seconds float64) {
	for _, at := range s.framesAt(seconds) {
		s.dropFrame(at)
	}
}

// MoveKeyframes gives those at one time another, unless that would take them to or past a neighbour.
func (s *Session) MoveKeyframes(from, to float64) (moved bool) {
	for _, frame := range s.Keyframes() {
		if at := frame.Find("time").Number(); math.Abs(at-from) >= sameMoment && min(from, to)-sameMoment < at && at < max(from, to)+sameMoment {
			return false
		}
	}
	for _, at := range s.framesAt(from) {
		s.Set(s.Scene, at.To("time"), tomledit.Numbers(to))
	}
	return true
}

// KeyPose sets keyframes for where the selected things stand and how they are turned.
func (s *Session) KeyPose() {
	for _, r := range s.Selection() {
		turn := "rotation"
		if s.Track(r.Path(), "look_at").Used() {
			turn = "look_at"
		}
		for _, key := range []string{"position", turn} {
			if now := s.Vector(r, key, 0); r.Thing() {
				s.Track(r.Path(), key).Key(Rounded(4, now[:]...))
			}
		}
	}
}
