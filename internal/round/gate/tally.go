package gate

import "slices"

// tally counts what one side of a patch has, to be matched one for one against the other side.
type tally map[string]int

// take uses up one of a kind, and reports whether there was any.
func (t tally) take(key string) bool {
	if t[key] == 0 {
		return false
	}
	t[key]--
	return true
}

// unmatched returns the items that have no counterpart among the others.
func unmatched[T any](items, others []T, key func(T) string) []T {
	have := tally{}
	for _, other := range others {
		have[key(other)]++
	}
	var rest []T
	for _, item := range items {
		if !have.take(key(item)) {
			rest = append(rest, item)
		}
	}
	return rest
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
