package derive

import (
	"math"
	"regexp/syntax"
	"strconv"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

// check returns the restrictions on a scalar type, or nil if it has none.
func (b *builder) check(t *model.Type, f *model.Field) *mapping.Check {
	limits := t.Constraints
	var check mapping.Check
	switch {
	case t.Enum != nil:
		check.Open = t.Enum.Open
		for _, value := range t.Enum.Values {
			check.Enum = append(check.Enum, value.Value)
		}
	case limits == model.Constraints{}:
		return nil
	case t.Kind == model.String:
		check.MinLength, check.MaxLength = limit(limits.MinLength), limit(limits.MaxLength)
		if _, err := syntax.Parse(limits.Pattern, syntax.Perl); err == nil {
			check.Pattern = limits.Pattern
		} else {
			b.diags = append(b.diags, at(f.Source, diag.Note, codePattern, "the pattern of %s is not checked: %v", f.Wire, err))
		}
	default:
		isInteger := t.Kind == model.Integer
		check.Min, check.Max = bound(limits.Min, limits.ExclusiveMin && isInteger, 1), bound(limits.Max, limits.ExclusiveMax && isInteger, -1)
	}
	return &check
}

func limit(length *int64) int {
	if length == nil {
		return 0
	}
	return int(min(*length, math.MaxInt32))
}

// bound prints a limit, moved by step if the limit itself is excluded.
func bound(value *float64, exclusive bool, step float64) string {
	if value == nil {
		return ""
	}
	if !exclusive {
		step = 0
	}
	return strconv.FormatFloat(*value+step, 'f', -1, 64)
}
