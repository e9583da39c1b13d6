package goclient

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/armgen/armgen/internal/convert"
	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/naming"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

type language struct {
	module string

	// mutex guards the last service's package, which is kept because callers go service by service.
	mutex  sync.Mutex
	last   *Package
	fields map[*model.Field]Field
}

// New returns the language of programs that use the generated Go client.
func New(project convert.Project) convert.Language { return &language{module: project.Module} }

func (l *language) packageOf(service *model.Service) *Package {
	if l.last == nil || l.last.Service != service {
		l.last, l.fields = NewPackage(l.module, service), nil
	}
	return l.last
}

func (l *language) Program(instances []convert.Instance) (string, error) {
	return l.program(instances, func(p *Package, instance convert.Instance) ([]jen.Code, error) {
		call, err := p.callOn(instance, func(e model.Endpoint) *model.Operation { return e.Put })
		if err != nil {
			return nil, err
		}
		call.Body = instance.Resource.Encode(instance.Values)
		results := jen.Err()
		if call.Method.Result.Name != "" {
			results = jen.List(jen.Id("_"), jen.Err())
		}
		if call.Method.Paging != nil {
			return p.Statements(call), nil
		}
		return []jen.Code{results.Op("=").Add(p.expression(call)), failOnError()}, nil
	})
}

func (l *language) Lookup(instance convert.Instance) (string, error) {
	return l.program([]convert.Instance{instance}, func(p *Package, instance convert.Instance) ([]jen.Code, error) {
		call, err := p.callOn(instance, func(e model.Endpoint) *model.Operation { return e.Get })
		if err != nil {
			return nil, err
		}
		return p.Statements(call), nil
	})
}

func (l *language) program(instances []convert.Instance, statementsOf func(*Package, convert.Instance) ([]jen.Code, error)) (string, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	file := jen.NewFile("main")
	var body []jen.Code
	for _, instance := range instances {
		p := l.packageOf(instance.Resource.Service)
		p.Import(file)
		if body == nil {
			body = p.Connect()
		}
		statements, err := statementsOf(p, instance)
		if err != nil {
			return "", err
		}
		body = append(append(body, jen.Line()), statements...)
	}
	file.Func().Id("main").Params().Block(body...)
	var text bytes.Buffer
	err := file.Render(&text)
	return string(GroupImports(text.Bytes())), err
}

// callOn returns the call of the endpoint whose path has the form of the instance's ID.
func (p *Package) callOn(instance convert.Instance, pick func(model.Endpoint) *model.Operation) (Call, error) {
	for _, endpoint := range instance.Resource.Endpoints {
		m := p.methods[pick(endpoint)]
		id, ok := mapping.Template(m.Path).Match(instance.ID)
		if !ok {
			continue
		}
		call := Call{Method: m, ID: id, Options: map[string]any{}}
		query := instance.Resource.Parameters(instance.Values)
		for _, option := range m.Options {
			if option.Spec.In == model.InQuery && query.Has(option.Spec.Wire) {
				call.Options[option.Spec.Name] = query.Get(option.Spec.Wire)
			}
		}
		return call, nil
	}
	return Call{}, fmt.Errorf("no operation of %s takes the ID %q", instance.Resource.Type, instance.ID)
}

func (l *language) Member(resource *model.Resource, path []*mapping.Attribute) (name, typ string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	p, attribute := l.packageOf(resource.Service), path[len(path)-1]
	origin := resource.Origins[attribute]
	switch {
	case attribute.Codec == mapping.ID && resource.Endpoints[0].Get.Result() != nil:
		origin = resource.Endpoints[0].Get.Result().Field("id")
	case origin == nil:
		return "", ""
	case attribute.Codec == mapping.InPath:
		return idMember(p.methods[resource.Endpoints[0].Put], origin.Wire)
	case attribute.Variant && origin.Type != nil && origin.Type.Name != "":
		return p.StructName(origin.Type), "*" + p.StructName(origin.Type)
	}
	field, ok := l.fieldsOf(p)[origin]
	if !ok {
		return "", ""
	}
	return enclosingFields(path) + field.Name, p.Spell(field.Type)
}

func (l *language) fieldsOf(p *Package) map[*model.Field]Field {
	if l.fields == nil {
		l.fields = map[*model.Field]Field{}
		for _, t := range p.Service.Types {
			for _, field := range p.Struct(t).Fields {
				l.fields[field.Spec] = field
			}
		}
	}
	return l.fields
}

func idMember(m *Method, wire string) (name, typ string) {
	parameters := slices.DeleteFunc(slices.Clone(m.segments), func(s segment) bool { return s.parameter == nil })
	switch i := slices.IndexFunc(parameters, func(s segment) bool { return s.parameter.Wire == wire }); {
	case i < 0:
		return "", ""
	case m.ID.Type.Package == "":
		return "scope", "string"
	default:
		return "id." + m.ID.Fields[i].Name, "string"
	}
}

// enclosingFields returns the fields between the last attribute and its block, which the table
// flattens and Go does not.
func enclosingFields(path []*mapping.Attribute) string {
	wire := string(path[len(path)-1].Wire)
	if len(path) > 1 && !path[len(path)-2].IsRepeated() {
		wire = strings.TrimPrefix(wire, string(path[len(path)-2].Wire))
	}
	var fields strings.Builder
	steps := mapping.Pointer(wire).Steps()
	for _, step := range steps[:max(len(steps)-1, 0)] {
		fields.WriteString(naming.Exported(step) + ".")
	}
	return fields.String()
}
