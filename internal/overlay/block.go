package overlay

import (
	"reflect"
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// shapeContents applies what an entry says about the inside of a resource or a block.
func (t *tree) shapeContents(block *node, c contents) {
	for _, path := range c.Hide {
		if n := t.find(block, path); n != nil {
			t.hide(n, path.Line)
		}
	}
	for _, path := range c.Flatten {
		if n := t.find(block, path); n != nil {
			t.flatten(n, path.Line)
		}
	}
	var shaped []func()
	for _, entry := range c.Attributes {
		if n := t.shapeAttribute(block, entry.Key, entry.Value); n != nil {
			shaped = append(shaped, func() { t.relate(n, entry.Value.validation) })
		}
	}
	// Rules come last, so that they can name attributes whose entries stand further down.
	for _, relate := range shaped {
		relate()
	}
	for _, r := range c.Rules {
		t.addRule(block, r.Value, r.Line)
	}
}

func (t *tree) shapeAttribute(block *node, path text, entry attribute) *node {
	if isZero(entry) {
		t.empty(path.Line, path.Value)
	}
	name := path
	if cut := strings.LastIndexByte(path.Value, '.'); cut >= 0 {
		name.Value = path.Value[cut+1:]
		if block = t.find(block, text{Value: path.Value[:cut], Line: path.Line}); block == nil || !t.isBlock(block, path.Line) {
			return nil
		}
	}
	n := block.at(name.Value)
	// All that is left to say of a hidden attribute is whether an update keeps its value.
	if n == nil || !n.Hidden || !entry.CarryOver.IsSet() || !reflect.DeepEqual(entry, attribute{binding: binding{CarryOver: entry.CarryOver}}) {
		n = t.obtain(block, name, entry.source)
	}
	if n == nil {
		return nil
	}
	n.line = path.Line
	t.bind(n, entry.binding)
	t.restrict(n, entry.validation)
	t.configure(n, entry.settings)
	t.fix(n, entry.Constant)
	if !isZero(entry.contents) && t.isBlock(n, path.Line) {
		t.shapeContents(n, entry.contents)
	}
	return n
}

func (t *tree) isBlock(n *node, line int) bool {
	if n.Kind != mapping.Object {
		t.fail(codeBadValue, line, "", "%s is no block, so it holds no attributes", n)
	}
	return n.Kind == mapping.Object
}

// isAddress reports whether the attribute says which resource or which element is meant.
func (n *node) isAddress() bool {
	return n.Codec == mapping.InPath || n.Codec == mapping.InQuery || n.Codec == mapping.Key
}

func (t *tree) hide(n *node, line int) {
	switch {
	case n.isAddress() || n.partner != nil:
		t.fail(codeIrreversible, line, "", "%s cannot be hidden: without it the other values have no place in Azure", n)
	case n.Mode == mapping.Required:
		t.fail(codeIrreversible, line, "give it a constant instead", "%s is required, so it cannot be hidden", n)
	default:
		n.Hidden = true
	}
}

func (t *tree) flatten(block *node, line int) {
	if block.Kind != mapping.Object || block.Shape != mapping.One || block.Tag != nil {
		t.fail(codeIrreversible, line, "", "%s cannot be flattened: only a single block that is no alternative to others can", block)
		return
	}
	if !t.mayVanish(block, line) {
		return
	}
	// The block leaves first, since one of its attributes may have its name.
	block.detach()
	for _, child := range slices.Clone(block.children) {
		if child.Hidden {
			child.giveWay(block.parent)
		} else if rival := block.parent.at(child.Name); rival != nil && !rival.Hidden {
			t.fail(codeNameTaken, line, "hide one of them, or move the attributes one by one with from", "%s would clash with %s", child, rival)
			continue
		}
		if t.cross(child, block.parent, line) {
			t.attach(child, block.parent, text{Value: child.Name, Line: line})
		}
	}
	block.Hidden = true
}

// mayVanish reports an attribute that a rule names, since nothing else could stand in for it there.
func (t *tree) mayVanish(n *node, line int) bool {
	isNamed := slices.ContainsFunc(t.relations, func(r relation) bool { return r.stated && slices.Contains(r.members, n) })
	if isNamed {
		t.fail(codeIrreversible, line, "", "%s must remain, since a rule names it", n)
	}
	return !isNamed
}

// move renames an attribute, moves it to another block, or both.
func (t *tree) move(n, block *node, name text) bool {
	if n.parent != block && (n.isAddress() || n.partner != nil || n.Tag != nil) {
		t.fail(codeIrreversible, name.Line, "", "%s cannot move to %s: it has a meaning only where it stands", n, block)
		return false
	}
	if n.parent != block && !t.cross(n, block, name.Line) {
		return false
	}
	old := n.Name
	if !t.attach(n, block, name) {
		return false
	}
	if n.Codec == mapping.InPath {
		t.rewritePaths(strings.NewReplacer("{"+old+"}", "{"+n.Name+"}", "{+"+old+"}", "{+"+n.Name+"}").Replace)
	}
	return true
}

// cross prepares an attribute's move to another block, and reports whether its value could still
// be told from Azure's answer.
func (t *tree) cross(n, block *node, line int) bool {
	shared := n.parent.around(block)
	left, entered := n.parent.between(shared), block.between(shared)
	isOptional := func(b *node) bool { return b.Mode == mapping.Optional }
	reason := ""
	switch {
	case n.holds(block):
		reason = "that lies within it"
	case n.element() != block.inside():
		reason = "a repeated block lies between them"
	case slices.ContainsFunc(left, func(b *node) bool { return b.Tag != nil }):
		reason = "the block that it leaves tells Azure which alternative is meant"
	case block.Mode == mapping.Output && n.Mode != mapping.Output:
		reason = "that is read-only"
	case n.Mode == mapping.Required && !slices.ContainsFunc(left, isOptional) && slices.ContainsFunc(entered, isOptional):
		reason = "it is required and the block is not"
	}
	if reason != "" {
		t.fail(codeIrreversible, line, "", "%s cannot move to %s: %s", n, block, reason)
		return false
	}
	for _, b := range left {
		t.open(b)
	}
	if n.Mode == mapping.Required && slices.ContainsFunc(left, isOptional) {
		n.Mode = mapping.Optional
	}
	return true
}

// open turns what a block demands of its attributes into rules, which hold wherever those go.
func (t *tree) open(block *node) {
	if block.opened {
		return
	}
	block.opened = true
	if block.Wire != "" && block.element() == t.root && !slices.ContainsFunc(block.between(nil), func(b *node) bool { return b.Mode != mapping.Required }) {
		t.table.Envelopes = append(t.table.Envelopes, block.Wire)
	}
	if block.Mode != mapping.Optional {
		return
	}
	for _, child := range block.children {
		rel := relation{kind: mapping.Requires, block: block, members: []*node{child}}
		for _, other := range block.children {
			if other != child && other.Mode == mapping.Required {
				rel.members = append(rel.members, other)
			}
		}
		if child.Mode != mapping.Output {
			t.relations = append(t.relations, rel)
		}
	}
}
