// Command sconce shows, renders, bakes and measures glTF files and scene files. Run it with --help.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/sconce3d/sconce/app/internal/base/printable"
	"github.com/sconce3d/sconce/app/internal/cli/wholefile"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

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
	os.Exit(run(&console{interruptible(), os.Stdout, os.Stderr}, os.Args[1:]))
}

// interruptible returns a context that Ctrl-C ends. A second one ends the process at once.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel(errors.New("interrupted"))
		<-signals
		wholefile.Exit(exitFailed)
	}()
	return ctx
}

func run(c *console, args []string) int {
	parser := kong.Must(&commands{}, kong.Name("sconce"), kong.Writers(c.out, c.err), kong.WithHyphenPrefixedParameters(true),
		kong.Description("A renderer for glTF scenes."), kong.Vars{"version": "sconce " + version()})
	parsed, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(c.err, "sconce: %s (see %s --help)\n", printable.Message(err.Error()), commandOf(err))
		return exitUsage
	}
	out := bufio.NewWriter(c.out) // which keeps the first error, such as that of a full disk
	if err := cmp.Or(parsed.Run(&console{c.Context, out, c.err}), out.Flush()); err != nil {
		fmt.Fprintln(c.err, "sconce:", printable.Message(err.Error()))
		return exitFailed
	}
	return exitDone
}

// commandOf returns the command whose help bears on an error of usage.
func commandOf(err error) string {
	if usage, ok := errors.AsType[*kong.ParseError](err); ok && usage.Context != nil && usage.Context.Selected() != nil {
		return "sconce " + usage.Context.Selected().Name
	}
	return "sconce"
}
