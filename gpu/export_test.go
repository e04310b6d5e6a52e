package gpu

// NewTimerThatIs late or not, whatever the system.
var NewTimerThatIs = newTimer
