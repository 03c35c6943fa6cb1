package gate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	// floorSetting matches a least coverage or a level of strictness, and captures its name and its value.
	floorSetting = lazy.Compile(`(fail[-_]under|minimum_coverage|<minimum>|parameters/level)\W+(\d+(?:\.\d+)?|max\b)`)
	// JavaScript's tools have one for each measure, within an object.
	thresholds   = lazy.Compile(`(?:[tT]hresholds?|global)(?:/|"?: *\{)`)
	measureFloor = lazy.Compile(`\b(lines|branches|functions|statements)\W+(\d+(?:\.\d+)?)`)

	prose = lazy.Compile(`(?i)\.(?:md|mdx|rst|adoc|txt)$`)
)

// floor is a number that a measure must reach.
type floor struct {
	name  string
	value float64
	line  int
}

// loweredFloors finds thresholds that are lowered, or taken away with none set elsewhere.
func loweredFloors(patch Patch) []offence {
	var lowered, gone []offence
	anySet := false
	for _, f := range patch {
		if prose.In(f.Path) {
			continue
		}
		before, after := f.outlines()
		old, set := changedFloors(before), changedFloors(after)
		was := map[string]float64{}
		for _, fl := range old {
			was[fl.name] = fl.value
		}
		for _, fl := range set {
			if fl.value < was[fl.name] {
				lowered = append(lowered, offencef(f.Path, "line %d lowers a threshold from %v to %v", fl.line, was[fl.name], fl.value))
			}
		}
		if anySet = anySet || len(set) > 0; len(old) > 0 && !IsTest(f.Path) {
			gone = append(gone, offencef(f.Path, "the threshold of %v is taken away", old[0].value))
		}
	}
	if anySet {
		return lowered
	}
	return gone
}

func changedFloors(entries []entry) []floor {
	var floors []floor
	for _, e := range entries {
		if !e.changed {
			continue
		}
		matches := floorSetting().FindAllStringSubmatch(e.full(), -1)
		if thresholds.In(e.full()) {
			matches = slices.Concat(matches, measureFloor().FindAllStringSubmatch(e.Text, -1))
		}
		for _, match := range matches {
			const phpstanMax = "10"
			value, _ := strconv.ParseFloat(strings.Replace(match[2], "max", phpstanMax, 1), 64) // the patterns admit nothing else
			floors = append(floors, floor{match[1], value, e.Number})
		}
	}
	return floors
}
