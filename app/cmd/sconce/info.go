package main

import (
	"fmt"
	"image"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/printable"
)

type infoCommand struct {
	Scene string `arg:"" optional:"" help:"A .gltf, .glb or .toml file, or demo:NAME."`
}

func (i *infoCommand) Run(c *console) error {
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	if i.Scene == "" {
		return describeMachine(table)
	}
	scene, _, err := stage.Open(i.Scene, c.warn)
	if err == nil {
		describeScene(table, scene)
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
	for _, name := range effects.Names() {
		effect, err := effects.Get(name)
		if err != nil {
			return err
		}
		describeEffect(w, name, effect)
	}
	if len(adapters) == 0 {
		return gpu.ErrNoAdapter
	}
	return nil
}

func describeEffect(w io.Writer, name string, effect *decalfx.Effect) {
	var places, params []string
	for _, use := range []struct {
		hooks decalfx.Trait
		place string
	}{{decalfx.VertexHook | decalfx.SurfaceHook, "materials"}, {decalfx.PostHook, "the picture"}, {decalfx.SourceHook, "projectors"}} {
		if effect.Has(use.hooks) {
			places = append(places, use.place)
		}
	}
	for _, param := range effect.Params() {
		params = append(params, param.Name)
	}
	fmt.Fprintf(w, "effect\t%s, for %s: %s\n", name, strings.Join(places, " or "), strings.Join(params, ", "))
}

func describeScene(w io.Writer, scene *stage.Scene) {
	c := census{meshes: map[*asset.Mesh]bool{}, materials: map[*asset.Material]bool{}, images: map[*image.NRGBA]bool{}}
	uses := map[*asset.Model]int{}
	for _, thing := range scene.Script.Things {
		if thing.Flock != nil {
			uses[thing.Model] += thing.Flock.Count
		} else if thing.Model != nil {
			uses[thing.Model]++
		}
		if thing.Light != nil {
			c.lights[thing.Light.Kind]++
		}
		if thing.Projector != nil {
			c.projectors++
		}
		if system := thing.Particles.System; system != nil {
			c.effects++
			for i := range system.Emitters {
				c.particles += system.Emitters[i].Capacity()
			}
		}
	}
	for model, times := range uses {
		c.count(model, times)
	}
	delete(c.images, nil)
	fmt.Fprintf(w, "nodes\t%d\nmeshes\t%d\ninstances\t%d\ntriangles\t%d\nmaterials\t%d\nimages\t%d\n",
		c.nodes, len(c.meshes), c.instances, c.triangles, len(c.materials), len(c.images))
	if c.levelled > 0 {
		fmt.Fprintf(w, "levels of detail\tin %d places; instances and triangles count the finest\n", c.levelled)
	}
	fmt.Fprintf(w, "lights\t%d point, %d spot, %d directional\n", c.lights[asset.Point], c.lights[asset.Spot], c.lights[asset.Directional])
	if c.lights[asset.Rectangle]+c.lights[asset.Tube] > 0 {
		fmt.Fprintf(w, "area lights\t%d rectangle, %d tube\n", c.lights[asset.Rectangle], c.lights[asset.Tube])
	}
	if posts := len(scene.Script.PostEffects); c.projectors+posts > 0 {
		fmt.Fprintf(w, "projectors\t%d\npost effects\t%d\n", c.projectors, posts)
	}
	if c.effects > 0 {
		fmt.Fprintf(w, "particle effects\t%d\nparticles\tat most %d\n", c.effects, c.particles)
	}
	if box := scene.Bounds(""); box.Finite() {
		fmt.Fprintf(w, "bounds\t%.4g to %.4g m\n", box.Min, box.Max)
	}
	for _, name := range scene.Cameras() {
		fmt.Fprintf(w, "camera\t%s\n", printable.Name(name))
	}
	for _, clip := range scene.Clips() {
		fmt.Fprintf(w, "animation\t%s, %.4g s\n", printable.Name(clip.Name), clip.Duration())
	}
	for _, name := range scene.Variants() {
		fmt.Fprintf(w, "variant\t%s\n", printable.Name(name))
	}
	for _, view := range scene.Script.Views {
		place := fmt.Sprintf("area %v", [...]float32{view.Area.X, view.Area.Y, view.Area.Width, view.Area.Height})
		if target := view.Target; target != nil {
			place = fmt.Sprintf("%s, %dx%d", target.Name, target.Width, target.Height)
		}
		fmt.Fprintf(w, "view\t%s\n", printable.Name(place+", from camera "+view.From.Lens.Name))
	}
}

// census counts what is shared once, and the rest wherever it is placed.
type census struct {
	meshes    map[*asset.Mesh]bool
	materials map[*asset.Material]bool
	images    map[*image.NRGBA]bool

	nodes, instances, triangles, projectors int
	effects, particles, levelled            int
	lights                                  [asset.Tube + 1]int
}

func (c *census) countMaterial(source *asset.Material) {
	c.materials[source] = true
	for _, m := range material.Maps(source) {
		c.images[m.Image] = true
	}
}

func (c *census) count(model *asset.Model, times int) {
	c.nodes += times * len(model.Nodes)
	for _, variant := range model.Variants {
		for _, m := range variant.Materials {
			c.countMaterial(m)
		}
	}
	for _, node := range model.Nodes {
		places := times * len(node.Copies)
		if node.Copies == nil {
			places = times
		}
		if len(node.Levels) > 0 {
			c.levelled += places
		}
		for level, part := range node.AllParts() {
			c.meshes[part.Mesh] = true
			c.countMaterial(part.Material)
			if level > 0 {
				continue
			}
			if c.instances += places; part.Mesh.Topology == asset.Triangles {
				c.triangles += places * len(part.Mesh.Indices) / 3
			}
		}
		if node.Light != nil {
			c.lights[node.Light.Kind] += times
		}
	}
}
