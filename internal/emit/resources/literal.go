package resources

import (
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// constants names the values of mapping's enumerations, in order.
var constants = map[reflect.Type][]string{
	reflect.TypeFor[mapping.Kind]():        strings.Fields("String Int Float Bool JSON Object"),
	reflect.TypeFor[mapping.Shape]():       strings.Fields("One List Map"),
	reflect.TypeFor[mapping.Mode]():        strings.Fields("Optional Required Output"),
	reflect.TypeFor[mapping.Codec]():       strings.Fields("Plain InPath InQuery ID Response Key KeySet Not Choice Chosen Split"),
	reflect.TypeFor[mapping.Equivalence](): strings.Fields("Exact IgnoreCase ResourceID Location Timestamp Duration"),
	reflect.TypeFor[mapping.RuleKind]():    strings.Fields("ExactlyOne AtMostOne Conflicts Requires"),
}

var (
	resourceType  = reflect.TypeFor[mapping.Resource]()
	attributeType = reflect.TypeFor[mapping.Attribute]()
)

// literal prints a table as a composite literal of constants. It lays the text out as gofmt would,
// because formatting the tables of all of Azure would take many times as long as printing them.
type literal struct {
	strings.Builder
	depth int
}

// member is a field of a struct that is not zero.
type member struct {
	name  string
	value reflect.Value
}

// isTall reports whether the member takes several lines, as lists of structs do.
func (m member) isTall() bool {
	if m.value.Kind() != reflect.Slice {
		return false
	}
	element := m.value.Type().Elem().Kind()
	return element == reflect.Pointer || element == reflect.Struct
}

// isBrief reports whether the member may share a line with others.
func (m member) isBrief() bool {
	kind := m.value.Kind()
	return kind != reflect.Slice && kind != reflect.Pointer && m.name != "Description"
}

func membersOf(v reflect.Value) []member {
	var members []member
	for i := range v.NumField() {
		field := v.Field(i)
		if !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0) {
			members = append(members, member{v.Type().Field(i).Name, field})
		}
	}
	return members
}

func (l *literal) print(texts ...string) {
	for _, text := range texts {
		l.WriteString(text)
	}
}

func (l *literal) newLine() {
	l.WriteByte('\n')
	for range l.depth {
		l.WriteByte('\t')
	}
}

// expression prints a value, with its type where Go needs one.
func (l *literal) expression(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		l.print("&", v.Type().Elem().String())
	case reflect.Slice, reflect.Struct:
		l.print(v.Type().String())
	default:
	}
	l.value(v)
}

func (l *literal) value(v reflect.Value) {
	switch v = reflect.Indirect(v); {
	case v.Kind() == reflect.Struct:
		l.structure(v)
	case v.Kind() == reflect.Slice:
		l.slice(v)
	case v.Kind() == reflect.String:
		l.print(strconv.Quote(v.String()))
	case v.Kind() == reflect.Bool:
		l.print(strconv.FormatBool(v.Bool()))
	case v.Type() == reflect.TypeFor[time.Duration]():
		l.duration(time.Duration(v.Int()))
	case v.CanInt():
		l.print(strconv.FormatInt(v.Int(), 10))
	default:
		l.print("mapping.", constants[v.Type()][v.Uint()])
	}
}

func (l *literal) duration(d time.Duration) {
	unit, name := time.Nanosecond, "Nanosecond"
	if d%time.Minute == 0 {
		unit, name = time.Minute, "Minute"
	} else if d%time.Second == 0 {
		unit, name = time.Second, "Second"
	}
	l.print(strconv.FormatInt(int64(d/unit), 10), " * time.", name)
}

func (l *literal) slice(v reflect.Value) {
	l.print("{")
	if (member{value: v}).isTall() {
		l.indented(func() {
			for i := range v.Len() {
				l.newLine()
				l.value(v.Index(i))
				l.print(",")
			}
		})
	} else {
		for i := range v.Len() {
			if i > 0 {
				l.print(", ")
			}
			l.value(v.Index(i))
		}
	}
	l.print("}")
}

func (l *literal) indented(lines func()) {
	l.depth++
	lines()
	l.depth--
	l.newLine()
}

func (l *literal) structure(v reflect.Value) {
	members := membersOf(v)
	l.print("{")
	switch v.Type() {
	case resourceType:
		l.indented(func() { l.column(members) })
	case attributeType:
		l.attribute(members)
	default:
		l.row(members)
	}
	l.print("}")
}

// attribute prints the brief members on one line, and the others below.
func (l *literal) attribute(members []member) {
	var brief, long []member
	for _, m := range members {
		if m.isBrief() {
			brief = append(brief, m)
		} else {
			long = append(long, m)
		}
	}
	switch {
	case len(long) == 0:
		l.row(brief)
	case len(brief) < 2:
		l.indented(func() { l.column(members) })
	default:
		l.indented(func() {
			l.newLine()
			l.row(brief)
			l.print(",")
			l.column(long)
		})
	}
}

func (l *literal) row(members []member) {
	for i, m := range members {
		if i > 0 {
			l.print(", ")
		}
		l.print(m.name, ": ")
		l.expression(m.value)
	}
}

// column prints a member on each line. Values line up until a tall member comes between them.
func (l *literal) column(members []member) {
	for len(members) > 0 {
		count, width := 1, len(members[0].name)
		for ; count < len(members) && !members[0].isTall() && !members[count].isTall(); count++ {
			width = max(width, len(members[count].name))
		}
		for _, m := range members[:count] {
			l.newLine()
			l.print(m.name, ": ", strings.Repeat(" ", width-len(m.name)))
			l.expression(m.value)
			l.print(",")
		}
		members = members[count:]
	}
}
