package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// reach says how far pairing goes when keys do not settle it.
type reach uint8

const (
	// byContent pairs elements whose values are all equal.
	byContent reach = iota
	// byPosition then pairs by index, if the length is unchanged.
	byPosition
	// bySimilarity is for Azure's answers, which rewrite and reorder: some equal values are
	// enough, and what is left over pairs up if the length is unchanged.
	bySimilarity
)

// kinship is what the keys of two elements say.
type kinship uint8

const (
	sameKey kinship = iota
	noKey
	otherKey
)

// likeness counts how many of one element's values another has, and how many it has not.
type likeness struct{ equal, differing int }

type candidate struct {
	from, to int
	kinship
	likeness
}

// pair returns for each element of from the index of its partner in to, or -1.
func pair(a *mapping.Attribute, from, to []any, how reach) []int {
	var candidates []candidate
	for i := range from {
		for j := range to {
			c := candidate{from: i, to: j, kinship: kinshipOf(a, object(from[i]), object(to[j]))}
			if c.kinship == otherKey {
				continue
			}
			c.count(a.Attributes, object(from[i]), object(to[j]))
			if c.isWithin(how, len(from) == len(to)) {
				candidates = append(candidates, c)
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(x.kinship, y.kinship), cmp.Compare(x.doubt(), y.doubt()), y.equal-x.equal, x.distance()-y.distance())
	})
	partners, taken := slices.Repeat([]int{-1}, len(from)), make([]bool, len(to))
	for _, c := range candidates {
		if partners[c.from] < 0 && !taken[c.to] {
			partners[c.from], taken[c.to] = c.to, true
		}
	}
	return partners
}

func (c candidate) isWithin(how reach, sameLength bool) bool {
	switch {
	case c.kinship == sameKey || c.doubt() == 0:
		return true
	case how == byPosition:
		return sameLength && c.from == c.to
	}
	return how == bySimilarity && (c.equal > 0 || c.differing == 0 || sameLength)
}

func (c candidate) distance() int { return max(c.from-c.to, c.to-c.from) }

func (l likeness) doubt() int {
	if l.equal > 0 && l.differing == 0 {
		return 0
	}
	return 1
}

// without returns the elements that are nobody's partner, and their indexes.
func without(elements []any, partners ...[]int) (rest []any, indexes []int) {
	taken := slices.Concat(partners...)
	for i, element := range elements {
		if !slices.Contains(taken, i) {
			rest, indexes = append(rest, element), append(indexes, i)
		}
	}
	return rest, indexes
}

// kinshipOf compares two elements by the first set of keys that both have.
func kinshipOf(a *mapping.Attribute, x, y mapping.Values) kinship {
	if key := a.KeyAttribute(); key != nil {
		return compareKeys(a, []string{key.Name}, x, y)
	}
	if k := compareKeys(a, a.Keys, x, y); k != noKey {
		return k
	}
	return compareKeys(a, []string{"name"}, x, y)
}

func compareKeys(a *mapping.Attribute, keys []string, x, y mapping.Values) kinship {
	k := noKey
	for _, dotted := range keys {
		key, left := lookup(a.Attributes, x, dotted)
		_, right := lookup(a.Attributes, y, dotted)
		switch {
		case key == nil || key.Mode == mapping.Output || key.Sensitive || left == nil || right == nil:
			return noKey
		case k != otherKey && (sameName(left, right) || key.Equivalent(left, right)):
			k = sameKey
		default:
			k = otherKey
		}
	}
	return k
}

// sameName allows for Azure, which re-cases names and may put a parent's name before a child's.
func sameName(x, y any) bool {
	left, leftOK := x.(string)
	right, rightOK := y.(string)
	if !leftOK || !rightOK {
		return false
	}
	if strings.Contains(left, "/") == strings.Contains(right, "/") {
		return strings.EqualFold(left, right)
	}
	return strings.EqualFold(left[strings.LastIndexByte(left, '/')+1:], right[strings.LastIndexByte(right, '/')+1:])
}

// count adds up the inputs of x. Those that Azure does not return count only if y has them.
func (l *likeness) count(attributes []*mapping.Attribute, x, y mapping.Values) {
	for _, a := range attributes {
		left, right := x[a.Name], y[a.Name]
		switch {
		case left == nil || a.Mode == mapping.Output || a.Hidden || isWriteOnly(left) || isWriteOnly(right):
		case right == nil && (a.Sensitive || a.Unreadable):
		case left == unknown:
			l.differing++
		case a.IsRepeated():
			for i, partner := range pair(a, list(left), list(right), bySimilarity) {
				l.count(a.Attributes, elementAt(list(left), i), elementAt(list(right), partner))
			}
		case a.Kind == mapping.Object:
			if a.Tag != nil {
				l.add(right != nil)
			}
			l.count(a.Attributes, object(left), object(right))
		default:
			l.add(a.Equivalent(left, right))
		}
	}
}

func (l *likeness) add(equal bool) {
	if equal {
		l.equal++
	} else {
		l.differing++
	}
}
