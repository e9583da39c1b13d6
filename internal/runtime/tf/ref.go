package tf

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// expression is Terraform's own syntax for a value, or the reason why there is none.
type expression struct {
	code string
	// template is the same value as a string template, if that reads better than ${code}.
	template string
	// loose marks code that may hold operators.
	loose bool
	err   error
}

// referent is whatever stands for an expression.
type referent interface{ expr() expression }

func (e expression) expr() expression { return e }

// Ref is a value that Terraform works out: an attribute, a variable or any other expression.
type Ref[T any] struct{ e expression }

// ValueOf makes it a [Value].
func (Ref[T]) ValueOf(T) {}

// strayRef begins the text of a printed reference, by which a literal that holds one is refused.
const strayRef = "<tf.Ref "

// String describes the reference. To put a reference in a text, use [Format].
func (r Ref[T]) String() string { return strayRef + r.e.code + ">" }

// MarshalJSON refuses, since a reference in a struct of the user's would silently become {}.
func (r Ref[T]) MarshalJSON() ([]byte, error) {
	return nil, fmt.Errorf("the reference %s has no value yet: put it in a map or slice for tf.JSON", r.e.code)
}

func (r Ref[T]) expr() expression   { return r.e }
func (r *Ref[T]) bind(e expression) { r.e = e }

// Blocks refers to a repeated block or a list of objects. T holds the references of one element.
type Blocks[T any] struct{ e expression }

// At returns the references of one element.
func (b Blocks[T]) At(index Value[int64]) *T {
	element := new(T)
	bind(element, compose("%s[%s]", b.e, index))
	return element
}

func (b Blocks[T]) expr() expression   { return b.e }
func (b *Blocks[T]) bind(e expression) { b.e = e }

// CountIndex is the index of the instance, in a resource with [Meta.Count].
func CountIndex() Ref[int64] { return Expr[int64]("count.index") }

// EachKey is the key of the instance, in a resource with [Meta.ForEach].
func EachKey() Ref[string] { return Expr[string]("each.key") }

// EachValue is the value of the instance, in a resource with [Meta.ForEach].
func EachValue[T any]() Ref[T] { return Expr[T]("each.value") }

// Self returns a resource's references to itself, for its provisioners and postconditions.
func Self[R any]() *R {
	self := new(R)
	bind(self, expression{code: "self"})
	return self
}

// Instance returns the references of one instance of a resource: by index if it has [Meta.Count],
// and by key if it has [Meta.ForEach].
func Instance[R any, P interface {
	*R
	Declared
}, K int64 | string](resource P, key Value[K]) *R {
	instance := new(R)
	bind(instance, compose("%s[%s]", resource, key))
	P(instance).declaration().address = resource.declaration().address
	return instance
}

// Index refers to an element of a list.
func Index[T any](list Value[[]T], index Value[int64]) Ref[T] { return Expr[T]("%s[%s]", list, index) }

// Key refers to a value of a map.
func Key[T any](values Value[map[string]T], key Value[string]) Ref[T] {
	return Expr[T]("%s[%s]", values, key)
}

// As gives a value another type, such as an enum's. Terraform converts it or reports that it cannot.
func As[T any](value any) Ref[T] { return Expr[T]("%s", value) }

// JSON encodes Go values, which may hold references, for an argument that takes JSON text.
func JSON(value any) Ref[string] { return Expr[string]("jsonencode(%s)", value) }

// Expr is any expression in Terraform's syntax. Each %s in code stands for an argument, which is a
// Go value or a reference, and %% for a percent sign.
func Expr[T any](code string, arguments ...any) Ref[T] { return Ref[T]{compose(code, arguments...)} }

func compose(code string, arguments ...any) expression {
	pieces, values, err := split(code, arguments)
	if err != nil {
		return expression{err: err}
	}
	var out strings.Builder
	for i, value := range values {
		out.WriteString(pieces[i] + operand(value))
	}
	return expression{code: out.String() + pieces[len(values)], loose: strings.ContainsAny(strings.Join(pieces, ""), "+-*/%<>=!&|?")}
}

// Format puts values in a literal text. Each %s stands for an argument, which is a Go value or a
// reference, and %% for a percent sign.
func Format(text string, arguments ...any) Ref[string] {
	pieces, values, err := split(text, arguments)
	if err != nil {
		return Ref[string]{expression{err: err}}
	}
	var code, template strings.Builder
	literal := ""
	for i, value := range values {
		literal += pieces[i]
		if more, isLiteral := value.(string); isLiteral {
			literal += more
			continue
		}
		// A dollar sign just before an interpolation would escape it.
		head, inserted := strings.TrimRight(literal, "$"), "${"+native(value)+"}"
		if head != literal {
			inserted = `${"` + literal[len(head):] + `"}` + inserted
		}
		code.WriteString(escapeQuoted(head) + inserted)
		template.WriteString(escapeTemplate(head) + inserted)
		literal = ""
	}
	literal += pieces[len(values)]
	return Ref[string]{expression{code: `"` + code.String() + escapeQuoted(literal) + `"`, template: template.String() + escapeTemplate(literal)}}
}

// split cuts a format at each %s, and turns the arguments into trees.
func split(format string, arguments []any) (pieces []string, values []any, err error) {
	pieces = []string{""}
	for i, part := range strings.Split(format, "%%") {
		cut := strings.Split(part, "%s")
		if i > 0 {
			cut[0] = "%" + cut[0]
		}
		pieces[len(pieces)-1] += cut[0]
		pieces = append(pieces, cut[1:]...)
	}
	if len(pieces) != len(arguments)+1 {
		return nil, nil, fmt.Errorf("the format has %d of %%s, its only verb, for %d arguments", len(pieces)-1, len(arguments))
	}
	var b builder
	for i, argument := range arguments {
		at := fmt.Sprintf("argument %d", i+1)
		if isNil(argument) {
			b.report(at, "is nil")
		}
		values = append(values, b.tree(reflect.ValueOf(argument), at))
	}
	return pieces, values, errors.Join(b.problems...)
}

// bind points target, which is a reference or a struct of them, at an expression.
func bind(target any, e expression) {
	if binder, ok := target.(interface{ bind(expression) }); ok {
		binder.bind(e)
	}
	fields := reflect.ValueOf(target).Elem()
	for _, f := range taggedFields(fields.Type()) {
		member := expression{code: e.code + "." + f.name, err: e.err}
		if f.has("single") {
			member.code += "[0]"
		}
		bind(fields.Field(f.index).Addr().Interface(), member)
	}
}
