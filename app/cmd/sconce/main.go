// Command sconce shows, renders, bakes and measures glTF files and scene files. Run it with --help.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/sconce3d/sconce/app/internal/printable"
)

type commands struct {
	View   viewCommand   `cmd:"" help:"Look around a scene in a window."`
	Render renderCommand `cmd:"" help:"Render a scene to an image file."`
	Bake   bakeCommand   `cmd:"" help:"Work out a scene's indirect light, and save it for --probes."`
	Bench  benchCommand  `cmd:"" help:"Time a scene's frames and passes."`
	Info   infoCommand   `cmd:"" help:"List the adapters, demos and effects, or what a scene holds."`
}

// The exit statuses.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

// console is a command's surroundings. Its context ends on Ctrl-C.
type console struct {
	context.Context
	out, err io.Writer
}

func (c *console) warn(message string) {
	fmt.Fprintln(c.err, "sconce: warning:", printable.Message(message))
}

func main() {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(interrupted, stop) // a second Ctrl-C ends the process at once
	os.Exit(run(&console{interrupted, os.Stdout, os.Stderr}, os.Args[1:]))
}

func run(c *console, args []string) int {
	parser := kong.Must(&commands{}, kong.Name("sconce"), kong.Writers(c.out, c.err), kong.WithHyphenPrefixedParameters(true),
		kong.Description("A renderer for glTF scenes."))
	parsed, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(c.err, "sconce: %s (see sconce --help)\n", printable.Message(err.Error()))
		return exitUsage
	}
	if err := parsed.Run(c); err != nil {
		fmt.Fprintln(c.err, "sconce:", printable.Message(err.Error()))
		return exitFailed
	}
	return exitDone
}
