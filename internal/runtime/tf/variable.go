package tf

import "reflect"

// Variable is an input of a stack. Its type in Terraform follows from T.
type Variable[T any] struct {
	Description string `tf:"description"`
	// Default holds literals only. Without it the variable must be given.
	Default   Value[T]
	Sensitive bool `tf:"sensitive"`
	// Ephemeral keeps the value out of plan and state, for write-only arguments.
	Ephemeral bool `tf:"ephemeral"`
	// Validate returns the conditions that the value must meet.
	Validate func(value Ref[T]) []Condition
}

// NewVariable declares a variable.
func NewVariable[T any](s *Stack, name string, variable Variable[T]) Ref[T] {
	value := Ref[T]{expression{code: "var." + name}}
	at := value.e.code
	s.claim(at, name)
	var checks validations
	if variable.Validate != nil {
		checks.Conditions = variable.Validate(value)
	}
	extra := map[string]any{"type": typeName(reflect.TypeFor[T]())}
	if variable.Default != nil {
		extra["default"] = s.constant(variable.Default, at+".default")
	}
	s.set(s.body(variable, at, extra, s.body(checks, at)), "variable", name)
	return value
}

type validations struct {
	Conditions []Condition `tf:"validation"`
}

func typeName(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return "string"
	case kind == reflect.Bool:
		return "bool"
	case kind >= reflect.Int && kind <= reflect.Float64:
		return "number"
	case kind == reflect.Slice:
		return "list(" + typeName(t.Elem()) + ")"
	case kind == reflect.Map:
		return "map(" + typeName(t.Elem()) + ")"
	}
	return "any"
}

// NewLocal gives a value a name.
func NewLocal[T any](s *Stack, name string, value Value[T]) Ref[T] {
	at := "local." + name
	s.claim(at, name)
	s.set(templates(s.builder.tree(reflect.ValueOf(value), at)), "locals", name)
	return Ref[T]{expression{code: at}}
}

// Output is a result of a stack.
type Output struct {
	// Value is a reference, a resource, a block's references, or Go values that hold any of them.
	Value       any    `tf:"value,required"`
	Description string `tf:"description"`
	Sensitive   bool   `tf:"sensitive"`
	DependsOn   []Declared
}

// Output declares an output.
func (s *Stack) Output(name string, output Output) {
	at := "output." + name
	s.claim(at, name)
	s.set(s.body(output, at, s.dependencies(output.DependsOn, at)), "output", name)
}
