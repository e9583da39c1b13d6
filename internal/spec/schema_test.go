package spec

import (
	"slices"
	"testing"

	"github.com/armgen/armgen/internal/model"
)

func TestFields(t *testing.T) {
	for name, c := range map[string]struct {
		definitions string
		want        []string
	}{
		"siblings of a reference": {`
			"Root": {"properties": {
				"a": {"$ref": "#/definitions/Part", "readOnly": true},
				"b": {"$ref": "#/definitions/Part", "x-ms-client-flatten": true, "x-nullable": true},
				"c": {"allOf": [{"$ref": "#/definitions/Part"}], "x-ms-mutability": ["read", "create"]},
				"d": {"$ref": "#/definitions/Part"}}},
			"Part": {"properties": {"x": {"type": "string"}}}`,
			[]string{"a Part readOnly", "b Part flatten nullable", "c Part createOnly", "d Part"}},
		"marks of the referenced definition": {`
			"Root": {"properties": {
				"a": {"$ref": "#/definitions/State"}, "b": {"$ref": "#/definitions/State", "readOnly": false, "default": "off"},
				"c": {"$ref": "#/definitions/Hidden"}, "d": {"type": "array", "items": {"$ref": "#/definitions/Hidden"}}}},
			"State": {"type": "string", "readOnly": true, "default": "on"}, "Hidden": {"type": "string", "x-ms-secret": true}`,
			[]string{`a string ="on" readOnly`, `b string ="off"`, "c string secret", "d []string secret"}},
		"mutability": {`"Root": {"properties": {
				"a": {"type": "string", "x-ms-mutability": ["read"]}, "b": {"type": "string", "x-ms-mutability": ["create"]},
				"c": {"type": "string", "x-ms-mutability": ["create", "update"]}, "d": {"type": "string", "x-ms-mutability": ["read", "update"]}}}`,
			[]string{"a string readOnly", "b string createOnly writeOnly", "c string writeOnly", "d string"}},
		"secrets by name": {`"Root": {"properties": {
				"adminPassword": {"type": "string"}, "clientSecret": {"type": "string", "x-ms-secret": false},
				"hasPassword": {"type": "boolean"}, "kindOfSecret": {"type": "string", "enum": ["a"]},
				"pin": {"type": "string", "format": "password"}, "protectedSettings": {"additionalProperties": {"type": "string"}},
				"publicKey": {"type": "string"}, "vaultSecret": {"type": "string", "format": "arm-id"}}}`,
			[]string{
				"adminPassword string secret", "clientSecret string", "hasPassword bool", "kindOfSecret RootKindOfSecret",
				"pin string secret", "protectedSettings map string secret", "publicKey string", "vaultSecret string",
			}},
		"inheritance": {`
			"Root": {"allOf": [{"$ref": "#/definitions/Middle"}, {"properties": {"c": {"type": "number"}}, "required": ["c"]}],
				"required": ["b"], "properties": {"a": {"type": "integer"}}},
			"Middle": {"allOf": [{"$ref": "#/definitions/Base"}], "properties": {"b": {"type": "boolean"}}},
			"Base": {"required": ["a"], "properties": {"a": {"type": "string"}, "root": {"$ref": "#/definitions/Root"}}}`,
			[]string{"a int required", "b bool required", "c float required", "root Root"}},
		"allOf of what is no object": {`
			"Root": {"properties": {"a": {"$ref": "#/definitions/Names"}, "b": {"$ref": "#/definitions/Labels"}, "c": {"allOf": [{"type": "integer"}]}}},
			"Names": {"allOf": [{"$ref": "#/definitions/List"}]}, "List": {"type": "array", "items": {"type": "string"}},
			"Labels": {"type": "object", "allOf": [{"$ref": "#/definitions/Map"}]}, "Map": {"additionalProperties": {"type": "string"}}`,
			[]string{"a []string", "b map string", "c int"}},
		"inline types": {`"Root": {"properties": {
				"entries": {"type": "array", "x-ms-identifiers": ["/id", "sku/name"], "items": {"properties": {"id": {"type": "string"}}}},
				"free": {"type": "object"}, "open": {"type": "object", "additionalProperties": true},
				"tier": {"type": "string", "enum": ["a"], "x-ms-enum": {"name": "price_tier"}}}}`,
			[]string{"entries []RootEntry keys[id sku/name]", "free any", "open map any", "tier PriceTier"}},
		"properties named as keywords": {`"Root": {"properties": {
				"$ref": {"type": "string"}, "additionalProperties": {"type": "integer"}, "properties": {"type": "boolean"}}}`,
			[]string{"$ref string", "additionalProperties int", "properties bool"}},
		"exact defaults": {`"Root": {"properties": {"a": {"type": "integer", "default": 9223372036854775807}, "b": {"default": {"x": [1, 2]}}}}`,
			[]string{"a int =9223372036854775807", `b any ={"x":[1,2]}`}},
		"a collection of itself": {`
			"Root": {"properties": {"a": {"$ref": "#/definitions/Nest"}}}, "Nest": {"type": "array", "items": {"$ref": "#/definitions/Nest"}}`,
			[]string{"a []any"}},
		"a pointer into a definition": {`
			"Root": {"properties": {"a": {"$ref": "#/definitions/Odd~1One%20Out/allOf/0/properties/x"}}},
			"Odd/One Out": {"allOf": [{"properties": {"x": {"type": "integer"}}}]}`,
			[]string{"a int"}},
	} {
		t.Run(name, func(t *testing.T) {
			service, _ := load(t, files{current + "a.json": rooted(c.definitions)})
			equal(t, outline(typeNamed(t, service, "Root")), c.want)
		})
	}
}

func TestSubtypeLeavesItsBaseAlone(t *testing.T) {
	service, _ := load(t, files{current + "a.json": rooted(`
		"Root": {"allOf": [{"$ref": "#/definitions/Base"}], "required": ["a"]},
		"Base": {"x-ms-azure-resource": true, "properties": {"a": {"type": "string"}}, "additionalProperties": {"type": "integer"}}`)})
	root := typeNamed(t, service, "Root")
	lines(t, names(service.Types), "Root")
	lines(t, outline(root), "a string required")
	lines(t, outline(root.Bases[0]), "a string")
	equal(t, root.IsResource, true)
	equal(t, spell(root.Elem), "int")
}

func TestConstraintsBesideAReferenceStayWithTheField(t *testing.T) {
	service, _ := load(t, files{current + "a.json": rooted(`
		"Root": {"properties": {"a": {"$ref": "#/definitions/Name", "maxLength": 5}, "b": {"$ref": "#/definitions/Name"},
			"c": {"type": "integer", "format": "Int32", "minimum": 0, "exclusiveMinimum": true}}},
		"Name": {"type": "string", "minLength": 1, "maxLength": 9, "pattern": "^a"}`)})
	root := typeNamed(t, service, "Root")
	equal(t, root.Field("a").Type.Constraints, model.Constraints{MinLength: new(int64(1)), MaxLength: new(int64(5)), Pattern: "^a"})
	equal(t, *root.Field("b").Type.Constraints.MaxLength, 9)
	equal(t, root.Field("c").Type.Constraints, model.Constraints{Min: new(0.0), ExclusiveMin: true})
	equal(t, root.Field("c").Type.Format, "int32")
}

func TestEnums(t *testing.T) {
	for schema, want := range map[string][]string{
		`"type": "string", "enum": ["1.2", "12", "*", "", null]`:      {"1Dot2=1.2", "12=12", "Asterisk=*", "Empty="},
		`"type": "string", "enum": ["on", "On", "ON", "On"]`:          {"OnLower=on", "On=On", "OnUpper=ON"},
		`"type": "string", "enum": ["a-b", "a_b", 7]`:                 {"ADashB=a-b", "AUnderscoreB=a_b", "7=7"},
		`"type": "integer", "enum": [-1, 1.0, "2", 9007199254740993]`: {"Minus1=-1", "1=1", "2=2", "9007199254740993=9007199254740993"},
		`"enum": [true]`: {"True=true"},
		`"type": "number", "enum": [0.50], "x-ms-enum": {"values": [{"value": 0.5, "name": "half"}, {"value": 2}]}`: {"Half=0.5", "2=2"},
	} {
		service, _ := load(t, files{current + "a.json": rooted(`"Root": {` + schema + `}`)})
		var got []string
		for _, v := range typeNamed(t, service, "Root").Enum.Values {
			got = append(got, v.Name+"="+v.Value)
		}
		equal(t, got, want)
	}
}

func variants(t *model.Type) (tags []string) {
	for _, v := range t.Union.Variants {
		tags = append(tags, v.Tag+"="+v.Name)
	}
	return tags
}

func TestUnions(t *testing.T) {
	service, faults := load(t, files{
		current + "a.json": rooted(`
			"Root": {"discriminator": "kind", "required": ["kind"], "properties": {"kind": {"type": "string"}}},
			"Bird": {"allOf": [{"$ref": "#/definitions/Root"}], "discriminator": "kind"},
			"Cat": {"allOf": [{"$ref": "#/definitions/Root"}], "properties": {"kind": {"type": "string", "enum": ["cat"]}}},
			"Beast": {"allOf": [{"$ref": "#/definitions/Root"}], "x-ms-discriminator-value": "cat"},
			"Fish": {"allOf": [{"$ref": "#/definitions/Root"}], "x-ms-discriminator-value": "fish", "discriminator": "water"},
			"Cod": {"allOf": [{"$ref": "#/definitions/Fish"}], "x-ms-discriminator-value": "salt"}`),
		current + "more/b.json": swagger(definitions(`
			"Owl": {"allOf": [{"$ref": "../a.json#/definitions/Bird"}], "x-ms-discriminator-value": "owl"},
			"Lion": {"allOf": [{"$ref": "../a.json#/definitions/Root"}], "x-ms-discriminator-value": "cat"}`)),
	})
	lines(t, variants(typeNamed(t, service, "Root")), "Bird=Bird", "cat=Cat", "fish=Fish", "owl=Owl")
	lines(t, variants(typeNamed(t, service, "Bird")), "owl=Owl")
	lines(t, variants(typeNamed(t, service, "Fish")), "salt=Cod")
	lines(t, outline(typeNamed(t, service, "Cat")), "kind string required")
	lines(t, outline(typeNamed(t, service, "Cod")), "kind string required", "water string required")
	equal(t, typeNamed(t, service, "Owl").Union, nil)
	lines(t, codes(faults), "warning duplicate-variant")
}

func TestTypesThatClash(t *testing.T) {
	const node = `"Node": {"properties": {"next": {"$ref": "#/definitions/Node"}, "mode": {"enum": ["a", "b"], "x-ms-enum": {"name": "Mode"}}}}`
	file := func(id, kind string) string {
		return swagger(paths(getter(id, id)), definitions(node+`,
			"`+id+`": {"properties": {"node": {"$ref": "#/definitions/Node"}, "sku": {"$ref": "#/definitions/Sku"},
				"state": {"enum": ["`+id+`"], "x-ms-enum": {"name": "State"}}}},
			"Sku": {"properties": {"size": {"$ref": "#/definitions/Size"}}}, "Size": {"properties": {"n": {"type": "`+kind+`"}}}`))
	}
	tree := files{current + "cages.json": file("Cage", "string"), current + "pens.json": file("Pen", "integer")}
	service, _ := load(t, tree)
	lines(t, names(service.Types), "Cage", "CageState", "CagesSKU", "CagesSize", "Mode", "Node", "Pen", "PenState", "PensSKU", "PensSize")

	part, _ := run(tree.write(t), false, current+"pens.json")
	lines(t, names(part[0].Types), "Mode", "Node", "Pen", "PenState", "PensSKU", "PensSize")
}

func TestOwnDefinitionKeepsItsNameInAClash(t *testing.T) {
	service, _ := load(t, files{
		current + "a.json": rooted(`
			"Root": {"properties": {"a": {"$ref": "#/definitions/Plan"}, "b": {"$ref": "../../../../../common-types/v3/types.json#/definitions/Plan"},
				"part": {"properties": {"x": {}}}, "d": {"$ref": "#/definitions/RootPart"}}},
			"Plan": {"properties": {"own": {}}}, "RootPart": {"properties": {"y": {}}}`),
		"common-types/v3/types.json": swagger(definitions(`"Plan": {"properties": {"shared": {}}}`)),
	})
	lines(t, outline(typeNamed(t, service, "Root")), "a Plan", "b TypesPlan", "d RootPart", "part ARootPart")
}

func TestFieldsThatClash(t *testing.T) {
	service, _ := load(t, files{current + "a.json": rooted(`"Root": {"properties": {
		"@odata.type": {}, "odataType": {}, "5qi": {}, "Name": {}, "name": {}, "label": {"x-ms-client-name": "name"}, "size": {"x-ms-client-name": "width"}}}`)})
	var got []string
	for _, f := range typeNamed(t, service, "Root").Fields {
		got = append(got, f.Name)
	}
	slices.Sort(got)
	lines(t, got, "AtODataDotType", "Label", "Name", "NameTitle", "ODataType", "Width", "X5qi")
}
