package cli

import (
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

// Process is all that a command may know of its surroundings.
type Process struct {
	Args        []string
	Environ     []string
	In          io.Reader
	Out, ErrOut io.Writer
}

// Getenv reads a variable of the environment.
func (p Process) Getenv(name string) string {
	for _, entry := range p.Environ {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// open opens a file that the user named, where "-" is standard input.
func (p Process) open(name string) (io.ReadCloser, error) {
	if name == "-" {
		signal.Reset(os.Interrupt, syscall.SIGTERM) // no context can end this read, and there is nothing to save yet
		return io.NopCloser(p.In), nil
	}
	return os.Open(name)
}

// read is at most one byte past the limit, so that a parser can refuse a file of any size quickly.
func (p Process) read(name string, limit int64) ([]byte, error) {
	file, err := p.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit+1))
}
