package resolve

import "slices"

// appendNew appends those of values that list lacks.
func appendNew[T comparable](list []T, values ...T) []T {
	for _, v := range values {
		if !slices.Contains(list, v) {
			list = append(list, v)
		}
	}
	return list
}

// distinct removes the repeats from list, and keeps its order.
func distinct[T comparable](list []T) []T {
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(v T) bool {
		isRepeat := seen[v]
		seen[v] = true
		return isRepeat
	})
}

// filter returns the elements of list that keep accepts, or nil if there are none.
func filter[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, v := range list {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}
