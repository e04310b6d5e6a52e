package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	glbHeaderBytes   = 12 // magic, version, length
	chunkHeaderBytes = 8  // length, type
)

// split returns a file's JSON, and its binary chunk if it has one. The content tells a .glb from a
// .gltf, not the name.
func split(data []byte) (text, bin []byte, err error) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		return splitGLB(data)
	}
	text = withoutBOM(data)
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return nil, nil, errors.New("the file is empty")
	case start[0] == '{':
		return text, nil, nil
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return nil, nil, errors.New("the file is UTF-16 text; save it as UTF-8, as glTF requires")
	}
	return nil, nil, errors.New("not a glTF file: it is neither a JSON object nor GLB")
}

func withoutBOM(text []byte) []byte {
	return bytes.TrimPrefix(text, []byte("\ufeff"))
}

func splitGLB(data []byte) (text, bin []byte, err error) {
	if len(data) < glbHeaderBytes {
		return nil, nil, errors.New("the file is truncated within its GLB header")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("GLB version %d is not supported, only 2", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("the file is truncated: it has %d of its %d bytes", len(data), length)
	}
	for rest := data[glbHeaderBytes:max(length, glbHeaderBytes)]; len(rest) >= chunkHeaderBytes; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeaderBytes])
		rest = rest[chunkHeaderBytes:]
		if size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("the GLB chunk %q is truncated: it has %d of its %d bytes", kind, len(rest), size)
		}
		switch {
		case kind == "JSON" && text == nil:
			text = rest[:size]
		case kind == "BIN\x00" && bin == nil:
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB has no JSON chunk")
	}
	// Some exporters pad with zeros instead of spaces.
	return bytes.TrimRight(withoutBOM(text), "\x00"), bin, nil
}
