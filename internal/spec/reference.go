package spec

import (
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/go-openapi/jsonpointer"

	"github.com/armgen/armgen/internal/diag"
)

// opened is the outcome of reading a file.
type opened struct {
	doc   *document
	fault *diag.Diagnostic
}

func (l *loader) open(f file) (*document, *diag.Diagnostic) {
	result, ok := l.documents[f]
	if !ok {
		result.doc, result.fault = readDocument(f)
		l.documents[f] = result
		if result.doc != nil {
			l.order = append(l.order, result.doc)
		}
	}
	return result.doc, result.fault
}

// address is where a reference leads.
type address struct {
	file
	pointer string
}

// addressOf reads the reference in a string node. It must lead to a file of the same tree.
func addressOf(reference node) (address, *diag.Diagnostic) {
	text := reference.text()
	name, pointer, _ := strings.Cut(text, "#")
	target := address{reference.doc.file, unescapeURL(pointer)}
	if name == "" {
		return target, nil
	}
	name = strings.ReplaceAll(unescapeURL(name), `\`, "/")
	if strings.Contains(name, ":") || path.IsAbs(name) {
		return address{}, failure(codeForeignReference, "copy the file into the spec tree, and refer to it by a relative path",
			"%q is not followed, since only local files are", text)
	}
	if target.name = path.Join(path.Dir(target.name), name); !fs.ValidPath(target.name) {
		return address{}, failure(codeForeignReference, "give --specs a folder that holds both files", "%q leaves the spec tree", text)
	}
	return target, nil
}

// unescapeURL undoes percent-encoding. Specs also write a bare percent sign.
func unescapeURL(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// follow returns the object that a reference leads to. If there is none, it reports why.
func (l *loader) follow(reference node) node {
	if !l.expect(reference, '"').exists() {
		return node{}
	}
	target, fault := addressOf(reference)
	if fault != nil {
		l.report(reference, fault)
		return node{}
	}
	doc, fault := l.open(target.file)
	if fault != nil {
		l.reportTarget(reference, fault)
		return node{}
	}
	steps := segments(target.pointer)
	for i, step := range steps {
		steps[i] = jsonpointer.Unescape(step)
	}
	found, hint := doc.lookUp(steps)
	if hint != nil {
		l.report(reference, failure(codeDanglingReference, l.limitHints(hint), "%q is not defined", reference.text()))
	}
	return l.expect(found, '{')
}

// reportTarget reports why the file that a reference leads to cannot be used.
func (l *loader) reportTarget(reference node, fault *diag.Diagnostic) {
	switch {
	case fault.Code == codeMissingFile && l.unit.swept:
		l.report(reference, lowered(diag.Warning, failure(fault.Code, fault.Hint,
			"%s does not exist, so its types are free-form JSON and its parameters outside the path are left out", fault.File)))
	case fault.Code == codeMissingFile:
		l.report(reference, failure(fault.Code, fault.Hint, "this refers to %s, which does not exist", fault.File))
	case fault.Code == codeUnreadable:
		l.report(reference, failure(fault.Code, fault.Hint, "this refers to %s, but %s", fault.File, fault.Message))
	default:
		l.faults[l.owner] = append(l.faults[l.owner], *fault)
	}
}

// limitHints stops looking for the nearest choice once there are more faults than anyone reads,
// since each search takes time in proportion to the file.
func (l *loader) limitHints(hint func() string) string {
	const enough = 100
	if l.hints++; l.hints > enough {
		return ""
	}
	return hint()
}

// dereference follows a parameter, response or path item to the object that defines it.
func (l *loader) dereference(n node) object {
	o := l.expect(n, '{').object()
	for steps := 0; o.has("$ref"); steps++ {
		if steps == maxChain {
			l.report(n, failure(codeReferenceLoop, "", "the references from here never reach a definition"))
			return object{}
		}
		target := l.follow(o.get("$ref"))
		if !target.exists() {
			return object{}
		}
		o = target.doc.split(target)
	}
	return o
}
