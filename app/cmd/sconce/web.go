package main

import (
	"fmt"

	"github.com/sconce3d/sconce/app/internal/cli/webpage"
)

type webCommand struct {
	Package string   `arg:"" optional:"" default:"." help:"The game's main package (default: the one in this folder)."`
	Output  string   `short:"o" default:"web" placeholder:"FOLDER" help:"Where to put the site (default ${default})."`
	Assets  []string `placeholder:"PATH" sep:"none" help:"A file or folder to copy beside the page. It may be given again."`
	Title   string   `placeholder:"TEXT" help:"The page's title while it loads. Default: the window's."`
	Page    string   `placeholder:"FILE" help:"Your own index.html."`
}

func (w *webCommand) Run(c *console) error {
	if err := (webpage.Site{Package: w.Package, Folder: w.Output, Title: w.Title, Page: w.Page, Assets: w.Assets}).Build(c); err != nil {
		return err
	}
	fmt.Fprintf(c.out, "Serve %s from localhost, or over HTTPS.\n", w.Output)
	return nil
}
