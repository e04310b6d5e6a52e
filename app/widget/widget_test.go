package widget

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
)

// menu is a game's, with one of each widget.
type menu struct {
	*engine.Headless
	t     *testing.T
	ui    UI
	drawn map[string]Box

	plays  int
	loud   bool
	volume float64
	name   string
	level  string
	paint  mgl32.Vec3
}

func newMenu(t *testing.T) *menu {
	m := &menu{t: t, drawn: map[string]Box{}, volume: 0.5, level: "easy"}
	m.ui.Drawn = func(name string, box Box) { m.drawn[name] = box }
	var err error
	m.Headless, err = engine.New(engine.Config{Warn: func(string) {}}).Headless(400, 600, func(t *engine.Tick) error {
		m.ui.Frame(t, func() {
			ui, column := &m.ui, Box{0, 0, 200, 300}
			if ui.Button(column.CutTop(30), "Play") {
				m.plays++
			}
			ui.Checkbox(column.CutTop(30), "Loud", m.loud, func(on bool) { m.loud = on })
			ui.Slider(column.CutTop(30), "volume", m.volume, Range{High: 1}, func(x float64) { m.volume = x })
			ui.Choice(column.CutTop(30), "level", m.level, []string{"easy", "hard"}, func(word string) { m.level = word })
			ui.Field(column.CutTop(30), TextField{ID: "name", Text: m.name, Set: func(text string) { m.name = text }})
			ui.Color(column.CutTop(30), "paint", m.paint, false, func(c mgl32.Vec3) { m.paint = c })
		})
		return nil
	})
	require.NoError(t, err)
	t.Cleanup(m.Release)
	m.tick()
	return m
}

func (m *menu) tick() { require.NoError(m.t, m.Advance(time.Second/20)) }

// strike presses keys or buttons, and releases them within the same tick.
func (m *menu) strike(keys ...engine.Key) {
	for _, key := range keys {
		m.Input.Press(key)
	}
	for _, key := range keys {
		m.Input.Release(key)
	}
	m.tick()
}

func (m *menu) click(name string, x, y float32) {
	m.Input.Cursor = m.drawn[name].At(x, y)
	m.strike(engine.MouseLeft)
}

func TestTheMouse(t *testing.T) {
	m := newMenu(t)
	m.click("Play", 0.5, 0.5)
	m.click("Loud", 0.5, 0.5)
	m.click("level", 0.5, 0.5)
	m.click("hard", 0.5, 0.5) // which lies over other widgets
	assert.Equal(t, []any{1, true, "hard", false}, []any{m.plays, m.loud, m.level, m.ui.Busy()})

	m.Input.Cursor = m.drawn["volume"].At(0.5, 0.5)
	m.Input.Press(engine.MouseLeft)
	m.tick()
	m.Input.Cursor = mgl32.Vec2{150, 15} // over the button
	m.strike(engine.MouseLeft)
	assert.Equal(t, []any{0.75, 1}, []any{m.volume, m.plays})

	m.click("paint", 0.5, 0.5)
	m.click("picker hue", 1.0/3, 0.5)
	m.click("picker shade", 0.9999, 0)
	assert.Equal(t, "#00ff00", HexOf(m.paint))
	m.click("Play", 0.5, 0.5)
	assert.Equal(t, []any{1, false}, []any{m.plays, m.ui.Busy()}, "the click only closes the picker")
}

func TestTyping(t *testing.T) {
	m := newMenu(t)
	m.click("volume", 0.5, 0.5)
	m.Input.Type("7,5")
	m.strike(engine.KeyTab)
	m.Input.Type("Ada Byron")
	m.strike(engine.KeyControl, engine.KeyShift, engine.KeyLeft)
	m.strike(engine.KeyControl, 'X')
	m.strike(engine.KeyHome)
	m.strike(engine.KeyControl, 'V')
	m.Input.Type(", ")
	m.strike(engine.KeyEnd, engine.KeyBackspace)
	assert.Empty(t, m.name)
	m.click("Play", 0.5, 0.5)
	assert.Equal(t, []any{1.0, "Byron, Ada", 1}, []any{m.volume, m.name, m.plays})

	m.click("name", 0.5, 0.5)
	m.Input.Type("lost")
	m.strike(engine.KeyEscape)
	assert.Equal(t, "Byron, Ada", m.name)
}

func TestAPadGoesThroughAMenuAndADialog(t *testing.T) {
	m := newMenu(t)
	m.ui.Navigate = true
	m.tick()
	push := func(buttons ...engine.Button) {
		for _, button := range buttons {
			m.Input.Gamepads[0].Press(button)
			m.Input.Gamepads[0].Release(button)
			m.tick()
		}
	}
	push(engine.PadDown, engine.PadSouth, engine.PadDown, engine.PadSouth, engine.PadDown, engine.PadLeft, engine.PadDown, engine.PadRight)
	assert.Equal(t, []any{1, true, 0.45, "hard"}, []any{m.plays, m.loud, m.volume, m.level})
	m.ui.Ask("Again?", "", Item{Label: "Yes", Do: func() { m.plays++ }}, Item{Label: "No"})
	m.tick()
	push(engine.PadSouth)
	assert.Equal(t, []any{2, false}, []any{m.plays, m.ui.Busy()})
}
