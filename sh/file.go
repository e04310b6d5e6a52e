package sh

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// Why [ReadBaked] refuses a file.
var (
	ErrNotBaked  = errors.New("not a file of baked probes")
	ErrNewer     = errors.New("the file is of a newer version")
	ErrTruncated = errors.New("the file is cut short")
	ErrDamaged   = errors.New("the file is damaged")
)

const (
	// fileMagic, like PNG's, does not survive being treated as text.
	fileMagic = "\x89SHP\r\n\x1a\n"
	// fileVersion is written, and is the newest that is read. Every older one stays readable.
	fileVersion = 1
	// maxPackedBytes is more than MaxProbes take, even if they do not compress.
	maxPackedBytes = 128 << 20
)

// fileHeader is followed by the body, packed by DEFLATE. All numbers are little-endian.
type fileHeader struct {
	Magic   [len(fileMagic)]byte
	Version uint32
	// Size and Checksum, a CRC-32, are those of the packed body.
	Size, Checksum uint32
}

// Write writes a file that [ReadBaked] reads back exactly, in this release and every later one.
// If the probes do not match their layout it writes nothing.
func (b *Baked) Write(w io.Writer) error {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.DefaultCompression) // only a bad level fails
	if err := errors.Join(b.writeBody(packer), packer.Close()); err != nil {
		return err
	}
	header := fileHeader{Version: fileVersion, Size: uint32(packed.Len()), Checksum: crc32.ChecksumIEEE(packed.Bytes())}
	copy(header.Magic[:], fileMagic)
	if err := binary.Write(w, binary.LittleEndian, header); err != nil {
		return err
	}
	_, err := packed.WriteTo(w)
	return err
}

// ReadBaked reads what [Baked.Write] wrote, and nothing beyond it. An error is the reader's own, or
// wraps [ErrNotBaked], [ErrNewer], [ErrTruncated] or [ErrDamaged].
func ReadBaked(r io.Reader) (*Baked, error) {
	header, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	packed, err := io.ReadAll(io.LimitReader(r, int64(header.Size)))
	switch {
	case err != nil:
		return nil, err
	case len(packed) < int(header.Size):
		return nil, fmt.Errorf("%w: %d bytes are missing", ErrTruncated, int(header.Size)-len(packed))
	case crc32.ChecksumIEEE(packed) != header.Checksum:
		return nil, fmt.Errorf("%w: its checksum does not match", ErrDamaged)
	}
	baked, err := readBody(flate.NewReader(bytes.NewReader(packed)))
	if err != nil {
		return nil, fmt.Errorf("%w: %v", ErrDamaged, err)
	}
	return baked, nil
}

func readHeader(r io.Reader) (header fileHeader, err error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(binary.Size(header))))
	if err != nil {
		return header, err
	}
	_, short := binary.Decode(data, binary.LittleEndian, &header)
	switch {
	case len(data) == 0:
		err = fmt.Errorf("%w: it is empty", ErrTruncated)
	case !bytes.HasPrefix([]byte(fileMagic), data[:min(len(data), len(fileMagic))]):
		err = ErrNotBaked
	case short != nil:
		err = fmt.Errorf("%w: it ends in its header", ErrTruncated)
	case header.Version > fileVersion:
		err = fmt.Errorf("%w, %d, and this release reads up to version %d", ErrNewer, header.Version, fileVersion)
	case header.Version == 0 || header.Size > maxPackedBytes:
		err = fmt.Errorf("%w: its header gives version %d and %d bytes", ErrDamaged, header.Version, header.Size)
	}
	return header, err
}
