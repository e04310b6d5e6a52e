//go:build !headless

package window

import (
	"cmp"
	"context"
	"fmt"
	"syscall/js"

	"github.com/sconce3d/sconce/app/engine"
)

var document, navigator = js.Global().Get("document"), js.Global().Get("navigator")

func run(ctx context.Context, e *engine.Engine, config Config, game engine.Game) error {
	if !document.Truthy() {
		return fmt.Errorf("%w: the program is not running in a page", ErrNoDisplay)
	}
	selector := cmp.Or(config.Canvas, "canvas")
	element := document.Call("querySelector", selector)
	if !element.InstanceOf(js.Global().Get("HTMLCanvasElement")) {
		return fmt.Errorf("%w: the page has no canvas that matches %q", ErrNoDisplay, selector)
	}
	if document.Get("title").String() == "" {
		document.Set("title", config.Title)
	}
	c := newCanvas(element)
	defer c.close()
	return e.Run(ctx, c, game)
}
