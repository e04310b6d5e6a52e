package imagefile

import "bytes"

// jpegScans counts the scans in a JPEG image. Like the decoder, it passes over bytes that are no marker.
func jpegScans(data []byte) (scans int) {
	const restart, startOfImage, endOfImage, startOfScan = 0xd0, 0xd8, 0xd9, 0xda
	for {
		_, data, _ = bytes.Cut(data, []byte{0xff})
		if len(data) < 3 || data[0] == endOfImage {
			return scans
		}
		marker, length := data[0], int(data[1])<<8|int(data[2])
		if marker == 0 || marker == 0xff || marker >= restart && marker <= startOfImage {
			continue // these have no length
		}
		if marker == startOfScan {
			scans++
		}
		data = data[min(1+length, len(data)):]
	}
}
