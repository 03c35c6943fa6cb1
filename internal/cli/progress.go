package cli

import (
	"fmt"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const spinner = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"

// progress keeps a terminal's last line for what is under way. Anywhere else it shows nothing.
type progress struct {
	*terminal
	done chan struct{}

	mu          sync.Mutex
	kept, doing string
	since       time.Time
}

func (t *terminal) startProgress() *progress {
	p := &progress{terminal: t, done: make(chan struct{})}
	if p.live() {
		go p.spin()
	}
	return p
}

func (p *progress) live() bool { return width(p.ErrOut) > 0 && p.Getenv("TERM") != "dumb" }

func (p *progress) spin() {
	frames, ticker := []rune(spinner), time.NewTicker(100*time.Millisecond)
	defer ticker.Stop()
	for frame := 0; ; frame++ {
		select {
		case <-p.done:
			return
		case <-ticker.C:
		}
		p.mu.Lock()
		if p.doing != "" {
			line := fmt.Sprintf("%c %s %s", frames[frame%len(frames)], time.Since(p.since).Truncate(time.Second), p.doing)
			_, _ = fmt.Fprint(p.ErrOut, "\r", ansi.Truncate(line, width(p.ErrOut)-1, "…"), ansi.EraseLineRight)
		}
		p.mu.Unlock()
	}
}

// show names what is under way.
func (p *progress) show(doing string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.doing, p.since = p.oneLine(ansi.Strip(doing)), time.Now()
}

// above makes room for output that stays.
func (p *progress) above(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live() {
		_, _ = fmt.Fprint(p.ErrOut, "\r", ansi.EraseLineRight)
	}
	write()
}

// step keeps a line, unless it was the last one too, and shows it as under way.
func (p *progress) step(line string) {
	p.above(func() {
		if line != p.kept {
			p.kept = line
			p.note("%s", line)
		}
	})
	p.show(line)
}

func (p *progress) stop() {
	p.show("")
	p.above(func() { close(p.done) })
}
