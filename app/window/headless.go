//go:build headless

package window

import (
	"context"
	"fmt"

	"github.com/sconce3d/sconce/app/engine"
)

func run(context.Context, *engine.Engine, Config, engine.Game) error {
	return fmt.Errorf("%w: this program was built without a window (-tags headless)", ErrNoDisplay)
}
