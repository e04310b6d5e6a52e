package gpu

import "github.com/oliverbestmann/webgpu/wgpu"

// NewTimerThatIs late or not, whatever the system.
var NewTimerThatIs = newTimer

// Buffer returns the one that holds the bytes.
func (s Staged) Buffer() *wgpu.Buffer { return s.buffer }
