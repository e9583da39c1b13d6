package codec

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
)

const (
	// Empty stands for "" in a field whose zero value means absent.
	Empty = "\x00empty"
	// nullMark stands for null as a string, and as a key of a model's Extra.
	nullMark = "\x00null"
)

var nullTime = time.Unix(0, 0).In(time.FixedZone(nullMark, 0))

// Null returns the value of type T that is encoded as null. It panics if there is none.
func Null[T any]() T {
	var value T
	target := reflect.ValueOf(&value).Elem()
	switch kind := target.Kind(); {
	case markNull(target):
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		value = azcore.NullValue[T]()
	case kind == reflect.Interface && target.NumMethod() == 0:
		target.Set(reflect.ValueOf(json.RawMessage("null")))
	default:
		u, ok := unionOf(target.Type())
		if !ok {
			panic(fmt.Sprintf("no %s can stand for null: put nil in the model's Extra instead", target.Type()))
		}
		base := reflect.New(reflect.TypeOf(u.base).Elem())
		markNull(base.Elem())
		target.Set(base)
	}
	return value
}

// markNull makes a string, time or model stand for null, and reports whether it was one.
func markNull(target reflect.Value) bool {
	switch s := shapeOf(target.Type()); {
	case target.Kind() == reflect.String:
		target.SetString(nullMark)
	case target.Type() == timeType:
		target.Set(reflect.ValueOf(nullTime))
	case s != nil:
		target.Field(s.extra).Set(reflect.ValueOf(map[string]any{nullMark: nil}))
	default:
		return false
	}
	return true
}

// IsNull reports whether the value is one that Null returns.
func IsNull(value any) bool { return value != nil && isNull(reflect.ValueOf(value)) }

func isNull(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.String:
		return v.String() == nullMark
	case reflect.Struct:
		if s := shapeOf(v.Type()); s != nil {
			return v.Field(s.extra).Len() == 1 && v.Field(s.extra).MapIndex(reflect.ValueOf(nullMark)).IsValid()
		}
		return v.Type() == timeType && v.Interface().(time.Time).Location() == nullTime.Location()
	case reflect.Pointer:
		return !v.IsNil() && (azcore.IsNullValue(v.Interface()) || v.Elem().Kind() == reflect.Struct && isNull(v.Elem()))
	case reflect.Slice, reflect.Map:
		raw, _ := v.Interface().(json.RawMessage)
		return string(raw) == "null" || azcore.IsNullValue(v.Interface())
	default:
		return false
	}
}
