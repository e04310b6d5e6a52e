package asset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// AllClips is the clip name that plays all of a model's clips at once, each looping by itself.
const AllClips = "all"

// Play is a moment of one of a model's clips. The zero value is the model at rest.
type Play struct {
	// Clip is the clip's name, or AllClips.
	Clip    string
	Seconds float64
	// Once holds the clip's last pose when it has ended. By default it loops.
	Once bool
}

// within returns the play's time in a clip of a duration. A time that has no place there is its start.
func (p Play) within(duration float64) float64 {
	seconds := p.Seconds
	if !p.Once {
		if seconds = math.Mod(seconds, duration); seconds < 0 {
			seconds += duration
		}
	}
	if math.IsNaN(seconds) {
		return 0
	}
	return seconds
}

// Pose is a model's animation state. The zero value is the rest pose, and anything that a clip does not animate stays
// at rest.
type Pose struct {
	Play
	// From is the clip to cross-fade from, and Fade is its weight, from 1 down to 0.
	From Play
	Fade float32
	// Mix, if not nil, is applied on top. Comparing poses compares this pointer, not its contents.
	Mix *Mix
}

// CheckPose reports a clip, a node or a morph that the pose names and the model lacks.
func (m *Model) CheckPose(pose Pose) error { return m.checkPose(pose, m.FindNode) }

func (m *Model) checkPose(pose Pose, find func(node string) int) error {
	err := cmp.Or(m.checkClip(pose.Clip), m.checkClip(pose.From.Clip))
	if err == nil && pose.Mix != nil {
		return m.checkMix(pose.Mix, find)
	}
	return err
}

func (m *Model) checkClip(name string) error {
	if name == "" || name == AllClips || slices.ContainsFunc(m.Clips, func(c Clip) bool { return c.Name == name }) {
		return nil
	}
	if len(m.Clips) == 0 {
		return fmt.Errorf("no animation is named %q: the model has none", name)
	}
	names := listNames(len(m.Clips), func(i int) string { return m.Clips[i].Name })
	return fmt.Errorf("no animation is named %q: the model has %s, and %q plays every one", name, names, AllClips)
}

// listNames quotes about a screenful of names, for an error.
func listNames(count int, name func(int) string) string {
	const most = 100
	var list []string
	for i := range min(count, most) {
		list = append(list, fmt.Sprintf("%.100q", name(i)))
	}
	if count > most {
		list = append(list, fmt.Sprintf("%d more", count-most))
	}
	return strings.Join(list, ", ")
}
