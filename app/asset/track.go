package asset

import "slices"

// tracks lays out, as one list of numbers, all that a model's clips set other than local poses.
type tracks struct {
	list     []track
	subjects []subjectKey
	index    map[subjectKey]int
	starts   [][]int // by clip and channel
	rest     []float32
}

// track is one property of one subject.
type track struct {
	channel        *Channel // any that sets it
	subject, start int
}

// newTracks returns nil if the model has none.
func newTracks(m *Model) *tracks {
	if len(m.Rest) == 0 && !slices.ContainsFunc(m.Clips, func(clip Clip) bool {
		return slices.ContainsFunc(clip.Channels, func(c Channel) bool { return !c.Property.ofLocalPose() })
	}) {
		return nil
	}
	t := &tracks{index: map[subjectKey]int{}, starts: make([][]int, len(m.Clips))}
	var subjects []*subject
	starts := map[*float32]int{}
	startOf := func(c *Channel) int {
		key := c.subjectKey()
		index, known := t.index[key]
		if !known {
			index = len(subjects)
			t.index[key], t.subjects, subjects = index, append(t.subjects, key), append(subjects, newSubject(m, key))
		}
		numbers := subjects[index].numbers(c)
		start, known := starts[&numbers[0]]
		if !known {
			start = len(t.rest)
			starts[&numbers[0]], t.list, t.rest = start, append(t.list, track{c, index, start}), append(t.rest, numbers...)
		}
		return start
	}
	for i := range m.Rest {
		c := &m.Rest[i]
		start := startOf(c)
		c.mix(t.rest[start:][:c.Property.Width()], c.locate(0))
	}
	for i, clip := range m.Clips {
		t.starts[i] = make([]int, len(clip.Channels))
		for k := range clip.Channels {
			if c := &clip.Channels[k]; !c.Property.ofLocalPose() {
				t.starts[i][k] = startOf(c)
			}
		}
	}
	return t
}

// trackState is one poser's values of the tracks.
type trackState struct {
	*tracks
	now, next, fading []float32 // the last two are scratch
	subjects          []*subject
	numbers           [][]float32 // each track's, in its subject
	listed            []bool      // the subjects that are in changes
	changes           Changes
}

func (t *tracks) newState(m *Model, values []float32) *trackState {
	s := &trackState{
		tracks: t, now: slices.Clone(values), next: slices.Clone(values), fading: slices.Clone(values), listed: make([]bool, len(t.subjects)),
	}
	for _, key := range t.subjects {
		s.subjects = append(s.subjects, newSubject(m, key))
	}
	for i, track := range t.list {
		s.numbers = append(s.numbers, s.subjects[track.subject].numbers(track.channel))
		s.write(i)
	}
	for _, subject := range s.subjects {
		subject.multiply()
	}
	return s
}

func (s *trackState) write(index int) {
	t := &s.list[index]
	for k := range s.numbers[index] {
		s.numbers[index][k] = t.channel.Property.clamp(s.now[t.start+k])
	}
}

// advance takes up the next values, and lists the lights and materials that change. It reports whether any Visible does.
func (s *trackState) advance() (toggled bool) {
	s.now, s.next = s.next, s.now
	s.changes = Changes{s.changes.Visible[:0], s.changes.Lights[:0], s.changes.Materials[:0]}
	clear(s.listed)
	for i, t := range s.list {
		end, property := t.start+len(s.numbers[i]), t.channel.Property
		if slices.Equal(s.now[t.start:end], s.next[t.start:end]) {
			continue
		}
		switch s.write(i); {
		case property == Visible:
			toggled = true
		case s.listed[t.subject]:
		case property.ofLight():
			s.listed[t.subject], s.changes.Lights = true, append(s.changes.Lights, t.channel.Node)
		case property.ofMaterial():
			s.listed[t.subject], s.changes.Materials = true, append(s.changes.Materials, t.channel.Material)
		}
	}
	for _, material := range s.changes.Materials {
		s.subject(subjectKey{material, none}).multiply()
	}
	return toggled
}

// subject returns nil if no channel animates it, or if s is nil.
func (s *trackState) subject(key subjectKey) *subject {
	if s != nil {
		if index, known := s.index[key]; known {
			return s.subjects[index]
		}
	}
	return nil
}
