package spec

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/go-openapi/jsonpointer"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/model"
)

// node is a JSON value in a document, not yet decoded. The zero node is an absent value.
type node struct {
	doc        *document
	pointer    string
	start, end int
}

// place identifies a node.
type place struct {
	doc   *document
	start int
}

func (n node) place() place { return place{n.doc, n.start} }
func (n node) exists() bool { return n.doc != nil }

func (n node) raw() []byte {
	if !n.exists() {
		return nil
	}
	return n.doc.data[n.start:n.end]
}

func (n node) startsWith(c byte) bool { return n.exists() && n.doc.data[n.start] == c }
func (n node) isObject() bool         { return n.startsWith('{') }
func (n node) isString() bool         { return n.startsWith('"') }
func (n node) isTrue() bool           { return n.startsWith('t') }
func (n node) isNull() bool           { return n.startsWith('n') }

// text returns the node's string, or "" if it is none.
func (n node) text() string {
	if !n.isString() {
		return ""
	}
	return string(unquote(n.raw()))
}

// compact returns the node as JSON text without spaces.
func (n node) compact() []byte {
	var out bytes.Buffer
	if json.Compact(&out, n.raw()) != nil {
		return nil
	}
	return out.Bytes()
}

func (n node) position() model.Position {
	return model.Position{File: n.doc.name, Pointer: n.pointer}
}

// locate places a diagnostic at the node.
func (n node) locate(d *diag.Diagnostic) *diag.Diagnostic {
	d.File, d.Line, d.Pointer = n.doc.name, n.doc.line(n.start), n.pointer
	return d
}

// elements returns the elements of an array, or nothing if the node is none.
func (n node) elements() []node {
	if !n.exists() {
		return nil
	}
	var elements []node
	scanList(n.doc.data, n.start, '[', ']', func(at int) int {
		end := skipValue(n.doc.data, at)
		elements = append(elements, node{n.doc, n.pointer + "/" + strconv.Itoa(len(elements)), at, end})
		return end
	})
	return elements
}

// object is a node split into its members. It has none if the node is no object.
type object struct {
	node
	// members are sorted by key. Of two with one key the later counts, as in encoding/json.
	members []member
}

type member struct {
	key        []byte
	start, end int
}

func (n node) object() object {
	if !n.isObject() {
		return object{node: n}
	}
	members := make([]member, 0, 4)
	scanObject(n.doc.data, n.start, func(key []byte, at int) int {
		end := skipValue(n.doc.data, at)
		members = append(members, member{key, at, end})
		return end
	})
	slices.SortFunc(members, func(a, b member) int {
		if order := bytes.Compare(a.key, b.key); order != 0 {
			return order
		}
		return b.start - a.start
	})
	return object{n, slices.CompactFunc(members, func(a, b member) bool { return bytes.Equal(a.key, b.key) })}
}

func (o object) find(key string) (member, bool) {
	low, high := 0, len(o.members)
	for low < high {
		if middle := (low + high) / 2; string(o.members[middle].key) < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(o.members) || string(o.members[low].key) != key {
		return member{}, false
	}
	return o.members[low], true
}

func (o object) has(key string) bool {
	_, ok := o.find(key)
	return ok
}

func (o object) get(key string) node {
	m, ok := o.find(key)
	if !ok {
		return node{}
	}
	return node{o.doc, o.pointer + "/" + jsonpointer.Escape(key), m.start, m.end}
}

// text is get(key).text() without the cost of a pointer.
func (o object) text(key string) string {
	m, ok := o.find(key)
	if !ok {
		return ""
	}
	return node{doc: o.doc, start: m.start, end: m.end}.text()
}

func (o object) keys() []string {
	keys := make([]string, len(o.members))
	for i, m := range o.members {
		keys[i] = string(m.key)
	}
	return keys
}
