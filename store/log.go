package store

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"simstudy/power"
)

// A checkpoint file is a log of records, to which one process appends. Each
// record follows a header, whose numbers are little-endian uint32:
//
//	magic | key | from | to | size of the record | its CRC-32C | the header's CRC-32C
//
// So damage costs only the records that it touches.
const (
	logSuffix  = ".checkpoint"
	magic      = "\x89SSR"
	headerSize = len(magic) + len(power.Key{}) + 5*4
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

type recordID struct {
	power.Key
	power.Range
}

// An entry says where a record lies.
type entry struct {
	recordID
	log       string // its path
	offset    int64
	size, sum uint32
}

func entryFor(id recordID, record []byte) entry {
	return entry{recordID: id, size: uint32(len(record)), sum: checksum(record)}
}

func (e entry) appendHeader(out []byte) []byte {
	start := len(out)
	out = append(append(out, magic...), e.Key[:]...)
	for _, number := range []uint32{uint32(e.From), uint32(e.To), e.size, e.sum} {
		out = binary.LittleEndian.AppendUint32(out, number)
	}
	return binary.LittleEndian.AppendUint32(out, checksum(out[start:]))
}

func parseHeader(header []byte) (e entry, ok bool) {
	number := func(i int) uint32 { return binary.LittleEndian.Uint32(header[len(magic)+len(e.Key)+4*i:]) }
	if !bytes.HasPrefix(header, []byte(magic)) || checksum(header[:headerSize-4]) != number(4) {
		return e, false
	}
	e.Key = power.Key(header[len(magic):])
	e.From, e.To, e.size, e.sum = int(number(0)), int(number(1)), number(2), number(3)
	return e, e.From < e.To
}

// scanLog visits a log's entries without reading their records, and reports
// whether it had to search for one past damage. A record that is cut short is
// not damage: its writer may be at work, or have been killed.
func scanLog(path string, visit func(entry)) (damaged bool, err error) {
	log, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer log.Close() //nolint:errcheck // only read
	info, err := log.Stat()
	if err != nil {
		return false, err
	}
	size := info.Size()
	reader := bufio.NewReaderSize(io.NewSectionReader(log, 0, size), 16<<10)
	for offset := int64(0); offset+int64(headerSize) <= size; {
		header, err := reader.Peek(headerSize)
		if err != nil {
			return damaged, fmt.Errorf("cannot read %s: %w", path, err)
		}
		step := int64(1)
		e, ok := parseHeader(header)
		if ok {
			e.log, e.offset = path, offset+int64(headerSize)
			step = int64(headerSize) + int64(e.size)
			if offset+step <= size {
				visit(e)
			}
		} else {
			damaged = true
		}
		offset += step
		if step <= int64(reader.Buffered()) {
			_, _ = reader.Discard(int(step)) // cannot fail within the buffer
		} else {
			reader.Reset(io.NewSectionReader(log, offset, size-offset))
		}
	}
	return damaged, nil
}
