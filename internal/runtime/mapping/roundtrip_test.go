package mapping_test

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// binding is some attributes, and a way to draw valid values for them.
type binding struct {
	attributes []*mapping.Attribute
	values     func(*rapid.T) mapping.Values
}

var (
	anyText = rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-c/~:.]{0,6}`))
	anyWord = anyText.Filter(func(text string) bool { return text != "" })
	// keySet draws keys in the order in which they are decoded. Azure ignores their case.
	keySet = rapid.Map(rapid.SliceOfDistinct(anyText, strings.ToLower), func(keys []string) []string {
		return slices.Sorted(slices.Values(keys))
	})
)

func number(t *rapid.T) json.Number {
	return json.Number(strconv.FormatInt(rapid.Int64().Draw(t, "number"), 10))
}

func listOf[T any](items []T, element func(T) any) []any {
	list := []any{}
	for _, item := range items {
		list = append(list, element(item))
	}
	return list
}

func tagged(name, tag string) *mapping.Attribute {
	return &mapping.Attribute{
		Name: name, Kind: mapping.Object, Wire: mapping.Pointer("/p/" + name), Tag: &mapping.Tag{Wire: "/p/kind", Value: tag},
		Attributes: []*mapping.Attribute{{Name: "secret", Wire: "/p/protected/key"}},
	}
}

// bindings have distinct names and places, so that any of them can stand together.
var bindings = map[string]binding{
	"plain": {
		[]*mapping.Attribute{
			{Name: "text", Wire: "/p/a~1b"}, {Name: "whole", Kind: mapping.Int, Wire: "/whole"},
			{Name: "texts", Shape: mapping.List, Wire: "/p/texts"}, {Name: "free", Kind: mapping.JSON, Wire: "/p/free"},
		},
		func(t *rapid.T) mapping.Values {
			return mapping.Values{
				"text": anyText.Draw(t, "text"), "whole": number(t),
				"texts": listOf(rapid.SliceOf(anyText).Draw(t, "texts"), func(text string) any { return text }),
				"free":  mapping.FormatJSON(mapping.Body{anyText.Draw(t, "member"): []any{number(t), nil}}),
			}
		},
	},
	"not": {
		[]*mapping.Attribute{{Name: "enabled", Kind: mapping.Bool, Codec: mapping.Not, Wire: "/p/disabled"}},
		func(t *rapid.T) mapping.Values { return mapping.Values{"enabled": rapid.Bool().Draw(t, "enabled")} },
	},
	"key": {
		[]*mapping.Attribute{{Name: "blocks", Kind: mapping.Object, Shape: mapping.List, Wire: "/p/blocks", Attributes: []*mapping.Attribute{
			{Name: "name", Codec: mapping.Key}, {Name: "size", Kind: mapping.Int, Wire: "/size"},
		}}},
		func(t *rapid.T) mapping.Values {
			return mapping.Values{"blocks": listOf(keySet.Draw(t, "keys"), func(key string) any { return mapping.Values{"name": key, "size": number(t)} })}
		},
	},
	"key set": {
		[]*mapping.Attribute{{Name: "ids", Shape: mapping.List, Codec: mapping.KeySet, Wire: "/identity/ids"}},
		func(t *rapid.T) mapping.Values {
			return mapping.Values{"ids": listOf(keySet.Draw(t, "ids"), func(id string) any { return id })}
		},
	},
	"choice": {
		[]*mapping.Attribute{
			{Name: "by", Codec: mapping.Choice, Wire: "/p/ref", Parts: []string{"branch", "tag", "a/b"}, Partner: "at"},
			{Name: "at", Codec: mapping.Chosen, Wire: "/p/ref"},
		},
		func(t *rapid.T) mapping.Values {
			return mapping.Values{"by": rapid.SampledFrom([]string{"branch", "tag", "a/b"}).Draw(t, "by"), "at": anyWord.Draw(t, "at")}
		},
	},
	"split": {
		[]*mapping.Attribute{{Name: "address", Codec: mapping.Split, Separator: "::", Parts: []string{"/p/host", "/p/port", "/path"}}},
		func(t *rapid.T) mapping.Values {
			return mapping.Values{"address": strings.Join(rapid.SliceOfN(anyText, 3, 5).Draw(t, "pieces"), "::")}
		},
	},
	"entry of a map": {
		[]*mapping.Attribute{{Name: "owner", Wire: "/labels/owner"}, {Name: "labels", Shape: mapping.Map, Wire: "/labels"}},
		func(t *rapid.T) mapping.Values {
			labels := map[string]any{}
			for _, key := range keySet.Draw(t, "labels") {
				labels["x"+key] = anyText.Draw(t, "label")
			}
			return mapping.Values{"owner": anyText.Draw(t, "owner"), "labels": labels}
		},
	},
	"tag": {
		[]*mapping.Attribute{tagged("git", "Git"), tagged("bucket", "Bucket")},
		func(t *rapid.T) mapping.Values {
			source := rapid.SampledFrom([]mapping.Values{{}, {"secret": anyText.Draw(t, "secret")}}).Draw(t, "source")
			return mapping.Values{rapid.SampledFrom([]string{"git", "bucket"}).Draw(t, "kind"): source}
		},
	},
}

func checkSeeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// roundTrip sends the values through JSON text and back, and the body through values and back.
func roundTrip(t *rapid.T, attributes []*mapping.Attribute, values mapping.Values) {
	table := &mapping.Resource{Attributes: attributes}
	if problems := table.Validate(values); len(problems) > 0 {
		t.Fatalf("valid values are refused: %v", problems)
	}
	text := mapping.FormatJSON(table.Encode(values))
	parsed, _ := mapping.ParseJSON([]byte(text))
	body, _ := parsed.(mapping.Body)
	decoded := mapping.DecodeObject(attributes, body)
	if diff := cmp.Diff(values, decoded); diff != "" {
		t.Fatalf("through %s (-sent +read):\n%s", text, diff)
	}
	if again := mapping.FormatJSON(table.Encode(decoded)); again != text {
		t.Fatalf("%s comes back as %s", text, again)
	}
}

func TestEachCodecRoundTrips(t *testing.T) {
	for name, b := range bindings {
		t.Run(name, func(t *testing.T) {
			checkSeeded(t, func(t *rapid.T) { roundTrip(t, b.attributes, b.values(t)) })
		})
	}
}

func TestCodecsRoundTripTogetherInAnyOrderAndPlace(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		var attributes []*mapping.Attribute
		values := mapping.Values{}
		for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(slices.Sorted(maps.Keys(bindings))), 1, -1, rapid.ID).Draw(t, "bindings") {
			attributes = append(attributes, bindings[name].attributes...)
			maps.Copy(values, bindings[name].values(t))
		}
		attributes = rapid.Permutation(attributes).Draw(t, "order")
		roundTrip(t, attributes, values)
		roundTrip(t, []*mapping.Attribute{{Name: "group", Kind: mapping.Object, Attributes: attributes}}, mapping.Values{"group": values})
		roundTrip(t, []*mapping.Attribute{{Name: "items", Kind: mapping.Object, Shape: mapping.List, Wire: "/items", Attributes: attributes}},
			mapping.Values{"items": []any{values, values}})
	})
}

func TestAddressRoundTrips(t *testing.T) {
	table := &mapping.Resource{Path: "{+parent_id}/providers/Microsoft.X/things/{name}", Attributes: []*mapping.Attribute{
		{Name: "parent_id", Codec: mapping.InPath, Check: &mapping.Check{IDs: []mapping.Template{"/subscriptions/{s}/providers/Microsoft.Y/hosts/{h}"}}},
		{Name: "name", Codec: mapping.InPath},
		{Name: "mode", Codec: mapping.InQuery, Parts: []string{"$mode"}},
		{Name: "id", Codec: mapping.ID, Mode: mapping.Output},
		{Name: "output", Codec: mapping.Response, Kind: mapping.JSON, Mode: mapping.Output},
	}}
	segment := rapid.OneOf(rapid.Just("providers"), anyWord).Filter(func(s string) bool { return !strings.Contains(s, "/") && s != "." && s != ".." })
	checkSeeded(t, func(t *rapid.T) {
		parent := "/subscriptions/" + segment.Draw(t, "subscription") + "/providers/Microsoft.Y/hosts/" + segment.Draw(t, "host")
		name, mode, body := segment.Draw(t, "name"), anyWord.Draw(t, "mode"), mapping.Body{"size": number(t)}
		values := mapping.Values{"parent_id": parent, "name": name, "mode": mode}
		id, err := table.ID(values, "unused")
		if err != nil || table.Parameters(values).Get("$mode") != mode {
			t.Fatalf("the URL is %s?%s: %v", id, table.Parameters(values).Encode(), err)
		}
		want := mapping.Values{"parent_id": parent, "name": name, "id": id, "output": mapping.FormatJSON(body)}
		if diff := cmp.Diff(want, table.Decode(id, body)); diff != "" {
			t.Fatal(diff)
		}
	})
}
