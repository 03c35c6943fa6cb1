package world

import (
	"errors"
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
	// A job that passes MaxTime, or MaxMiB while Memory is set, is ended. Zero sets no cap.
	MaxMiB  int
	MaxTime time.Duration
}

// Attach applies a gauge to later jobs.
func (w *World) Attach(g Gauge) {
	w.gauge = g
	w.Delay(g.Latency)
}

// watch follows a process's high-water mark until it ends. The figure that
// wait gives will not do, since on Linux it starts from the parent's own.
func (g Gauge) watch(process *os.Process) (peakKiB int, err error) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
		_, mark, alive := strings.Cut(string(status), "VmHWM:")
		if n, _ := fmt.Sscan(mark, &peakKiB); !alive || n == 0 {
			return peakKiB, nil
		}
		if g.MaxMiB > 0 && peakKiB > g.MaxMiB<<10 {
			return peakKiB, errors.Join(fmt.Errorf("it took more than its cap of %d MiB", g.MaxMiB), process.Kill())
		}
		time.Sleep(100 * time.Microsecond)
	}
}
