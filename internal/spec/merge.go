package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/armgen/armgen/internal/model"
)

// mergeTypes makes one type of those that ask for the same name and differ in prose alone, as the
// copies of a definition in several files do.
func (l *loader) mergeTypes() {
	slices.SortStableFunc(l.named, l.precedence)
	byName := map[string][]*namedType{}
	for _, t := range l.named {
		byName[t.name] = append(byName[t.name], t)
	}
	leaders := leaders{}
	var groups [][]*namedType
	for _, t := range l.named {
		group := byName[t.name]
		leaders[t.Type] = group[0].Type
		if len(group) > 1 && group[0] == t {
			groups = append(groups, group)
		}
	}
	// Types are alike until shown to differ, so that cycles merge too.
	for rounds, changed := 0, true; changed; rounds++ {
		groups, changed = l.splitGroups(groups, leaders, rounds == maxChain)
	}
	l.named = slices.DeleteFunc(l.named, func(t *namedType) bool { return leaders[t.Type] != t.Type })
	for _, t := range l.named {
		eachChild(t.Type, leaders.replace)
		for i := range t.Bases {
			leaders.replace(&t.Bases[i])
		}
		if t.Union != nil {
			l.settleVariants(t)
		}
	}
	for _, op := range l.Whole.Operations {
		eachType(op, leaders.replace)
	}
}

// splitGroups splits each group by signature, or with giveUp into single types.
func (l *loader) splitGroups(groups [][]*namedType, leaders leaders, giveUp bool) (rest [][]*namedType, changed bool) {
	var split [][]*namedType
	for _, group := range groups {
		positions := map[string]int{}
		for _, t := range group {
			signature := leaders.signature(t.Type)
			i, ok := positions[signature]
			if !ok || giveUp || l.faults[t.Type] != nil {
				i, split = len(split), append(split, nil)
			}
			if !ok && l.faults[t.Type] == nil {
				positions[signature] = i
			}
			split[i] = append(split[i], t)
		}
	}
	changed = len(split) > len(groups)
	for _, group := range split {
		for _, t := range group {
			leaders[t.Type] = group[0].Type
		}
	}
	return slices.DeleteFunc(split, func(group []*namedType) bool { return len(group) == 1 }), changed
}

// leaders gives for each named type the one that stands for it.
type leaders map[*model.Type]*model.Type

func (ls leaders) replace(slot **model.Type) {
	for *slot != nil && ls[*slot] == nil {
		slot = &(*slot).Elem
	}
	if *slot != nil {
		*slot = ls[*slot]
	}
}

// signature is equal for types that mean the same, given that their members' leaders do.
func (ls leaders) signature(t *model.Type) string {
	var out strings.Builder
	ls.writeOwn(&out, t)
	ls.writeUse(&out, t.Elem)
	fmt.Fprintf(&out, "%q%t", t.Tag, t.IsResource)
	for _, f := range t.Fields {
		fmt.Fprintf(&out, "%q%s%v%q%q", f.Wire, f.Name,
			[...]bool{f.Required, f.Nullable, f.ReadOnly, f.CreateOnly, f.WriteOnly, f.Secret, f.Flatten}, f.Default, f.Keys)
		ls.writeUse(&out, f.Type)
	}
	var members []string
	for _, base := range t.Bases {
		if base.Union != nil || base.Tag != "" {
			members = append(members, fmt.Sprintf("base%p", ls[base]))
		}
	}
	if t.Union != nil {
		out.WriteString(strconv.Quote(t.Union.Discriminator))
		for _, variant := range t.Union.Variants {
			members = append(members, fmt.Sprintf("%p", ls[variant]))
		}
	}
	if t.Enum != nil {
		out.WriteString(strconv.FormatBool(t.Enum.Open))
		for _, value := range t.Enum.Values {
			members = append(members, strconv.Quote(value.Value))
		}
	}
	slices.Sort(members)
	return out.String() + strings.Join(slices.Compact(members), ",")
}

func (ls leaders) writeUse(out *strings.Builder, t *model.Type) {
	for ; t != nil && ls[t] == nil; t = t.Elem {
		ls.writeOwn(out, t)
	}
	fmt.Fprintf(out, "%p;", ls[t])
}

func (leaders) writeOwn(out *strings.Builder, t *model.Type) {
	fmt.Fprintf(out, "%d%q%t", t.Kind, t.Format, t.ElemNullable)
	if c := t.Constraints; c != (model.Constraints{}) {
		fmt.Fprintf(out, "%s%s%s%s%t%t%q", limit(c.Min), limit(c.Max), limit(c.MinLength), limit(c.MaxLength), c.ExclusiveMin, c.ExclusiveMax, c.Pattern)
	}
}

func limit[T int64 | float64](value *T) string {
	if value == nil {
		return "-,"
	}
	return fmt.Sprint(*value, ",")
}
