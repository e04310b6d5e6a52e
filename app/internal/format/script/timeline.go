package script

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Repeat says what follows a timeline's end.
type Repeat uint8

// The ways to repeat.
const (
	Loop   Repeat = iota // it starts again
	Bounce               // it runs backwards, then forwards again
	Once                 // it stays at its end
)

// Interpolation says how a value gets from one key to the next.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Ease                 // it starts and stops gently
	Step                 // it jumps when the next key's time has come
)

// Timeline is the [Motion] of a scene file. It is plain data, in the file's own units, so that it can be written back.
type Timeline struct {
	Tracks        []Track
	Params        []ParamTrack
	Seconds       float64 // its length
	Repeat        Repeat
	Interpolation Interpolation
	// Spin is an axis of the parent to turn about, after the tracks. Its length is degrees a second.
	Spin mgl32.Vec3
}

// Track moves one value of a state. It has at least one key, and they are in order of time.
type Track struct {
	Property Property
	Keys     []Key
}

// Key is a track's value at a time. A value that is one number fills all three.
type Key struct {
	Seconds float64
	Value   mgl32.Vec3
}

// ParamTrack moves one parameter of an effect. Its keys are as a [Track]'s.
type ParamTrack struct {
	Name string
	Keys []ParamKey
}

// ParamKey is a parameter's numbers at a time.
type ParamKey struct {
	Seconds float64
	Value   []float32
}

// At applies the tracks in order.
func (t *Timeline) At(seconds float64, s State) State {
	local, round := t.fold(seconds)
	for _, track := range t.Tracks {
		keys := track.Keys
		next := sort.Search(len(keys), func(i int) bool { return keys[i].Seconds > local })
		from, to := keys[max(next-1, 0)], keys[min(next, len(keys)-1)]
		if t.Repeat == Loop && keys[0].Value != keys[len(keys)-1].Value {
			s.Segment += round * (len(keys) + 1)
		}
		if t.Interpolation == Step {
			s.Segment += next
		}
		share := t.share(local, from.Seconds, to.Seconds)
		track.Property.Set(&s, from.Value.Mul(1-share).Add(to.Value.Mul(share)))
	}
	for _, track := range t.Params {
		value := t.Sample(track.Keys, seconds)
		s.Params = s.Params.With(track.Name, value[:len(track.Keys[0].Value)]...)
	}
	if t.Spin != (mgl32.Vec3{}) {
		s.Transform.Rotation = spun(t.Spin, seconds).Mul(s.Transform.Rotation)
	}
	return s
}

// Sample returns the value at a moment of some keys, which each have as many numbers.
func (t *Timeline) Sample(keys []ParamKey, seconds float64) (value mgl32.Vec4) {
	local, _ := t.fold(seconds)
	next := sort.Search(len(keys), func(i int) bool { return keys[i].Seconds > local })
	from, to := keys[max(next-1, 0)], keys[min(next, len(keys)-1)]
	share := t.share(local, from.Seconds, to.Seconds)
	for i := range from.Value {
		value[i] = mgl32.Clamp(from.Value[i]*(1-share)+to.Value[i]*share, -math.MaxFloat32, math.MaxFloat32)
	}
	return value
}

// share returns how far a value has got from one key to the next.
func (t *Timeline) share(local, from, to float64) (share float32) {
	if t.Interpolation != Step && to > from {
		share = float32((local - from) / (to - from))
	}
	if t.Interpolation == Ease {
		share *= share * (3 - 2*share)
	}
	return share
}

// fold returns a moment's time within the timeline, and how often that has ended.
func (t *Timeline) fold(seconds float64) (local float64, round int) {
	if t.Repeat == Once || t.Seconds == 0 {
		return seconds, 0
	}
	rounds := math.Floor(seconds / t.Seconds)
	if local = seconds - rounds*t.Seconds; t.Repeat == Bounce && math.Mod(rounds, 2) != 0 {
		local = t.Seconds - local
	}
	return local, int(rounds)
}

// Spin returns the timeline that only spins.
func Spin(degrees mgl32.Vec3) *Timeline { return &Timeline{Spin: degrees} }

func spun(degrees mgl32.Vec3, seconds float64) mgl32.Quat {
	velocity := mgl64.Vec3{float64(degrees[0]), float64(degrees[1]), float64(degrees[2])}
	speed, unit := velocity.Len(), velocity.Normalize()
	angle := mgl64.DegToRad(math.Mod(speed*seconds, 720)) // wrapped while still precise
	return mgl32.QuatRotate(float32(angle), mgl32.Vec3{float32(unit[0]), float32(unit[1]), float32(unit[2])})
}
