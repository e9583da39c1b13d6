package terraform_test

import (
	"net/http"
	"testing"
)

func ignoring(names string) string { return block("lifecycle", "ignore_changes = ["+names+"]") }

func TestIgnoredChangesAreNotSent(t *testing.T) {
	l := newLab(t, 0)
	ignore := ignoring(`note, zone, admin_password, dns_servers, tags["theirs"], hops[0].label`)
	l.Apply(network(ignore, firstTag, `note = "ours"`, `zone = "1"`, `admin_password = "first"`, `dns_servers = ["a"]`,
		block("hops", `address = "x"`, `label = "ours"`)))
	l.alter(networkID, "/properties/note", "theirs")
	l.alter(networkID, "/tags/theirs", "kept")
	l.alter(networkID, "/properties/hops", []any{map[string]any{"address": "x", "label": "theirs"}})

	l.change(network(ignore, secondTag, `note = "ours"`, `zone = "2"`, `admin_password = "second"`,
		block("hops", `address = "x"`, `label = "ours"`)), theNetwork, "update")
	expect(t, l.lastPut(), "/tags", `{"step":"2","theirs":"kept"}`)
	expect(t, l.lastPut(), "/properties/note", `"theirs"`)
	expect(t, l.lastPut(), "/properties/zone", `"1"`)
	expect(t, l.lastPut(), "/properties/adminPassword", `"first"`)
	expect(t, l.lastPut(), "/properties/dnsServers", `["a"]`)
	expect(t, l.lastPut(), "/properties/hops", `[{"address":"x","label":"theirs"}]`)
	l.ExpectEmptyPlan()
}

func TestIgnoredInlineChildrenLeaveTheSeparateOnes(t *testing.T) {
	l := newLab(t, 0)
	inline := ignoring("subnets") + block("subnets", `name = "first"`, `prefix = "10.1.0.0/24"`)
	l.Apply(network(firstTag, inline) + subnet("a"))
	l.change(network(secondTag, inline)+subnet("a"), theNetwork, "update")
	expect(t, l.azure.Resource(networkID+"/subnets/a"), "/properties/prefix", `"10.0.0.0/24"`)
	l.ExpectEmptyPlan()
}

func TestIgnoredBlockStaysUnmanaged(t *testing.T) {
	l := newLab(t, 0)
	l.store(networkID, `{"location":"westeurope","properties":{"hops":[{"address":"theirs"}]}}`)
	l.change(importing(theNetwork, networkID)+network(firstTag, ignoring("hops")), theNetwork, "update")
	l.change(network(firstTag), theNetwork, "update")
	if puts := l.azure.Requests(http.MethodPut); len(puts) != 1 {
		t.Errorf("got %d PUTs, want that of the tag alone", len(puts))
	}
	expect(t, l.azure.Resource(networkID), "/properties/hops", `[{"address":"theirs"}]`)
}
