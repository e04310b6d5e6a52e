package graph

import (
	"fmt"

	"github.com/sconce3d/sconce/gpu/printable"
)

// Error is a fault in a graph.
type Error struct {
	File string
	// Node is the name of the node that is at fault, if one is. Otherwise Line may be set.
	Node    string
	Line    int
	Message string
}

// Error returns the file, the node or the line, and the message.
func (e *Error) Error() string {
	place := ""
	if e.Node != "" {
		place = fmt.Sprintf(": node %.60q", e.Node)
	} else if e.Line > 0 {
		place = fmt.Sprint(": line ", e.Line)
	}
	return printable.Name(e.File) + place + ": " + printable.Name(e.Message)
}

func (g *Graph) fault(node, format string, args ...any) error {
	return &Error{File: g.Name, Node: node, Message: fmt.Sprintf(format, args...)}
}
