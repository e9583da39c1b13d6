// Package tf writes Terraform configuration, as JSON, from Go values. The generated bindings declare
// resources in a [Stack], and every argument takes a [Value]: a literal or a reference.
package tf

// Value is a literal or a reference of type T. A nil Value leaves its argument out.
type Value[T any] interface {
	// ValueOf ties a value to its type. It does nothing.
	ValueOf(T)
}

// String is literal text. It stays literal even if it holds ${ or %{.
type String string

// Int is a literal whole number.
type Int int64

// Float is a literal number.
type Float float64

// Bool is a literal boolean.
type Bool bool

// List is a list whose elements are literals or references.
type List[T any] []Value[T]

// Map is a map whose values are literals or references.
type Map[T any] map[string]Value[T]

// ValueOf makes it a [Value].
func (String) ValueOf(string) {}

// ValueOf makes it a [Value].
func (Int) ValueOf(int64) {}

// ValueOf makes it a [Value].
func (Float) ValueOf(float64) {}

// ValueOf makes it a [Value].
func (Bool) ValueOf(bool) {}

// ValueOf makes it a [Value].
func (List[T]) ValueOf([]T) {}

// ValueOf makes it a [Value].
func (Map[T]) ValueOf(map[string]T) {}

// Strings returns a list of literal texts.
func Strings(texts ...string) List[string] {
	list := make(List[string], len(texts))
	for i, text := range texts {
		list[i] = String(text)
	}
	return list
}

// StringMap returns a map of literal texts.
func StringMap(texts map[string]string) Map[string] {
	values := make(Map[string], len(texts))
	for key, text := range texts {
		values[key] = String(text)
	}
	return values
}
