package world

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// A Gauge says how jobs are measured.
type Gauge struct {
	// Latency is added to each request to GitHub.
	Latency time.Duration
	// Memory has each job's peak noted, at some cost in time.
	Memory bool
}

// Attach applies a gauge to later jobs.
func (w *World) Attach(g Gauge) {
	w.gauge = g
	w.Delay(g.Latency)
}

// peakKiB follows a process's high-water mark until it ends. The figure that
// wait gives will not do, since on Linux it starts from the parent's own.
func peakKiB(pid int) int {
	peak := 0
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, mark, alive := strings.Cut(string(status), "VmHWM:")
		if _, err := fmt.Sscan(mark, &peak); !alive || err != nil {
			return peak
		}
		time.Sleep(100 * time.Microsecond)
	}
}
