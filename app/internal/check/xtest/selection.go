package xtest

import (
	"net/url"

	"github.com/stretchr/testify/require"
)

// The clipboard and dragging are both X11's selections: one client owns a name, and another asks it for the data.
const (
	createWindow      = 1
	getProperty       = 20
	setSelectionOwner = 22
	convertSelection  = 24
	selectionRequest  = 30
	selectionNotify   = 31
)

// Clipboard pastes into another program, and returns the text.
func (s *Server) Clipboard() (text string) {
	s.talk(func(c client) {
		window, name := c.newWindow(), c.atom("CLIPBOARD")
		c.request(convertSelection, nil, window, name, c.atom("UTF8_STRING"), name, 0)
		c.event(selectionNotify)
		c.request(getProperty, nil, window, name, 0, 0, 1<<16)
		head, tail := c.answer()
		text = string(tail[:order.Uint32(head[16:])])
	})
	return text
}

// Copy copies text in another program, calls paste, and ends that program once the text has been asked for.
func (s *Server) Copy(text string, paste func()) {
	s.talk(func(c client) {
		c.own("CLIPBOARD")
		paste()
		c.serve(text)
	})
}

// Drop drags files from another program, and drops them on a window, at a pixel of the screen.
func (s *Server) Drop(window uint32, x, y int, paths ...string) {
	var list string
	for _, path := range paths {
		list += (&url.URL{Scheme: "file", Path: path}).String() + "\r\n"
	}
	s.talk(func(c client) {
		// Version 1 of XDND sends no last message, which would find this client gone.
		const version = 1
		source, enter, position, drop := c.own("XdndSelection"), c.atom("XdndEnter"), c.atom("XdndPosition"), c.atom("XdndDrop")
		tell := func(what, a, b uint32) {
			c.request(sendEvent, nil, window, 0, clientMessage|32<<8, window, what, source, a, b, 0, 0)
		}
		tell(enter, version<<24, c.atom("text/uri-list"))
		tell(position, 0, uint32(x<<16|y))
		c.event(clientMessage)
		tell(drop, 0, 0)
		c.serve(list)
	})
}

func (c client) newWindow() uint32 {
	const inputOnly = 2
	c.request(createWindow, nil, c.firstID, c.root(), 0, 1<<16|1, inputOnly<<16, 0, 0)
	return c.firstID
}

func (c client) own(selection string) (window uint32) {
	window = c.newWindow()
	c.request(setSelectionOwner, nil, window, c.atom(selection), 0)
	c.atom(selection) // waits until it is so
	return window
}

// serve answers one request for a selection.
func (c client) serve(data string) {
	event := c.event(selectionRequest)
	word := func(i int) uint32 { return order.Uint32(event[4*i:]) }
	time, requestor, selection, target, property := word(1), word(3), word(4), word(5), word(6)
	c.request(changeProperty, []byte(data), requestor, property, target, 8, uint32(len(data)))
	c.request(sendEvent, nil, requestor, 0, selectionNotify, time, requestor, selection, target, property, 0, 0)
}

func (c client) event(code byte) []byte {
	const sentByAClient = 0x80
	event := c.reply(32, false)
	require.Equal(c.t, code, event[0]&^sentByAClient, "an unexpected event: % x", event)
	return event
}
