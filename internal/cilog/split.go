package cilog

import (
	"bytes"
	"io"
)

// maxRow is how much of one row is read. It leaves room for colour codes in a
// line that fills half of the usual budget.
const maxRow = 16 << 10

// split calls emit for each row of a log, with the number of its line. A
// carriage return starts a new row on the same line, as a progress bar does.
// The bytes are good only during the call.
func split(log io.Reader, emit func(number int, row []byte)) error {
	var (
		buffer = make([]byte, 64<<10)
		row    = make([]byte, 0, maxRow)
		number = 1
	)
	take := func(part []byte) { row = append(row, part[:min(len(part), maxRow-len(row))]...) }
	flush := func() {
		if len(row) > 0 {
			emit(number, row)
			row = row[:0]
		}
	}
	for {
		n, err := log.Read(buffer)
		for piece := range bytes.Lines(buffer[:n]) {
			piece, ended := bytes.CutSuffix(piece, []byte("\n"))
			for more := true; more; {
				var part []byte
				part, piece, more = bytes.Cut(piece, []byte("\r"))
				take(part)
				if more || ended {
					flush()
				}
			}
			if ended {
				number++
			}
		}
		if err == io.EOF {
			flush()
			return nil
		}
		if err != nil {
			return err
		}
	}
}
