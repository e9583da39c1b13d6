package client

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/armgen/armgen/internal/convert/goclient"
	"github.com/armgen/armgen/internal/model"
)

const (
	enumsFile  = "enums.go"
	modelsFile = "models.go"
	// jsonFile holds the methods that nobody needs to read.
	jsonFile = "json.go"
)

// add appends a declaration and its comment to a file.
func (p *printer) add(file string, comment, declaration jen.Code) {
	p.file(file).Line().Add(comment).Line().Add(declaration)
}

func (p *printer) declare(t *model.Type) {
	switch {
	case t.Enum != nil:
		p.enum(t)
	case goclient.IsUnion(t):
		p.union(t)
		p.model(t, p.StructName(t)+" holds what every ["+t.Name+"] has. It also stands for one whose "+
			t.Union.Discriminator+" is unknown or missing, with all its other members in Extra.")
	default:
		p.model(t, titled(t.Name, t.Description, "is a model of the API"))
	}
}

func (p *printer) enum(t *model.Type) {
	var definitions, names []jen.Code
	for i, name := range p.Constants(t) {
		value := t.Enum.Values[i]
		literal := jen.Id(value.Value)
		if t.Kind == model.String {
			literal = jen.Lit(value.Value)
		}
		if !strings.EqualFold(value.Description, value.Value) {
			definitions = append(definitions, comment(sentences(value.Description)))
		}
		definitions = append(definitions, jen.Id(name).Id(t.Name).Op("=").Add(literal))
		names = append(names, jen.Id(name))
	}
	p.add(enumsFile, comment(titled(t.Name, t.Description, "is an enum")+when(t.Enum.Open, "Azure may use other values too.")),
		jen.Type().Id(t.Name).Add(goclient.Underlying(t).Code()))
	p.add(enumsFile, comment("The known values of "+t.Name+"."), jen.Const().Defs(definitions...))
	p.add(enumsFile, comment("Values returns the known values."),
		jen.Func().Params(jen.Id(t.Name)).Id("Values").Params().Index().Id(t.Name).Block(
			jen.Return(jen.Index().Id(t.Name).Add(goclient.Lines(names...))),
		))
}

func (p *printer) union(t *model.Type) {
	base := p.StructName(t)
	var variants []string
	for _, variant := range t.Union.Variants {
		variants = append(variants, "[*"+p.StructName(variant)+"]")
	}
	p.add(modelsFile,
		comment(titled(t.Name, t.Description, "is a union"),
			"Use a type switch: it is "+strings.Join(variants, ", ")+" or else [*"+base+"]."),
		jen.Type().Id(t.Name).Interface(
			comment(base+" returns the fields that all variants have. Changing the result need not change the variant."),
			jen.Id(base).Params().Op("*").Id(base),
		))
}

func (p *printer) model(t *model.Type, summary string) {
	s := p.Struct(t)
	fields := make([]jen.Code, 0, 2*len(s.Fields)+2)
	for _, f := range s.Fields {
		tags := map[string]string{"json": f.Spec.Wire}
		if goclient.IsReadOnly(t, f.Spec) {
			tags["arm"] = "readonly"
		} else if f.Envelope && f.Spec.Required {
			tags["arm"] = "required"
		}
		fields = append(fields, fieldComment(f.Spec), jen.Id(f.Name).Add(f.Type.Code()).Tag(tags))
	}
	extra := jen.Id("Extra").Qual(p.Arm, "Extra")
	if s.Discriminator != "" {
		extra.Tag(map[string]string{"discriminator": s.Discriminator, "variant": t.Tag})
		summary += " Its " + s.Discriminator + " is " + strconv.Quote(t.Tag) + when(goclient.IsUnion(t), " unless it is set") + "."
	}
	fields = append(fields, comment("Members that the fields do not hold"+when(t.Elem != nil, ", among them those that you may add")+"."), extra)
	p.add(modelsFile, comment(summary), jen.Type().Id(s.Name).Struct(fields...))
	p.methodsOf(t, s)
}

func fieldComment(f *model.Field) jen.Code {
	return comment(sentences(
		f.Description,
		when(f.ReadOnly, "Read-only"),
		when(f.Required && !f.ReadOnly, "Required"),
		when(f.CreateOnly && !f.ReadOnly, "Set only at creation"),
		when(f.WriteOnly, "Azure does not return it"),
		when(f.Secret, "Secret"),
		when(f.Default != "" && !f.ReadOnly, "Default: "+f.Default),
	))
}

func (p *printer) methodsOf(t *model.Type, s goclient.Struct) {
	receiver := jen.Id("m").Op("*").Id(s.Name)
	p.add(jsonFile, jen.Comment("// MarshalJSON implements [encoding/json.Marshaler]."),
		jen.Func().Params(jen.Id("m").Id(s.Name)).Id("MarshalJSON() ([]byte, error)").
			Values(jen.Return(jen.Qual(p.codec, "Marshal").Call(jen.Id("&m")))))
	p.add(jsonFile, jen.Comment("// UnmarshalJSON implements [encoding/json.Unmarshaler]."),
		jen.Func().Params(receiver).Id("UnmarshalJSON(data []byte) error").
			Values(jen.Return(jen.Qual(p.codec, "Unmarshal").Call(jen.Id("data, m")))))
	for _, union := range s.Unions {
		if !p.isEmitted[union] {
			continue
		}
		base := p.StructName(union)
		body := []jen.Code{jen.Return(jen.Id("m"))}
		if union != t {
			body = []jen.Code{jen.Id("base").Op(":=").New(jen.Id(base)), jen.Qual(p.codec, "Base").Call(jen.Id("m, base")), jen.Return(jen.Id("base"))}
		}
		p.add(jsonFile, comment(base+" implements ["+union.Name+"]."),
			jen.Func().Params(receiver).Id(base).Params().Op("*").Id(base).Block(body...))
	}
}

func (p *printer) registerUnions() {
	null := func(name string) jen.Code { return jen.Parens(jen.Op("*").Id(name)).Call(jen.Nil()) }
	var calls []jen.Code
	for _, t := range p.Service.Types {
		if !goclient.IsUnion(t) {
			continue
		}
		arguments := []jen.Code{jen.Lit(t.Union.Discriminator), null(t.Name), null(p.StructName(t))}
		for _, variant := range t.Union.Variants {
			arguments = append(arguments, jen.Line().Add(null(p.StructName(variant))))
		}
		calls = append(calls, jen.Qual(p.codec, "Union").Call(arguments...))
	}
	if len(calls) > 0 {
		p.file(jsonFile).Line().Func().Id("init").Params().Block(calls...)
	}
}
