// Package framebuf passes frames between goroutines.
package framebuf
