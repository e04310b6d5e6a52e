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

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/wholefile"
	"github.com/sconce3d/sconce/gpu/printable"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`
	gpuFlags

	View   viewCommand   `cmd:"" help:"Look around a scene in a window."`
	Edit   editCommand   `cmd:"" help:"Edit a scene, its effects and its particles in a window."`
	Render renderCommand `cmd:"" help:"Render a scene to an image file."`
	Bake   bakeCommand   `cmd:"" help:"Work out a scene's indirect light, and save it for --probes."`
	Bench  benchCommand  `cmd:"" help:"Time a scene's frames and passes."`
	Web    webCommand    `cmd:"" help:"Build a game for the browser."`
	Info   infoCommand   `cmd:"" help:"List the adapters, demos and effects, or what a scene holds."`
}

// gpuFlags choose among the adapters that sconce info lists.
type gpuFlags struct {
	Adapter string `placeholder:"NAME" help:"Use a GPU whose name holds this. Default: WGPU_ADAPTER_NAME, else the best."`
	Backend string `placeholder:"vulkan|metal|dx12" help:"Default: WGPU_BACKEND, else any."`
}

// newEngine returns one that warns on the console, and heeds the flags.
func (c *console) newEngine(config engine.Config) *engine.Engine {
	config.Warn, config.Adapter, config.Backend = c.warn, c.Adapter, c.Backend
	return engine.New(config)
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
	gpuFlags
}

func (c *console) warn(message string) {
	fmt.Fprintln(c.err, "sconce: warning:", printable.Message(message))
}

func main() {
	os.Exit(run(&console{Context: interruptible(), out: os.Stdout, err: os.Stderr}, os.Args[1:]))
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
	var given commands
	parser := kong.Must(&given, kong.Name("sconce"), kong.Writers(c.out, c.err), kong.WithHyphenPrefixedParameters(true),
		kong.Description("A renderer for glTF scenes."), kong.Vars{"version": "sconce " + version()})
	parsed, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(c.err, "sconce: %s (see %s --help)\n", printable.Message(err.Error()), commandOf(err))
		return exitUsage
	}
	out := bufio.NewWriter(c.out) // which keeps the first error, such as that of a full disk
	if err := cmp.Or(parsed.Run(&console{c.Context, out, c.err, given.gpuFlags}), out.Flush()); err != nil {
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
