package frame

// abandoned unwinds a frame's passes. It never leaves [Try].
type abandoned struct{ cause error }

// Check abandons the frame if there is an error.
func Check(err error) {
	if err != nil {
		panic(abandoned{err})
	}
}

// Must is [Check] for a call that also returns a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Try runs some passes, and returns the error for which they were abandoned.
func Try(passes func()) (err error) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case abandoned:
			err = reason.cause
		default:
			panic(reason)
		}
	}()
	passes()
	return nil
}
