package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/org/pr-autopilot/internal/sim/cache"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// A figure is the median of each cost of one case.
type figure struct {
	MS float64 `json:"ms"`
	// SimulatorMS is the part of MS in which the simulated API was working out its answers.
	SimulatorMS       float64 `json:"simulator_ms"`
	RSSMiB            float64 `json:"rss_mib,omitempty"`
	Jobs              float64 `json:"jobs,omitempty"`
	Requests          float64 `json:"requests"`
	FirstRequestBytes float64 `json:"first_request_bytes,omitempty"`
	ModelTurns        float64 `json:"model_turns,omitempty"`
}

const bareCase = "bare_cli"

func runBench(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := newFlagSet(stderr, "bench [flags] [CASE...]", "Times whole processes. A case is a scenario in testdata/bench.")
	var b bench
	all := flags.Bool("all", false, "run every case, and not only idle and round")
	asJSON := flags.Bool("json", false, "print only JSON")
	flags.IntVar(&b.runs, "runs", 0, "how often to play each case (15, or 3 with -all)")
	flags.DurationVar(&b.latency, "latency", 0, "add this to each request to GitHub, such as 100ms")
	if flags.Parse(args) != nil {
		return 2
	}
	if b.runs < 1 {
		if b.runs = 15; *all {
			b.runs = 3
		}
	}
	paths, err := benchPaths(flags.Args(), *all)
	if err != nil {
		return exitStatus(stderr, err)
	}
	files, player, err := flags.prepare(ctx, paths...)
	if err != nil {
		return exitStatus(stderr, err)
	}
	figures, err := b.measure(ctx, player, files)
	switch {
	case err != nil:
	case *asJSON:
		err = json.NewEncoder(stdout).Encode(figures)
	default:
		err = printFigures(stdout, figures)
	}
	return exitStatus(stderr, err)
}

func benchPaths(names []string, all bool) ([]string, error) {
	root, err := cache.ModuleRoot()
	dir := filepath.Join(root, "testdata", "bench")
	if all {
		return []string{dir}, err
	}
	if len(names) == 0 {
		names = []string{"idle", "round"}
	}
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name+".txtar"))
	}
	return paths, err
}

type bench struct {
	runs    int
	latency time.Duration
}

// measure takes the cases in turn, so that a slow moment of the machine hits all alike.
// The first turn watches memory, which disturbs the time, and warms the caches.
func (b bench) measure(ctx context.Context, player scenario.Player, files []string) (map[string]figure, error) {
	samples, rss := map[string][]figure{}, map[string]float64{}
	for run := range b.runs + 1 {
		for _, file := range files {
			name := strings.TrimSuffix(filepath.Base(file), ".txtar")
			player.Gauge = &world.Gauge{Latency: b.latency, Memory: run == 0}
			result := player.Play(ctx, file)
			if result.Failure != "" {
				return nil, errors.New(result.Failure)
			}
			sample := sampleOf(result.Measured)
			if run == 0 {
				rss[name] = sample.RSSMiB
				continue
			}
			samples[name] = append(samples[name], sample)
			if result.Measured.Bare > 0 {
				samples[bareCase] = append(samples[bareCase], figure{MS: milliseconds(result.Measured.Bare)})
			}
		}
	}
	figures := map[string]figure{}
	for name, all := range samples {
		median := func(of func(figure) float64) float64 {
			sorted := slices.SortedFunc(slices.Values(all), func(x, y figure) int { return cmp.Compare(of(x), of(y)) })
			return math.Round(10*of(sorted[len(sorted)/2])) / 10
		}
		figures[name] = figure{
			MS: median(func(f figure) float64 { return f.MS }), SimulatorMS: median(func(f figure) float64 { return f.SimulatorMS }),
			RSSMiB: math.Round(10*rss[name]) / 10, Jobs: median(func(f figure) float64 { return f.Jobs }),
			Requests:          median(func(f figure) float64 { return f.Requests }),
			FirstRequestBytes: median(func(f figure) float64 { return f.FirstRequestBytes }),
			ModelTurns:        median(func(f figure) float64 { return f.ModelTurns }),
		}
	}
	return figures, nil
}

func sampleOf(m scenario.Measured) figure {
	f := figure{Jobs: float64(len(m.Jobs)), ModelTurns: float64(len(m.ModelRequests))}
	for _, job := range m.Jobs {
		f.MS += milliseconds(job.Took)
		f.Requests += float64(job.APIRequests())
		f.RSSMiB = max(f.RSSMiB, float64(job.PeakKiB)/1024)
		for _, request := range job.Requests {
			f.SimulatorMS += milliseconds(request.Took)
		}
	}
	if len(m.ModelRequests) > 0 {
		f.FirstRequestBytes = float64(m.ModelRequests[0].Size())
	}
	return f
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func printFigures(out io.Writer, figures map[string]figure) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "case\tms\tof which simulator\tMiB\tjobs\trequests\tfirst request bytes\tmodel turns\t")
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		f := figures[name]
		fmt.Fprintf(table, "%s\t%.1f\t%.1f\t%.1f\t%g\t%g\t%g\t%g\t\n", name, f.MS, f.SimulatorMS, f.RSSMiB, f.Jobs, f.Requests, f.FirstRequestBytes, f.ModelTurns)
	}
	return table.Flush()
}
