// Command viewer is sconce view for the web site. Its address may name a demo, as in ?demo=atrium&gi=off.
package main

import (
	"context"
	"encoding"
	"fmt"
	"log"
	"net/url"
	"strings"
	"syscall/js"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/viewer"
	"github.com/sconce3d/sconce/app/window"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	e := engine.New(engine.Config{TickRate: viewer.TickRate})
	config := viewer.Config{InPage: true, Warn: e.Warn}
	query, _ := url.ParseQuery(strings.TrimPrefix(js.Global().Get("location").Get("search").String(), "?")) // it keeps what is sound
	if name := query.Get("demo"); name != "" {
		config.Scene = "demo:" + name
	}
	for name, option := range map[string]encoding.TextUnmarshaler{"gi": &config.Options.GI, "quality": &config.Options.Quality} {
		if !query.Has(name) {
			continue
		}
		if err := option.UnmarshalText([]byte(query.Get(name))); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	game := viewer.New(e, config)
	defer game.Close()
	return window.Run(context.Background(), e, window.Config{}, game.Tick)
}
