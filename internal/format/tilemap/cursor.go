package tilemap

import (
	"encoding/binary"
	"errors"
)

var errDamaged = errors.New("the map is cut short or damaged")

// A cursor reads binary data. After its first error it gives only zeros.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) fail(err error) {
	if c.rest = nil; c.err == nil {
		c.err = err
	}
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.fail(errDamaged)
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) byte() byte {
	if b := c.take(1); len(b) == 1 {
		return b[0]
	}
	return 0
}

func (c *cursor) int32() int {
	if b := c.take(4); len(b) == 4 {
		return int(int32(binary.LittleEndian.Uint32(b)))
	}
	return 0
}

// upTo reads a varint that may not exceed limit.
func (c *cursor) upTo(limit int) int {
	n, size := binary.Uvarint(c.rest)
	if size <= 0 || limit < 0 || n > uint64(limit) {
		c.fail(errDamaged)
		return 0
	}
	c.rest = c.rest[size:]
	return int(n)
}
