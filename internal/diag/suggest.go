package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// maxListed is how many choices a hint may list.
const maxListed = 12

// DidYouMean returns a hint that names the choice nearest to word, or "" if there is no choice.
// Where none of several resembles the word, it makes no guess at what was meant.
func DidYouMean(word string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	choices = slices.Compact(slices.Sorted(slices.Values(choices)))
	nearest := slices.MinFunc(choices, func(a, b string) int { return cmp.Compare(distance(word, a), distance(word, b)) })
	switch {
	case len(choices) == 1 || distance(word, nearest) <= max(2, float64(max(len(word), len(nearest)))/2):
		return fmt.Sprintf("did you mean %q?", nearest)
	case len(choices) <= maxListed:
		return "the choices are " + strings.Join(choices, ", ")
	}
	return fmt.Sprintf("the nearest is %q", nearest)
}

// distance counts edits, ignoring case. An abbreviation is nearer than two edits, and the nearer
// the less it leaves out.
func distance(word, choice string) float64 {
	word, choice = strings.ToLower(word), strings.ToLower(choice)
	edits := float64(levenshtein.Distance(word, choice, nil))
	if edits > 1 && strings.HasPrefix(choice, word) {
		return 2 - 1/edits
	}
	return edits
}
