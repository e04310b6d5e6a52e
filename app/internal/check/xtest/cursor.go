package xtest

// Cursor returns the pixels of the cursor that shows, as ARGB.
func (s *Server) Cursor() (pixels []byte) {
	const (
		queryExtension = 98
		extension      = "XFIXES"
		queryVersion   = 0 << 8
		getCursorImage = 4 << 8
	)
	s.talk(func(c client) {
		c.request(queryExtension, []byte(extension), uint32(len(extension)))
		opcode := uint16(c.reply(32, true)[9])
		c.request(opcode|queryVersion, nil, 4, 0)
		c.answer()
		c.request(opcode|getCursorImage, nil)
		_, pixels = c.answer()
	})
	return pixels
}
