package modeljson

import (
	"encoding/json"

	"github.com/armgen/armgen/internal/model"
)

var kinds = [...]string{
	model.Any: "any", model.String: "string", model.Integer: "integer", model.Number: "number", model.Boolean: "boolean",
	model.Array: "array", model.Map: "map", model.Object: "object", model.Binary: "binary",
}

// use is a type where it is used: a reference to a named one, or else the type itself.
type use struct {
	Ref              string   `json:"ref,omitempty"`
	Kind             string   `json:"kind,omitempty"`
	Format           string   `json:"format,omitempty"`
	Minimum          *float64 `json:"minimum,omitempty"`
	ExclusiveMinimum bool     `json:"exclusiveMinimum,omitempty"`
	Maximum          *float64 `json:"maximum,omitempty"`
	ExclusiveMaximum bool     `json:"exclusiveMaximum,omitempty"`
	MinLength        *int64   `json:"minLength,omitempty"`
	MaxLength        *int64   `json:"maxLength,omitempty"`
	Pattern          string   `json:"pattern,omitempty"`
	Element          *use     `json:"element,omitempty"`
	NullableElements bool     `json:"nullableElements,omitempty"`
}

func newUse(t *model.Type) *use {
	switch {
	case t == nil:
		return nil
	case t.Name != "":
		return &use{Ref: t.Name}
	}
	return new(spelledOut(t))
}

func spelledOut(t *model.Type) use {
	c := t.Constraints
	return use{
		Kind: kinds[t.Kind], Format: t.Format, Element: newUse(t.Elem), NullableElements: t.ElemNullable,
		Minimum: c.Min, ExclusiveMinimum: c.ExclusiveMin, Maximum: c.Max, ExclusiveMaximum: c.ExclusiveMax,
		MinLength: c.MinLength, MaxLength: c.MaxLength, Pattern: c.Pattern,
	}
}

type definition struct {
	Name string `json:"name"`
	use
	Source        string      `json:"source,omitempty"`
	Description   string      `json:"description,omitempty"`
	Flags         []string    `json:"flags,omitempty"`
	Values        []enumValue `json:"values,omitempty"`
	Bases         []string    `json:"bases,omitempty"`
	Tag           string      `json:"tag,omitempty"`
	Discriminator string      `json:"discriminator,omitempty"`
	Variants      []string    `json:"variants,omitempty"`
	Fields        []field     `json:"fields,omitempty"`
}

type enumValue struct {
	Name        string `json:"name"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
}

func newDefinition(t *model.Type) definition {
	name := func(t *model.Type) string { return t.Name }
	d := definition{
		Name: t.Name, use: spelledOut(t), Source: source(t.Source), Description: t.Description,
		Flags: flags(map[string]bool{"resource": t.IsResource, "open": t.Enum != nil && t.Enum.Open}),
		Bases: each(t.Bases, name), Tag: t.Tag, Fields: each(t.Fields, newField),
	}
	if t.Enum != nil {
		d.Values = each(t.Enum.Values, func(v model.EnumValue) enumValue { return enumValue(v) })
	}
	if t.Union != nil {
		d.Discriminator, d.Variants = t.Union.Discriminator, each(t.Union.Variants, name)
	}
	return d
}

type field struct {
	Name        string          `json:"name"`
	Wire        string          `json:"wire"`
	Type        *use            `json:"type"`
	Description string          `json:"description,omitempty"`
	Flags       []string        `json:"flags,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Keys        []string        `json:"keys,omitempty"`
}

func newField(f *model.Field) field {
	return field{
		Name: f.Name, Wire: f.Wire, Type: newUse(f.Type), Description: f.Description, Default: json.RawMessage(f.Default), Keys: f.Keys,
		Flags: flags(map[string]bool{
			"required": f.Required, "nullable": f.Nullable, "readOnly": f.ReadOnly, "createOnly": f.CreateOnly,
			"writeOnly": f.WriteOnly, "secret": f.Secret, "flatten": f.Flatten,
		}),
	}
}
