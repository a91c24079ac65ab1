package xnb

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/pierrec/lz4/v4"

	"schedlint/internal/base/limit"
)

// Limits on a body once expanded. Data has the lower one since it grows again as strings and JSON.
const (
	maxDataSize  = 4 << 20
	maxMediaSize = 128 << 20
)

const (
	magic                = "XNB"
	formatVersion        = 5
	flagLZX              = 0x80
	flagLZ4              = 0x40
	plainHeaderSize      = 10
	compressedHeaderSize = 14

	// lz4BestRatio is the most that one byte of LZ4 can expand to.
	lz4BestRatio = 255
	wholeBody    = math.MaxInt
)

// expand returns what follows the header, and its full size. It may stop once it has need bytes.
func expand(data []byte, limit, need int) (payload []byte, size int, err error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, 0, errors.New("the file is not in the XNB format")
	}
	if len(data) < compressedHeaderSize {
		return nil, 0, errCutShort
	}
	version, flags := data[4], data[5]
	if version != formatVersion {
		return nil, 0, fmt.Errorf("the XNB file has format version %d, and only version %d can be read", version, formatVersion)
	}
	if flags&(flagLZX|flagLZ4) == 0 {
		// The stated length is not needed here, so a repacking tool that gets it wrong does no harm.
		payload = data[plainHeaderSize:]
		if len(payload) > limit {
			return nil, 0, tooLarge(limit)
		}
		return payload, len(payload), nil
	}

	fileSize := int64(binary.LittleEndian.Uint32(data[6:]))
	bodySize := int64(binary.LittleEndian.Uint32(data[10:]))
	switch {
	case fileSize > int64(len(data)):
		return nil, 0, errCutShort
	case fileSize < compressedHeaderSize:
		return nil, 0, damaged("it states a length of %d bytes", fileSize)
	case bodySize > int64(limit):
		return nil, 0, tooLarge(limit)
	}
	packed, size := data[compressedHeaderSize:fileSize], int(bodySize)
	if flags&flagLZX != 0 {
		payload, err = expandLZX(packed, size, need)
	} else {
		payload, err = expandLZ4(packed, size)
	}
	return payload, size, err
}

func expandLZ4(packed []byte, size int) ([]byte, error) {
	if size/lz4BestRatio <= len(packed) {
		payload := make([]byte, size)
		if n, err := lz4.UncompressBlock(packed, payload); err == nil && n == size {
			return payload, nil
		}
	}
	return nil, damaged("its compressed data does not expand to the stated %d bytes", size)
}

func tooLarge(most int) error {
	return fmt.Errorf("the XNB file holds more than %d MiB, %w for this kind of asset", most>>20, limit.ErrOurs)
}
