package call

import (
	"fmt"
	"reflect"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// expand fills a template from an ID: a struct with a string field for each variable, or a string
// for the only one, or nil.
func expand(form mapping.Template, id any) (string, error) {
	value, variables := reflect.ValueOf(id), map[string]string{}
	for _, name := range form.Variables() {
		if value.Kind() == reflect.Struct {
			variables[name] = value.FieldByName(name).String()
		} else {
			variables[name] = value.String()
		}
	}
	path, err := form.Expand(variables)
	if err != nil {
		return "", fmt.Errorf("invalid ID: %w", err)
	}
	return path, nil
}

// FormatID returns the ID's text, or "" if it is not valid.
func FormatID(form mapping.Template, id any) string {
	text, _ := expand(form, id)
	return text
}

// ValidateID reports a field that is empty or would change the ID's structure.
func ValidateID(form mapping.Template, id any) error {
	_, err := expand(form, id)
	return err
}

// ParseID fills the struct that id points to.
func ParseID(form mapping.Template, text string, id any) error {
	variables, ok := form.Match(text)
	if !ok {
		return fmt.Errorf("%q is not an ID of the form %s", text, form)
	}
	if _, err := form.Expand(variables); err != nil {
		return fmt.Errorf("%q is not a valid ID: %w", text, err)
	}
	for name, value := range variables {
		reflect.ValueOf(id).Elem().FieldByName(name).SetString(value)
	}
	return nil
}
