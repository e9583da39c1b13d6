package overlay_test

import (
	"slices"
	"testing"

	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

func operation(t *testing.T, service *model.Service, id string) *model.Operation {
	t.Helper()
	i := slices.IndexFunc(service.Operations, func(op *model.Operation) bool { return op.ID == id })
	if i < 0 {
		t.Fatalf("%s is missing", id)
	}
	return service.Operations[i]
}

func TestCorrectionsReachTheAPIAndTheResource(t *testing.T) {
	r := apply(t, onKilns("corrections", `fields:
  properties.serial: {required: true, secret: true, write-only: true}
  properties.status: {read-only: false}
  properties.door: {read-only: true}
  properties.model: {create-only: false}
  properties.host: {create-only: true, format: arm-id}
  properties.port: {type: integer}
  properties.gas: {type: array}
  properties.fuel: {add-values: Coal, remove-values: Wood, open: false}
  properties.zones: {add-values: [1, 2]}
  properties.shelves: {keys: load}
  properties.lining.layers: {type: number}
operations:
  Kilns_Put: {long-running: true, final-state-via: original-uri}
  Kilns_Update:
    request: {properties: {required: true}}`))
	all, service := attributes(r.kiln(t).Attributes, false), r.services[0]
	expect(t, "serial", []any{mapping.Required, true, true}, []any{all["serial"].Mode, all["serial"].Sensitive, all["serial"].Unreadable})
	expect(t, "modes", []mapping.Mode{mapping.Optional, mapping.Output}, []mapping.Mode{all["status"].Mode, all["door.hinge"].Mode})
	expect(t, "replace", []bool{false, true}, []bool{all["model"].Replace, all["host"].Replace})
	expect(t, "format", []mapping.Equivalence{mapping.ResourceID, mapping.Exact}, []mapping.Equivalence{all["host"].Equivalence, all["model"].Equivalence})
	expect(t, "types", []any{mapping.Int, mapping.List, mapping.Float}, []any{all["port"].Kind, all["gas"].Shape, all["lining.brick.layers"].Kind})
	expect(t, "enums", []*mapping.Check{{Enum: []string{"Gas", "Coal"}}, {Enum: []string{"1", "2"}}}, []*mapping.Check{all["fuel"].Check, all["zones"].Check})
	expect(t, "keys", []string{"load"}, all["shelves"].Keys)
	expect(t, "polling", &model.Polling{FinalStateVia: "original-uri"}, operation(t, service, "Kilns_Put").Polling)

	patched := operation(t, service, "Kilns_Update").Body.Type.Field("properties")
	serial := patched.Type.Field("serial")
	expect(t, "the patch", []bool{true, true, false}, []bool{patched.Required, serial.Secret, serial.Required})
	if !slices.ContainsFunc(service.Types, func(t *model.Type) bool { return t.Name == "KilnPropertiesZones" && t.Enum != nil }) {
		t.Error("the new enum is not among the service's types")
	}
}

func TestACorrectionKeepsToItsVersion(t *testing.T) {
	r := apply(t, "corrections: {type: "+oldKilns+", fields: {properties.serial: {secret: true}}}", oldKilns, kilns).ok(t)
	sensitive := map[string]bool{}
	for _, service := range r.services {
		sensitive[service.Version] = mapping.Find(service.Resources[0].Attributes, "serial").Sensitive
	}
	expect(t, "sensitive", map[string]bool{"2024-01-01": true, "2025-01-01": false}, sensitive)
}
