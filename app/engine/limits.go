package engine

import (
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/sh"
)

// checkProbes leaves the libraries to check their own parts of the config.
func (c *Config) checkProbes() error {
	switch {
	case c.ProbeCount < 0 || c.ProbeCount > sh.MaxProbes:
		return fmt.Errorf("the config's ProbeCount is %d, and not from 0 to the limit of %d", c.ProbeCount, sh.MaxProbes)
	case c.ProbesPerFrame < 0:
		return fmt.Errorf("the config's ProbesPerFrame is %d, and must not be negative", c.ProbesPerFrame)
	}
	return nil
}

// checkCopies comes before the engine makes its own copy of them.
func checkCopies(copies []asset.Transform) error {
	if len(copies) > instancing.MaxInstances {
		return fmt.Errorf("its %d copies are more than the limit of %d instances", len(copies), instancing.MaxInstances)
	}
	return nil
}

// checkCount fails a tick that has too many commands of a kind.
func (t *Tick) checkCount(kind string, count, limit int) {
	if count > limit {
		t.fail(fmt.Errorf("there are more than the limit of %d %s", limit, kind))
	}
}
