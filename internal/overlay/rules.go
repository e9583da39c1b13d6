package overlay

import (
	"slices"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// relation is a rule between nodes. It holds wherever its block is present.
type relation struct {
	kind    mapping.RuleKind
	block   *node
	members []*node
	// stated marks a rule that an overlay spells out.
	stated bool
}

func (t *tree) addRule(block *node, r rule, line int) {
	switch {
	case (len(r.ExactlyOneOf) > 0) == (len(r.AtMostOneOf) > 0):
		t.fail(codeBadValue, line, `begin each rule with "- "`, "a rule needs either exactly-one-of or at-most-one-of")
	case len(r.ExactlyOneOf) > 0:
		t.addRelation(relation{kind: mapping.ExactlyOne, block: block}, "exactly-one-of", r.ExactlyOneOf)
	default:
		t.addRelation(relation{kind: mapping.AtMostOne, block: block}, "at-most-one-of", r.AtMostOneOf)
	}
}

// relate adds the rules that an attribute's own entry states.
func (t *tree) relate(n *node, v validation) {
	if len(v.RequiredWith) > 0 {
		t.addRelation(relation{kind: mapping.Requires, block: n.parent, members: []*node{n}}, "required-with", v.RequiredWith)
	}
	if len(v.ConflictsWith) > 0 {
		t.addRelation(relation{kind: mapping.Conflicts, block: n.parent, members: []*node{n}}, "conflicts-with", v.ConflictsWith)
	}
}

func (t *tree) addRelation(rel relation, key string, paths []text) {
	line := firstLine(paths)
	rel.stated = true
	for _, path := range paths {
		n := t.find(rel.block, path)
		if n == nil || !t.suits(n, !slices.Contains(rel.members, n), path.Line, key, "each attribute once") {
			return
		}
		rel.members = append(rel.members, n)
	}
	for i, n := range rel.members {
		isAlwaysSet := n.Mode == mapping.Required && n.parent == rel.block
		if !t.isInput(n, line, key) ||
			!t.suits(n, n.element() == rel.block.inside(), line, key, "attributes with no repeated block between them") ||
			!t.suits(n, !isAlwaysSet || i == 0 && rel.kind == mapping.Requires, line, key, "attributes that are optional") {
			return
		}
	}
	switch {
	case len(rel.members) < 2:
		t.fail(codeBadValue, line, "", "%q needs at least two attributes", key)
	case slices.ContainsFunc(t.relations, rel.equals):
		t.unchanged(line, key, rel.block.String())
	default:
		t.relations = append(t.relations, rel)
	}
}

func (r relation) isExclusion() bool {
	return r.kind == mapping.ExactlyOne || r.kind == mapping.AtMostOne
}

func (r relation) covers(members []*node) bool {
	return !slices.ContainsFunc(members, func(n *node) bool { return !slices.Contains(r.members, n) })
}

func (r relation) equals(other relation) bool {
	return r.kind == other.kind && r.covers(other.members) && other.covers(r.members) && (r.isExclusion() || r.members[0] == other.members[0])
}

// excludeRivals keeps apart the blocks that set the same attribute, unless a rule already does.
func (t *tree) excludeRivals() {
	t.root.walk(func(target *node) {
		rel := relation{kind: mapping.AtMostOne, block: target.parent}
		for _, sibling := range target.parent.children {
			if sibling.tagged == target && !sibling.Hidden {
				rel.members = append(rel.members, sibling)
			}
		}
		if len(rel.members) == 0 {
			return
		}
		if target.Mode == mapping.Required {
			rel.kind, target.Mode = mapping.ExactlyOne, mapping.Optional
		}
		if !slices.ContainsFunc(t.relations, func(other relation) bool {
			return other.isExclusion() && other.covers(rel.members) && (other.kind == mapping.ExactlyOne || rel.kind == mapping.AtMostOne)
		}) {
			t.relations = append(t.relations, rel)
		}
	})
}

// settle writes the relation into the block that now holds its members, if it still says anything.
func (r relation) settle() {
	if !r.isExclusion() && r.members[0].isHidden() {
		return
	}
	members := slices.DeleteFunc(slices.Clone(r.members), func(n *node) bool {
		isImplied := r.kind == mapping.Requires && n != r.members[0] && n.Mode == mapping.Required && n.parent.holds(r.members[0])
		return n.isHidden() || isImplied
	})
	block := r.block
	for _, n := range members {
		block = block.around(n.parent)
	}
	rule := mapping.Rule{Kind: r.kind}
	// Outside an optional block, a rule cannot demand one of the attributes that were in it.
	if r.kind == mapping.ExactlyOne && slices.ContainsFunc(r.block.between(block), func(b *node) bool { return b.Mode != mapping.Required }) {
		rule.Kind = mapping.AtMostOne
	}
	for _, n := range members {
		rule.Names = append(rule.Names, n.pathFrom(block))
	}
	if len(members) > 1 || len(members) == 1 && rule.Kind == mapping.ExactlyOne {
		block.Rules = append(block.Rules, rule)
	}
}
