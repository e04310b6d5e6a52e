package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
)

func (r *benchResult) print(w io.Writer) {
	line := func(name, format string, value any) { fmt.Fprintf(w, "%-20s "+format+"\n", name, value) }
	const ms, count, mib = "%9.3f ms", "%9d", "%9.1f MiB"
	fmt.Fprintf(w, "%s\n\n", r.Adapter)
	line("frame", ms, r.MsPerFrame)
	line(fmt.Sprintf("worst of %d", r.WorstOf), ms, r.WorstMs)
	line("CPU", ms, r.CPUMs)
	fmt.Fprintln(w)
	for _, name := range r.passOrder {
		line(name, ms, r.Passes[name])
	}
	fmt.Fprintln(w)
	c := r.Counters
	line("lights visible", count, c.LightsVisible)
	line("instances drawn", count, c.InstancesDrawn)
	line("draw calls", count, c.DrawCalls)
	line("bytes uploaded", count, c.BytesUploaded)
	line("shadow tiles", count, c.ShadowTilesDrawn)
	line("particles alive", count, c.ParticlesAlive)
	line("views rendered", count, c.ViewsRendered)
	fmt.Fprintln(w)
	total := 0
	largestFirst := func(a, b string) int { return cmp.Or(r.Memory[b]-r.Memory[a], cmp.Compare(a, b)) }
	for _, system := range slices.SortedFunc(maps.Keys(r.Memory), largestFirst) {
		line(system, mib, float64(r.Memory[system])/(1<<20))
		total += r.Memory[system]
	}
	line("GPU memory", mib, float64(total)/(1<<20))
}
