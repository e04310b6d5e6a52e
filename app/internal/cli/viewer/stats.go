package viewer

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/gpu"
)

const (
	// Figures that changed every frame could not be read, so they are means over this long.
	meterSeconds = 0.5
	// The graph has a bar for the slowest frame in each short span.
	graphBars, barSeconds = 56, 0.1
)

// meter gathers the statistics that the overlay shows.
type meter struct {
	shown, sum engine.Stats
	samples    time.Duration
	due        float64

	graph [graphBars]time.Duration // a ring
	bar   int
}

func (m *meter) add(s engine.Stats, now float64) {
	for ; m.bar < int(now/barSeconds); m.bar++ {
		m.graph[(m.bar+1)%graphBars] = 0
	}
	m.graph[m.bar%graphBars] = max(m.graph[m.bar%graphBars], s.Frame)

	m.samples, m.sum.Frame, m.sum.CPU = m.samples+1, m.sum.Frame+s.Frame, m.sum.CPU+s.CPU
	for _, pass := range s.Passes {
		if at := slices.IndexFunc(m.sum.Passes, func(p gpu.PassTime) bool { return p.Name == pass.Name }); at >= 0 {
			m.sum.Passes[at].Time += pass.Time
		} else {
			m.sum.Passes = append(m.sum.Passes, pass)
		}
	}
	if len(m.sum.Passes) > 0 && len(m.shown.Passes) == 0 { // the first times come a few frames late
		m.sum, m.samples, m.due = s, 1, now
		m.sum.Passes = slices.Clone(s.Passes)
	}
	if now < m.due {
		return
	}
	s.Frame, s.CPU, s.Passes = m.sum.Frame/m.samples, m.sum.CPU/m.samples, m.sum.Passes
	for i := range s.Passes {
		s.Passes[i].Time /= m.samples
	}
	m.shown, m.sum, m.samples, m.due = s, engine.Stats{}, 0, now+meterSeconds
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// counts leaves out the features that the scene does not use.
func counts(c engine.Counters) [][2]string {
	rows := [][2]string{
		{"Views", strconv.Itoa(c.ViewsRendered)}, {"Instances", strconv.Itoa(c.InstancesDrawn)}, {"Lights", strconv.Itoa(c.LightsVisible)},
		{"Shadow tiles", strconv.Itoa(c.ShadowTilesDrawn)}, {"Particles", strconv.Itoa(c.ParticlesAlive)},
		{"Draw calls", strconv.Itoa(c.DrawCalls)}, {"Uploaded", fmt.Sprintf("%.1f kB", float64(c.BytesUploaded)/1000)},
	}
	return slices.DeleteFunc(rows, func(r [2]string) bool { return r[1] == "0" })
}

// paint fills the top right corner, and returns where its panel starts.
func (m *meter) paint(t *engine.Tick) (left float32) {
	const inner, line, graphHeight, gap = 4 * graphBars, 18, 28, 10
	s, rows := &m.shown, append([][2]string{{"Quality", m.shown.Quality.String()}}, counts(m.shown.Counters)...)
	left = t.Input.Points()[0] - margin - inner - 2*padding
	b := brushAt(t, left, margin)
	b.panel(inner+2*padding, 2*padding+46+graphHeight+2*gap+line*float32(2+len(s.Passes)+len(rows)), 10)
	b.origin[0], b.origin[1] = b.origin[0]+padding, b.origin[1]+padding

	b.text(0, -4, engine.Text{Text: fmt.Sprintf("%.0f fps", 1/max(s.Frame.Seconds(), 1e-4)), Size: 22, Color: bright})
	b.textEndingAt(inner, 5, label(milliseconds(s.Frame), muted))
	b.text(0, 25, wrap(engine.Text{Text: s.Adapter, Size: 11, Color: muted}, inner, 1))
	b.origin[1] += 46
	slowest := max(slices.Max(m.graph[:]), 2*s.Frame, 1)
	for i := range graphBars {
		height := max(graphHeight*float32(m.graph[(m.bar+1+i)%graphBars])/float32(slowest), 1)
		b.rect(4*float32(i), graphHeight-height, 3, height, 1, amber.Vec3().Vec4(0.8))
	}
	b.origin[1] += graphHeight + gap

	entry := func(name engine.Text, value string) {
		b.text(0, 1, name)
		b.textEndingAt(inner, 1, engine.Text{Text: value, Size: 12, Mono: true, Color: name.Color})
		b.origin[1] += line
	}
	entry(label("CPU", bright), milliseconds(s.CPU))
	var total time.Duration
	for _, pass := range s.Passes {
		total += pass.Time
	}
	if total == 0 {
		entry(label("GPU", bright), "not timed")
	} else {
		entry(label("GPU", bright), milliseconds(total))
	}
	for _, pass := range s.Passes {
		b.rect(-4, 1, (inner+8)*float32(pass.Time)/float32(max(total, 1)), line-2, 3, amber.Vec3().Vec4(0.22))
		entry(label(pass.Name, muted), milliseconds(pass.Time))
	}
	b.rect(0, gap/2, inner, 1, 0, rim)
	b.origin[1] += gap
	for _, r := range rows {
		entry(label(r[0], muted), r[1])
	}
	return left
}
