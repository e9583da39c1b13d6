package spec

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/go-openapi/jsonpointer"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/naming"
)

// schema is a schema's own keywords, with its children still undecoded.
type schema struct {
	object
	*openapi2.Schema
	x extensions
}

func (l *loader) schemaAt(n node) schema {
	o := n.object()
	decoded := keywords(l, l.schemas, o)
	return schema{o, decoded, decoded.Extensions}
}

// shape is a type, and what its schema says of any field that holds it.
type shape struct {
	typ                         *model.Type
	description, fallback       string
	readOnly, nullable, flatten bool
	// secret and public are both false if the spec does not say.
	secret, public   bool
	mutability, keys []string
	clientName       string
	// levels counts the arrays and maps around the innermost element.
	levels int
}

// site is where a schema stands, which names it if it has no name of its own.
type site struct {
	name string
	// holder qualifies the name when it clashes.
	holder string
	// definition is the key under "definitions", if the schema is one.
	definition string
	// isElement marks the element of an array or map.
	isElement bool
}

func (s site) element() site {
	return site{name: elementName(s.name), holder: s.holder, isElement: true}
}

// elementName returns the singular of a collection's name, or else the name with "Item".
func elementName(name string) string {
	words := naming.Words(name)
	if len(words) == 0 || naming.Singular(words[len(words)-1]) == words[len(words)-1] {
		return name + "Item"
	}
	words[len(words)-1] = naming.Singular(words[len(words)-1])
	return naming.Exported(strings.Join(words, "_"))
}

// link is a schema that is being resolved.
type link struct {
	place
	isElement bool
}

// shapeAt resolves the schema at a node, once. An object's fields are left for completeTypes, so
// that only a schema that is defined by itself can loop.
func (l *loader) shapeAt(n node, at site) *shape {
	if known := l.shapes[n.place()]; known != nil {
		return known
	}
	t := &model.Type{Source: n.position()}
	outer := l.owner
	l.owner = t
	result := &shape{typ: t}
	if l.enter(n, at) {
		l.resolve(result, l.schemaAt(n), at)
		l.chain = l.chain[:len(l.chain)-1]
		if l.faults[t].HasErrors() {
			result.typ = t
		}
		l.shapes[n.place()] = result
	}
	l.owner = outer
	return result
}

// enter adds a schema to the chain, unless that makes a loop or too long a chain.
func (l *loader) enter(n node, at site) bool {
	i := slices.IndexFunc(l.chain, func(k link) bool { return k.place == n.place() })
	switch {
	case i >= 0 && slices.ContainsFunc(l.chain[i+1:], func(k link) bool { return k.isElement }):
		l.report(n, lowered(diag.Note, failure(codeFreeForm, "", "this array or map holds itself, so its inner levels are free-form JSON")))
	case i >= 0:
		l.report(n, failure(codeReferenceLoop, "only a property or an element may lead back to it", "this schema is defined by itself, through $ref or allOf"))
	case len(l.chain) == maxChain:
		l.report(n, failure(codeLimit, "", "references and allOf lead here through more than the limit of %d schemas", maxChain))
	default:
		l.chain = append(l.chain, link{n.place(), at.isElement})
		return true
	}
	return false
}

// resolve fills a shape, whose type is a blank one that it may use or replace.
func (l *loader) resolve(result *shape, s schema, at site) {
	if key, ok := strings.CutPrefix(s.pointer, "/definitions/"); ok && !strings.Contains(key, "/") {
		key = jsonpointer.Unescape(key)
		at = site{name: naming.Exported(cmp.Or(s.x.text("x-ms-client-name"), key)), definition: key}
	}
	t := result.typ
	t.Description = cmp.Or(s.text("description"), s.text("title"))
	parts := l.partsOf(s, at)
	if alias := parts.alias(s, at); alias != nil {
		*result = *alias
		if at.definition != "" {
			l.aliases[alias.typ] = append(l.aliases[alias.typ], s.node)
		}
		l.refine(result, t, s, at)
	} else {
		l.define(result, s, parts, at)
	}
	result.annotate(s)
}

// refine applies the format, limits and values that stand beside a reference to a plain type.
func (l *loader) refine(result *shape, blank *model.Type, s schema, at site) {
	base := result.typ
	if base.Kind == model.Object || base.Kind == model.Any || base.Enum != nil {
		return
	}
	*blank = *base
	constrain(blank, s)
	l.addEnum(blank, s, at)
	result.typ = blank
	l.passFaults(base, blank)
}

// passFaults gives a type the faults of one that it absorbs.
func (l *loader) passFaults(from, to *model.Type) {
	if faults := l.faults[from]; faults != nil {
		l.faults[to] = append(l.faults[to], faults...).Sorted()
	}
}

// annotate lays a schema's own words over those of the schema that it refers to.
func (r *shape) annotate(s schema) {
	r.description = cmp.Or(s.text("description"), s.text("title"), r.description)
	if value := s.get("default"); value.exists() && !value.isNull() {
		r.fallback = string(value.compact())
	}
	if s.has("readOnly") {
		r.readOnly = s.ReadOnly
	}
	r.nullable = s.x.flag("x-nullable", r.nullable)
	r.flatten = s.x.flag("x-ms-client-flatten", false)
	r.clientName = s.x.text("x-ms-client-name")
	r.secret = s.x.flag("x-ms-secret", r.secret || r.typ.Format == "password")
	r.public = !s.x.flag("x-ms-secret", !r.public)
	if list, ok := s.x.list("x-ms-mutability"); ok {
		r.mutability = list
	}
	if list, ok := s.x.list("x-ms-identifiers"); ok {
		r.keys = list
	}
}

var kinds = map[string]model.Kind{
	"string": model.String, "file": model.String, "integer": model.Integer, "number": model.Number,
	"boolean": model.Boolean, "array": model.Array, "object": model.Object,
}

// kindOf returns the kind that a schema states or implies. Object stands for maps and free-form objects too.
func (l *loader) kindOf(s schema) model.Kind {
	names := slices.DeleteFunc(slices.Clone(s.Type.Slice()), func(name string) bool { return name == "null" })
	switch {
	case len(names) == 1:
		kind, ok := kinds[names[0]]
		if !ok {
			l.report(s.get("type"), failure(codeInvalid, diag.DidYouMean(names[0], []string{"string", "integer", "number", "boolean", "array", "object"}),
				"%q is no type", names[0]))
		}
		return kind
	case len(names) > 1 || s.has("oneOf") || s.has("anyOf"):
		l.report(s.node, lowered(diag.Note, failure(codeFreeForm, "use a discriminator", "a choice of types is taken as free-form JSON")))
		return model.Any
	case s.has("items"):
		return model.Array
	case s.has("enum"):
		return enumKind(s)
	}
	return model.Object
}

// define builds the type of a schema that is no alias.
func (l *loader) define(result *shape, s schema, parts parts, at site) {
	t := result.typ
	t.Kind = l.kindOf(s)
	switch {
	case t.Kind == model.Array:
		l.addElement(result, s.get("items"), at)
	case t.Kind == model.Object || len(parts.bases) > 0 && parts.hasFields():
		l.defineObject(result, s, parts, at)
	default:
		l.addEnum(t, s, at)
	}
	constrain(t, s)
}

// addElement sets the element of an array or map. Without a schema it is free-form.
func (l *loader) addElement(result *shape, n node, at site) {
	t := result.typ
	t.Elem = &model.Type{}
	if n.startsWith('[') {
		l.report(n, lowered(diag.Note, failure(codeFreeForm, "", "the elements of a tuple are taken as free-form JSON")))
	} else if !n.isTrue() && l.expect(n, '{').exists() {
		element := l.shapeAt(n, at.element())
		if result.levels = element.levels + 1; result.levels > maxChain {
			l.report(n, failure(codeLimit, "", "arrays and maps nest deeper than the limit of %d levels", maxChain))
			return
		}
		t.Elem, t.ElemNullable, result.secret = element.typ, element.nullable, element.secret
	}
}

// constrain lays a schema's format and limits over a type.
func constrain(t *model.Type, s schema) {
	t.Format = cmp.Or(strings.ToLower(s.Format), t.Format)
	if s.Type.Is("file") {
		t.Format = "file"
	}
	c := &t.Constraints
	least, most := s.MinLength, s.MaxLength
	switch t.Kind {
	case model.Integer, model.Number:
		if s.Min != nil {
			c.Min, c.ExclusiveMin = new(*s.Min), s.ExclusiveMin
		}
		if s.Max != nil {
			c.Max, c.ExclusiveMax = new(*s.Max), s.ExclusiveMax
		}
		return
	case model.String:
		c.Pattern = cmp.Or(s.Pattern, c.Pattern)
	case model.Array:
		least, most = s.MinItems, s.MaxItems
	default:
		return
	}
	if least > 0 {
		c.MinLength = new(int64(min(least, math.MaxInt64)))
	}
	if most != nil {
		c.MaxLength = new(int64(min(*most, math.MaxInt64)))
	}
}
