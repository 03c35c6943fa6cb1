package cilog

import (
	"math"
	"slices"
)

// rank says how likely each line is to explain the failure. A line gains from
// the faults on and around it, and from standing shortly before its step's
// failure, which is all there is to go by when a tool's wording is unknown.
func rank(lines []line) []float64 {
	novel := novelty(lines)
	heat := spread(lines, gravity(lines, novel))
	worth := nearEnd(lines, novel)
	first := firstFailed(lines)
	for i, l := range lines {
		w := worth[i] + heat[i]
		if !l.signs.has(grave) {
			w *= novel[i]
		}
		switch {
		case l.signs.has(opening) && l.step.failed:
			w = max(w, 1) // it names the command
		case l.signs.has(routine):
			w *= routineShare
		}
		worth[i] = w * l.step.weight(first) * brevity(l.text)
		if l.signs.has(heading) {
			worth[i] = 0.5
		}
	}
	return bridge(lines, worth)
}

// routineShare is what a routine line counts for, beside any other.
const routineShare = 0.3

// halving falls from 1 as n grows, and is a half at half.
func halving(n, half float64) float64 { return 1 / (1 + n/half) }

// brevity prefers short lines, since more of them fit.
func brevity(text string) float64 {
	const usual = 80
	return math.Sqrt(usual / float64(min(max(len(text), usual), headSize)))
}

// novelty is 1 for a line with no like, and less for one of many that differ only in numbers.
func novelty(lines []line) []float64 {
	seen, variants := make(map[uint64]struct{}, len(lines)), map[uint64]int{}
	for _, l := range lines {
		before := len(seen)
		if seen[l.content] = struct{}{}; len(seen) > before {
			variants[l.shape]++
		}
	}
	novel := make([]float64, len(lines))
	for i, l := range lines {
		novel[i] = math.Sqrt(halving(float64(variants[l.shape]-1), 6))
	}
	return novel
}

// crowd is a number of faults, of which some have been weighed.
type crowd struct{ size, weighed float64 }

// next weighs a crowd's next fault. The first few in full tell more than the
// headlines of all, and the last few are often a summary.
func (c *crowd) next(few float64) float64 {
	const least, last = 0.25, 0.75
	before, after := c.weighed, c.size-c.weighed-1
	c.weighed++
	return least + (1-least)*max(halving(before, few), last*halving(after, few))
}

// gravity weighs each fault by its kind, and by its place among those of its step and of its wording.
func gravity(lines []line, novel []float64) []float64 {
	type group struct {
		step   *step
		phrase phraseID // 0 for all the step's grave faults
	}
	crowds := map[group]*crowd{}
	of := func(g group) *crowd {
		if crowds[g] == nil {
			crowds[g] = &crowd{}
		}
		return crowds[g]
	}
	for _, l := range lines {
		if l.signs.has(faults) {
			of(group{l.step, l.phrase}).size++
		}
		if l.signs.has(grave) {
			of(group{step: l.step}).size++
		}
	}
	own := make([]float64, len(lines))
	for i, l := range lines {
		switch {
		case l.signs.has(exit | verdict):
			own[i] = of(group{step: l.step}).next(30)
		case l.signs.has(trouble | finding):
			own[i] = 0.7 * of(group{step: l.step}).next(30)
		case l.signs.has(caution):
			own[i] = 0.3
		default:
			continue
		}
		own[i] *= of(group{l.step, l.phrase}).next(8) * novel[i]
	}
	return own
}

// spread lets each fault warm the lines around it: far along a trace, less far
// through plain text, and hardly at all through routine. Most tools give the
// details after the headline.
func spread(lines []line, own []float64) []float64 {
	carried := func(l line, alongTrace, throughText float64) float64 {
		switch {
		case l.signs.has(routine):
			return 0.4
		case l.continues():
			return alongTrace
		}
		return throughText
	}
	heat := slices.Clone(own)
	for i := 1; i < len(lines); i++ {
		if lines[i].follows(lines[i-1]) {
			heat[i] = max(heat[i], heat[i-1]*carried(lines[i], 0.975, 0.9))
		}
	}
	back := 0.0
	for i := len(lines) - 2; i >= 0; i-- {
		if back = max(back, 0.8*own[i+1]) * carried(lines[i], 0.95, 0.8); !lines[i+1].follows(lines[i]) {
			back = 0
		}
		heat[i] = max(heat[i], back)
	}
	return heat
}

// nearEnd weighs each line by how much there is to read between it and the next failure of a step, or the log's end.
func nearEnd(lines []line, novel []float64) []float64 {
	worth, distance := make([]float64, len(lines)), 0.0
	for i, l := range slices.Backward(lines) {
		if l.signs.has(exit) {
			distance = 0
		}
		worth[i] = 0.75 * halving(distance, Budget/2)
		size := float64(min(len(l.text), 200)) * novel[i]
		if l.signs.has(routine) {
			size *= routineShare
		}
		distance += size
	}
	return worth
}

// bridge lifts the lines between two good ones, so that a report is not shown in scraps.
func bridge(lines []line, worth []float64) []float64 {
	const span = 3
	lifted := slices.Clone(worth)
	for i := span; i+span < len(lines); i++ {
		if !lines[i].signs.has(routine) && lines[i-span].index+2*span == lines[i+span].index {
			lifted[i] = max(worth[i], 0.9*min(slices.Max(worth[i-span:i]), slices.Max(worth[i+1:i+span+1])))
		}
	}
	return lifted
}

// bestFirst returns the indexes of worth, in falling order of their values.
func bestFirst(worth []float64) []int {
	// Positive floats sort as their bits do, and integers sort several times faster than pairs.
	keys := make([]uint64, len(worth))
	for i, w := range worth {
		keys[i] = uint64(^math.Float32bits(float32(w)))<<32 | uint64(i)
	}
	slices.Sort(keys)
	order := make([]int, len(keys))
	for n, key := range keys {
		order[n] = int(uint32(key))
	}
	return order
}
