package xtest

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/stretchr/testify/require"
)

// Xvfb has no window manager, and xdotool cannot do its part. These few requests of the X11 protocol can.
const (
	internAtom     = 16
	changeProperty = 18
	sendEvent      = 25
	clientMessage  = 33
)

var order = binary.LittleEndian

// Close presses a window's close button.
func (s *Server) Close(window uint32) {
	s.talk(func(c client) {
		c.request(sendEvent, nil, window, 0, clientMessage|32<<8, window, c.atom("WM_PROTOCOLS"), c.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0)
	})
}

// Minimise minimises a window, or restores it.
func (s *Server) Minimise(window uint32, minimised bool) {
	state, verb := uint32(1), "windowmap"
	if minimised {
		state, verb = 3, "windowunmap"
	}
	s.Do("%s %d", verb, window)
	s.talk(func(c client) {
		name := c.atom("WM_STATE")
		c.request(changeProperty, nil, window, name, name, 32, 2, state, 0)
	})
}

// SetScale sets the pixels a point for programs that start later.
func (s *Server) SetScale(scale float64) {
	setting := fmt.Appendf(nil, "Xft.dpi: %v\n", 96*scale)
	root := s.root()
	s.talk(func(c client) {
		c.request(changeProperty, setting, root, c.atom("RESOURCE_MANAGER"), c.atom("STRING"), 8, uint32(len(setting)))
	})
}

func (s *Server) root() (root uint32) {
	_, err := fmt.Sscan(s.Do("search --maxdepth 0 --name .*"), &root)
	require.NoError(s.t, err)
	return root
}

type client struct {
	*Server
	net.Conn
	firstID uint32 // of those that it may give to what it creates
}

func (s *Server) talk(say func(client)) {
	conn, err := net.Dial("unix", "/tmp/.X11-unix/X"+s.number)
	require.NoError(s.t, err)
	defer conn.Close()
	require.NoError(s.t, conn.SetDeadline(time.Now().Add(Patience)))
	c := client{Server: s, Conn: conn}
	c.send([]byte{'l', 0, 11, 0, 11: 0})
	c.firstID = order.Uint32(c.reply(4*int(order.Uint16(c.reply(8, true)[6:])), false)[4:])
	say(c)
	c.atom("STRING") // its answer comes after any error
}

func (c client) send(message []byte) {
	_, err := c.Write(message)
	require.NoError(c.t, err)
}

func (c client) reply(size int, hasStatus bool) []byte {
	reply := make([]byte, size)
	_, err := io.ReadFull(c, reply)
	require.NoError(c.t, err)
	require.True(c.t, !hasStatus || reply[0] == 1, "the X server refused a request: % x", reply)
	return reply
}

// request takes an extension's minor opcode in the high byte.
func (c client) request(opcode uint16, tail []byte, words ...uint32) {
	padding := -len(tail) & 3
	message := order.AppendUint16(order.AppendUint16(nil, opcode), uint16(1+len(words)+(len(tail)+padding)/4))
	for _, word := range words {
		message = order.AppendUint32(message, word)
	}
	c.send(append(append(message, tail...), make([]byte, padding)...))
}

// answer reads a reply that has a tail.
func (c client) answer() (head, tail []byte) {
	head = c.reply(32, true)
	return head, c.reply(4*int(order.Uint32(head[4:])), false)
}

func (c client) atom(name string) uint32 {
	c.request(internAtom, []byte(name), uint32(len(name)))
	return order.Uint32(c.reply(32, true)[8:])
}
