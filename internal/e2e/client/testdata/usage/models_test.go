package usage

import (
	"encoding/json"
	"testing"
	"time"

	zoo "example.com/out/client/contosozoo/2024-01-01"
	"example.com/out/runtime/arm"
)

func TestPatchSendsNullAlsoForOneMapEntry(t *testing.T) {
	a := serve(t, answer{body: `{}`})
	_, err := a.pens.Update(t.Context(), penID, &zoo.Pen{
		Location: arm.Empty,
		Tags:     map[string]string{"old": arm.Null[string](), "blank": "", "new": "x"},
		Wardens:  map[string]zoo.Warden{"gone": arm.Null[zoo.Warden](), "added": {}},
		Properties: zoo.PenProperties{
			Note: arm.Null[string](), Size: arm.Null[*int](), Heated: new(false), Floor: arm.Null[zoo.Floor](),
			Opened: arm.Null[time.Time](), Animals: arm.Null[[]zoo.Animal](), Mascot: arm.Null[zoo.Animal](), Settings: arm.Null[any](),
		},
	})
	check(t, err)
	sameJSON(t, a.requests[0].body, `{"location":"","tags":{"old":null,"blank":"","new":"x"},"wardens":{"gone":null,"added":{}},
		"properties":{"note":null,"size":null,"heated":false,"floor":null,"opened":null,"animals":null,"mascot":null,"settings":null}}`)
}

func TestGetChangePutKeepsUnknownFieldsAndLeavesOutReadOnlyOnes(t *testing.T) {
	a := serve(t, answer{body: `{"id":"x","future":{"id":1},"wardens":{"w":{"principalId":"p"}},
		"properties":{"provisioningState":"Succeeded","note":"old","size":0,"later":[true]}}`}, answer{body: `{}`})
	pen, err := a.pens.Get(t.Context(), penID)
	check(t, err)
	pen.Properties.Note = "new"
	_, err = a.pens.CreateOrUpdate(t.Context(), penID, pen, &zoo.PensCreateOrUpdateOptions{IfMatch: `"7"`})
	check(t, err)
	sameJSON(t, a.requests[1].body, `{"future":{"id":1},"wardens":{"w":{}},"properties":{"note":"new","size":0,"later":[true]}}`)
	equal(t, a.requests[1].Header.Get("If-Match"), `"7"`)
}

func TestOddValuesDoNotFailAList(t *testing.T) {
	a := serve(t, answer{body: `{"value":[{"properties":{"opened":"last Tuesday","size":8.0,"heated":"True","floor":"SAND"}},
		{"properties":{"opened":"2024-02-03T04:05:06","size":"many","floor":"Lava"}}]}`})
	var pens []zoo.PenProperties
	for pen, err := range a.pens.List(t.Context(), group, nil) {
		check(t, err)
		pens = append(pens, pen.Properties)
	}
	equal(t, *pens[0].Size, 8)
	equal(t, *pens[0].Heated, true)
	equal(t, pens[0].Floor, zoo.FloorSandValue)
	equal(t, pens[0].Extra["opened"], "last Tuesday")
	equal(t, pens[1].Opened.Equal(time.Date(2024, 2, 3, 4, 5, 6, 0, time.UTC)), true)
	equal(t, pens[1].Size, nil)
	equal(t, pens[1].Floor, "Lava")
	equal(t, len(pens[1].Floor.Values()), 2)
}

func TestUnionsAreSwitchedOnAndUnknownVariantsSurvive(t *testing.T) {
	const text = `{"id":"x","properties":{"animals":[{"kind":"owl","name":"Hoot","prey":{"kind":"bird","wingspan":0.2}},
		{"kind":"newt","name":"Ned","legs":4},{"name":"untagged","wingspan":1}]}}`
	var pen zoo.Pen
	check(t, json.Unmarshal([]byte(text), &pen))
	animals := pen.Properties.Animals
	owl := animals[0].(*zoo.Owl)
	equal(t, *owl.Prey.(*zoo.BirdBase).Wingspan, 0.2)
	equal(t, animals[0].AnimalCommon().Name, "Hoot")
	equal(t, animals[0].AnimalCommon().Kind, "owl")
	equal(t, animals[1].(*zoo.AnimalCommon).Kind, "newt")
	again, err := json.Marshal(pen)
	check(t, err)
	sameJSON(t, string(again), text)

	var bird zoo.Bird
	check(t, arm.Unmarshal([]byte(`{"kind":"OWL"}`), &bird))
	again, err = json.Marshal(bird.(*zoo.Owl))
	check(t, err)
	sameJSON(t, string(again), `{"kind":"owl"}`)
}

func TestFieldsThatClashAreAllReachable(t *testing.T) {
	text, err := json.Marshal(zoo.Keeper{
		ExtraFieldField: "a", ExtraField: "b", MarshalJSONField: "c", OddName: "d", Properties: &zoo.Keeper{}, Extra: arm.Extra{"more": 1},
	})
	check(t, err)
	sameJSON(t, string(text), "{\"extra\":\"a\",\"extraField\":\"b\",\"marshalJSON\":\"c\",\"odd`name\":\"d\",\"properties\":{},\"more\":1}")
}
