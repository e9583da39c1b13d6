package manual

import (
	"slices"
	"strconv"
	"strings"

	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

// EnumValue is a value with its meaning.
type EnumValue struct {
	Value, Meaning Text
}

// sentence appends a sentence whose parts alternate between prose and code.
func (t Text) sentence(parts ...string) Text {
	if len(t) > 0 {
		last := t[len(t)-1]
		if last.text != "" && (last.code || !strings.ContainsAny(last.text[len(last.text)-1:], ".!?:")) {
			t = append(t, plain("."))
		}
		t = append(t, plain(" "))
	}
	for i, part := range parts {
		if i%2 == 0 {
			t = append(t, plain(part))
		} else {
			t = append(t, code(part))
		}
	}
	return t
}

// listed returns the parts of a sentence that lists values as code.
func listed(before string, values []string, conjunction, after string) []string {
	parts := []string{before}
	for i, value := range values {
		switch {
		case i == 0:
		case i == len(values)-1:
			parts = append(parts, " "+conjunction+" ")
		default:
			parts = append(parts, ", ")
		}
		parts = append(parts, value)
	}
	return append(parts, after)
}

// describe returns all that is known of an attribute's value. origin may be nil. Enum values that
// have meanings are returned apart, to be listed.
func describe(a *mapping.Attribute, origin *model.Field, isInput bool) (Text, []EnumValue) {
	t := Describe(a.Description)
	if a.Variant {
		t = t.sentence("Stands for the variant ", a.Tag.Value, ".")
	}
	if isInput {
		t = t.constraints(a)
		switch {
		case a.Default != "":
			t = t.sentence("Defaults to ", a.Default, ".")
		case origin != nil && origin.Default != "" && origin.Default != `""` && a.Codec == mapping.Plain && a.Mode == mapping.Optional:
			t = t.sentence("If it is omitted, Azure is documented to use ", origin.Default, ".")
		}
	}
	return t.enum(a, origin, isInput)
}

func (t Text) constraints(a *mapping.Attribute) Text {
	t = t.between(count(a.MinItems), count(a.MaxItems), " elements")
	c := a.Check
	if c == nil {
		return t
	}
	t = t.between(c.Min, c.Max, "").between(count(c.MinLength), count(c.MaxLength), " characters")
	if c.Base64 && !strings.Contains(strings.ToLower(a.Description), "base64") {
		t = t.sentence("In base64.")
	}
	if len(c.IDs) > 0 {
		forms := make([]string, len(c.IDs))
		for i, form := range c.IDs {
			forms[i] = string(form)
		}
		t = t.sentence(listed("An ID of the form ", forms, "or", ".")...)
	}
	switch {
	case c.Message != "":
		t = t.sentence("It " + oneLine.Replace(c.Message) + ".")
	case c.Pattern != "":
		t = t.sentence("Pattern: ", c.Pattern, ".")
	}
	return t
}

func count(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func (t Text) between(low, high, unit string) Text {
	switch {
	case low != "" && high != "":
		return t.sentence("From " + low + " to " + high + unit + ".")
	case low == "1":
		return t.sentence("At least 1" + strings.TrimSuffix(unit, "s") + ".")
	case low != "":
		return t.sentence("At least " + low + unit + ".")
	case high != "":
		return t.sentence("At most " + high + unit + ".")
	}
	return t
}

func (t Text) enum(a *mapping.Attribute, origin *model.Field, isInput bool) (Text, []EnumValue) {
	var known []model.EnumValue
	if origin != nil && a.Kind != mapping.JSON {
		for typ := origin.Type; typ != nil && typ.Kind != model.Object && known == nil; typ = typ.Elem {
			if typ.Enum != nil {
				known = typ.Enum.Values
			}
		}
	}
	var values []string
	lead := "Known values"
	if a.Check != nil && len(a.Check.Enum) > 0 {
		if values = a.Check.Enum; !a.Check.Open && isInput {
			lead = "Allowed values"
		}
	} else if a.Mode == mapping.Output {
		for _, v := range known {
			values = append(values, v.Value)
		}
	}
	if len(values) == 0 {
		return t, nil
	}
	explained := make([]EnumValue, len(values))
	hasMeanings := false
	for i, value := range values {
		explained[i].Value = Code(value)
		if k := slices.IndexFunc(known, func(v model.EnumValue) bool { return v.Value == value }); k >= 0 && !strings.EqualFold(known[k].Description, value) {
			explained[i].Meaning = Describe(known[k].Description)
			hasMeanings = hasMeanings || explained[i].Meaning != nil
		}
	}
	if hasMeanings {
		return t.sentence(lead + ":"), explained
	}
	return t.sentence(listed(lead+": ", values, "and", ".")...), nil
}

// Rules returns a sentence for each rule. spell gives the name of the attribute at a dotted path.
func Rules(rules []mapping.Rule, spell func(dotted string) string) []Text {
	sentences := make([]Text, len(rules))
	for i, rule := range rules {
		names := make([]string, len(rule.Names))
		for j, name := range rule.Names {
			names[j] = spell(name)
		}
		var parts []string
		switch rule.Kind {
		case mapping.ExactlyOne:
			parts = listed("Set exactly one of ", names, "and", ".")
		case mapping.AtMostOne:
			parts = listed("Set at most one of ", names, "and", ".")
		case mapping.Conflicts:
			parts = append([]string{"", names[0]}, listed(" cannot be set together with ", names[1:], "or", ".")...)
		case mapping.Requires:
			parts = append([]string{"", names[0]}, listed(" needs ", names[1:], "and", " too.")...)
		}
		sentences[i] = Text{}.sentence(parts...)
	}
	return sentences
}
