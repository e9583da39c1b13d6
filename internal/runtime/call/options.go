package call

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/armgen/armgen/internal/runtime/codec"
	"github.com/armgen/armgen/internal/runtime/rest"
)

// addOptions puts each option that is set in the request's query or header.
func addOptions(request *rest.Request, options any) error {
	value := reflect.Indirect(reflect.ValueOf(options))
	if !value.IsValid() {
		return nil
	}
	for field, option := range value.Fields() {
		texts := optionTexts(option)
		if fallback, ok := field.Tag.Lookup("default"); ok && texts == nil {
			texts = []string{fallback}
		}
		if texts == nil {
			if field.Tag.Get("arm") == "required" {
				return fmt.Errorf("%s.%s is required, and it is empty", value.Type().Name(), field.Name)
			}
			continue
		}
		if separator := field.Tag.Get("separator"); separator != "" {
			texts = []string{strings.Join(texts, separator)}
		}
		if name := field.Tag.Get("header"); name != "" {
			request.Header[http.CanonicalHeaderKey(name)] = texts
		} else {
			request.Query[field.Tag.Get("query")] = texts
		}
	}
	return nil
}

// optionTexts returns nil for an option that is not set. Only required numbers and booleans are no
// pointers, so they are always set.
func optionTexts(option reflect.Value) []string {
	switch value := option.Interface().(type) {
	case nil:
		return nil
	case time.Time:
		if value.IsZero() {
			return nil
		}
		return []string{value.Format(time.RFC3339Nano)}
	case []byte:
		return optionTexts(reflect.ValueOf(base64.StdEncoding.EncodeToString(value)))
	}
	var texts []string
	switch kind := option.Kind(); {
	case option.CanFloat():
		texts = append(texts, strconv.FormatFloat(option.Float(), 'f', -1, 64))
	case option.CanInt(), kind == reflect.Bool:
		texts = append(texts, fmt.Sprint(option))
	case option.IsZero():
	case kind == reflect.String:
		texts = append(texts, strings.TrimPrefix(option.String(), codec.Empty))
	case kind == reflect.Slice:
		for _, element := range option.Seq2() {
			texts = append(texts, optionTexts(element)...)
		}
	case kind == reflect.Pointer, kind == reflect.Interface:
		return optionTexts(option.Elem())
	default:
		if text, err := codec.Marshal(option.Interface()); err == nil {
			texts = append(texts, string(text))
		}
	}
	return texts
}
