package forge

import (
	"slices"
)

// Filter returns the items that keep accepts.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Last returns the last item that match accepts, or nil.
func Last[T any](items []*T, match func(*T) bool) *T {
	for _, item := range slices.Backward(items) {
		if match(item) {
			return item
		}
	}
	return nil
}
