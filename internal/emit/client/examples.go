package client

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/armgen/armgen/internal/convert/goclient"
	"github.com/armgen/armgen/internal/emit"
	"github.com/armgen/armgen/internal/naming"
)

// examples adds an Example function for each of the client's x-ms-examples. They state no output,
// so go test compiles them and does not run them.
func (p *printer) examples(client *goclient.Client) {
	for _, m := range client.Methods {
		taken := map[string]bool{}
		for _, example := range m.Operation.Examples {
			name := "Example" + client.Name + "_" + m.Name
			if len(m.Operation.Examples) > 1 {
				name += "_" + exampleSuffix(example.Name)
			}
			for taken[name] {
				name += "Again"
			}
			taken[name] = true
			body := append(p.Connect(), p.Statements(m.ExampleCall(example))...)
			p.add(p.exampleFile(client), comment(sentences("From the API's example "+example.Name)), jen.Func().Id(name).Params().Block(body...))
		}
	}
}

// exampleSuffix begins with a lower-case letter, as go vet demands.
func exampleSuffix(title string) string {
	suffix := naming.Camel(title)
	if suffix == "" || !strings.ContainsAny(suffix[:1], "abcdefghijklmnopqrstuvwxyz") {
		return "case" + suffix
	}
	return suffix
}

func (p *printer) exampleFile(client *goclient.Client) string {
	name := fileStem(client) + "_example_test.go"
	if p.files[name] == nil {
		file := jen.NewFile(p.Service.Name + "_test")
		file.HeaderComment(emit.Notice)
		p.Import(file)
		p.files[name] = file
	}
	return name
}
