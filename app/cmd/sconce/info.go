package main

import (
	"fmt"
	"image"
	"io"
	"text/tabwriter"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/demo"
	"github.com/sconce3d/sconce/app/internal/stage"
	"github.com/sconce3d/sconce/gpu"
)

type infoCommand struct {
	Scene string `arg:"" optional:"" help:"A .gltf or .glb file, or demo:NAME."`
}

func (i *infoCommand) Run(c *console) error {
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	if i.Scene == "" {
		return describeMachine(table)
	}
	model, err := stage.Open(i.Scene, c.warn)
	if err == nil {
		describeModel(table, model)
	}
	return err
}

func describeMachine(w io.Writer) error {
	adapters := gpu.Adapters()
	for _, a := range adapters {
		fmt.Fprintf(w, "adapter\t%s (%v, %v, %s)\n", a.Device, a.AdapterType, a.BackendType, a.Description)
	}
	for _, name := range demo.Names() {
		fmt.Fprintf(w, "demo\tdemo:%s\n", name)
	}
	if len(adapters) == 0 {
		return gpu.ErrNoAdapter
	}
	return nil
}

func describeModel(w io.Writer, model *asset.Model) {
	meshes, materials, images := map[*asset.Mesh]bool{}, map[*asset.Material]bool{}, map[*image.NRGBA]bool{}
	var instances, triangles int
	var lights [asset.Directional + 1]int
	for _, node := range model.Nodes {
		places := len(node.Copies)
		if node.Copies == nil {
			places = 1
		}
		for _, part := range node.Parts {
			meshes[part.Mesh], materials[part.Material] = true, true
			for _, m := range part.Material.Maps() {
				images[m.Image] = true
			}
			if instances += places; part.Mesh.Topology == asset.Triangles {
				triangles += places * len(part.Mesh.Indices) / 3
			}
		}
		if node.Light != nil {
			lights[node.Light.Kind]++
		}
	}
	delete(images, nil)
	fmt.Fprintf(w, "nodes\t%d\nmeshes\t%d\ninstances\t%d\ntriangles\t%d\nmaterials\t%d\nimages\t%d\n",
		len(model.Nodes), len(meshes), instances, triangles, len(materials), len(images))
	fmt.Fprintf(w, "lights\t%d point, %d spot, %d directional\n", lights[asset.Point], lights[asset.Spot], lights[asset.Directional])
	if box := model.Bounds(asset.Pose{}); box.Finite() {
		fmt.Fprintf(w, "bounds\t%.4g to %.4g m\n", box.Min, box.Max)
	}
	for _, shot := range stage.Shots(model) {
		fmt.Fprintf(w, "camera\t%s\n", printable(shot.Camera.Name))
	}
}
