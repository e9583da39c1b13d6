package pulumi

import (
	"fmt"
	"strings"

	"github.com/armgen/armgen/internal/convert"
	"github.com/armgen/armgen/internal/convert/pulumi/schema"
	"github.com/armgen/armgen/internal/naming"
)

// CSharp returns the language of Program.cs.
func CSharp(project convert.Project) convert.Language { return &language{syntax: csharp{project}} }

type csharp struct{ convert.Project }

func (csharp) comment() string { return "//" }

func (csharp) member(class string, p *schema.Property) string {
	return schema.CSharpName(class, p.Name)
}

func (csharp) typeNames() typeNames {
	return typeNames{
		scalars: map[schema.Kind]string{
			schema.Any: "object", schema.String: "string", schema.Integer: "int", schema.Number: "double", schema.Boolean: "bool",
		},
		list: "List<%s>", object: "Dictionary<string, %s>", input: "%sArgs",
	}
}

func (s csharp) program(declarations []declaration) (string, error) {
	root := schema.Title(s.Provider)
	statements := make([]string, len(declarations))
	for i, d := range declarations {
		class := root + "." + schema.Namespace(d.Module) + "." + d.Token
		if d.inputs == nil {
			statements[i] = fmt.Sprintf("var existing = %s.Get(%s, %s);", class, quote(d.label), quote(d.id))
			continue
		}
		types := naming.Pascal(d.types) + "."
		statements[i] = fmt.Sprintf("new %s(%s, %s);", class, quote(d.label), s.object(types, "new()", d.Token, d.inputs))
	}
	usings := imports(declarations, func(d declaration) string {
		return fmt.Sprintf("using %s = Pulumi.%s.%s;", naming.Pascal(d.types), root, schema.TypeNamespace(d.Resource.Resource))
	})
	const file = "using System.Collections.Generic;\nusing Pulumi;\nusing %[1]s = Pulumi.%[1]s;\n%s\nreturn await Deployment.RunAsync(() =>\n{\n%s\n});\n"
	return fmt.Sprintf(file, root, usings, indent(strings.Join(statements, "\n\n"))), nil
}

func (s csharp) object(types, constructor, class string, v *value) string {
	return s.initializer(constructor, each(v, func(p part) string {
		return s.member(class, p.property) + " = " + s.value(types, p.value)
	}))
}

// initializer returns the items in braces after a constructor. Without one they are added to the
// collection that the SDK's property already holds.
func (csharp) initializer(constructor string, items []string) string {
	switch {
	case len(items) == 0:
		return strings.TrimSpace(constructor + " { }")
	case constructor == "":
		return block("{", items, "}")
	}
	return block(constructor+"\n{", items, "}")
}

func (s csharp) value(types string, v *value) string {
	switch untyped := v.untyped(); {
	case untyped != nil && untyped.Kind == schema.Map:
		return s.initializer("new Dictionary<string, object?>", each(untyped, func(p part) string {
			return "[" + quote(p.key) + "] = " + s.value(types, p.value)
		}))
	case untyped != nil:
		return s.initializer("new object?[]", each(untyped, func(p part) string { return s.value(types, p.value) }))
	case v.Kind == schema.Object:
		return s.object(types, "new "+types+"Inputs."+v.Name+"Args", v.Name, v)
	case v.Kind == schema.Map:
		return s.initializer("", each(v, func(p part) string { return "{ " + quote(p.key) + ", " + s.value(types, p.value) + " }" }))
	case v.Kind == schema.List:
		return s.initializer("", each(v, func(p part) string { return s.value(types, p.value) }))
	case v.constant != "":
		return types + v.enum().Name + "." + v.constant
	}
	return sizedLiteral(v)
}
