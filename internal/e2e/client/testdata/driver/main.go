// Command driver calls generated clients by reflection. It reads one order a line, and answers each
// with a line. The sweeps put it in a generated module, beside a file that fills its registry.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"example.com/out/runtime/arm"
)

// registry holds constructors of clients, and nil pointers to the types of responses.
var registry = map[string]any{}

// order calls Method on the client that Name constructs or, without a method, decodes Body as the
// type Name and encodes it again.
type order struct {
	Name, Method, Endpoint string
	Arguments              []json.RawMessage
	Body                   json.RawMessage
}

type answer struct {
	Result any
	Error  string
}

type token struct{}

func (token) GetToken(context.Context, policy.TokenRequestOptions) (azcore.AccessToken, error) {
	return azcore.AccessToken{Token: "static", ExpiresOn: time.Now().Add(time.Hour)}, nil
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var o order
		if in.Decode(&o) != nil {
			return
		}
		var a answer
		var err error
		if a.Result, err = o.run(); err != nil {
			a.Error = err.Error()
		}
		if err := out.Encode(a); err != nil {
			_ = out.Encode(answer{Error: err.Error()})
		}
	}
}

func (o order) run() (any, error) {
	entry := reflect.ValueOf(registry[o.Name])
	if o.Method == "" {
		value := reflect.New(entry.Type().Elem()).Interface()
		return value, arm.Unmarshal(o.Body, value)
	}
	options := arm.Options{Endpoint: o.Endpoint, PollInterval: time.Microsecond}
	options.Retry.RetryDelay = time.Microsecond
	client, err := arm.NewClient(token{}, &options)
	if err != nil {
		return nil, err
	}
	method := entry.Call([]reflect.Value{reflect.ValueOf(client)})[0].MethodByName(o.Method)
	arguments := []reflect.Value{reflect.ValueOf(context.Background())}
	for i, text := range o.Arguments {
		argument := reflect.New(method.Type().In(i + 1)).Elem()
		if err := fill(argument, text); err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
		arguments = append(arguments, argument)
	}
	return outcome(method.Call(arguments))
}

// fill decodes a body, or sets each field of an ID or of options from the member of its name.
func fill(argument reflect.Value, text json.RawMessage) error {
	t := argument.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if _, isModel := reflect.New(t).Interface().(json.Unmarshaler); isModel || t.Kind() != reflect.Struct {
		return arm.Unmarshal(text, argument.Addr().Interface())
	}
	if argument.Kind() == reflect.Pointer {
		argument.Set(reflect.New(t))
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(text, &members); err != nil {
		return err
	}
	for name, member := range members {
		if err := arm.Unmarshal(member, reflect.Indirect(argument).FieldByName(name).Addr().Interface()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func outcome(results []reflect.Value) (any, error) {
	if results[0].Kind() == reflect.Func {
		items := []any{}
		for item, failure := range results[0].Seq2() {
			if err, ok := failure.Interface().(error); ok {
				return nil, err
			}
			items = append(items, item.Interface())
		}
		return items, nil
	}
	err, _ := results[len(results)-1].Interface().(error)
	if len(results) == 1 {
		return nil, err
	}
	return results[0].Interface(), err
}
