package wgsl

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Error is a compiler's complaint, placed in the file that it is about.
type Error struct {
	File         string
	Line, Column int // from 1
	Message      string
	Text         string // the offending line
}

// Error returns "file:line:column: message", and the offending line below it.
func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s\n\t%.300s", printable(e.File), e.Line, e.Column, printable(e.Message), printable(e.Text))
}

// printable keeps a file's text from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, text)
}

// These match the reports of naga, the compiler in wgpu.
var (
	reportedPlace  = regexp.MustCompile(`┌─ .*:(\d+):(\d+)`)
	reportedCause  = regexp.MustCompile(`(?m)(?:error: |^\s*= )(.+)$`)
	underlinedLine = regexp.MustCompile(`(?m)^\s*(\d+) │.*\n\s*│[ │]*\^`)
)

// Explain turns an error from compiling s into an [*Error]. An error with no place is returned as it is.
func (s Source) Explain(err error) error {
	if err == nil {
		return nil
	}
	report := err.Error()
	place := reportedPlace.FindStringSubmatch(report)
	if place == nil {
		return err
	}
	line, _ := strconv.Atoi(place[1])
	column, _ := strconv.Atoi(place[2])
	// A type error is headed by the whole function; the fault itself is underlined further down.
	if marks := underlinedLine.FindAllStringSubmatch(report, -1); marks != nil && strings.Contains(report, "╭") {
		line, _ = strconv.Atoi(marks[len(marks)-1][1])
		column = 1
	}
	var causes []string
	for _, match := range reportedCause.FindAllStringSubmatch(report, -1) {
		causes = append(causes, strings.TrimSpace(match[1]))
	}
	return cmp.Or(s.ErrorAt(line, column, strings.Join(causes, ": ")), err)
}

// ErrorAt returns an [*Error] for a place in the text of s, counted from 1, or nil if it has no such line.
func (s Source) ErrorAt(line, column int, message string) error {
	for _, f := range s.files {
		count := strings.Count(f.text, "\n")
		if line >= 1 && line <= count {
			return &Error{f.name, line, column, message, strings.TrimSpace(strings.Split(f.text, "\n")[line-1])}
		}
		line -= count
	}
	return nil
}
