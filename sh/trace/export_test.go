package trace

import "iter"

func (s *Snapshot) Shown() iter.Seq[placed] { return s.shown() }
