package terraform_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/armgen/armgen/internal/mock"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

func TestRespelledAndReorderedAnswersAreNoDrift(t *testing.T) {
	l := newLab(t, mock.Respell)
	const peer = groupID + "/providers/Microsoft.Lab/networks/Peer"
	l.Apply(network(`tier = "premium"`, `peer_id = "`+peer+`"`, `extras = "{ \"b\": 1, \"a\": [true] }"`,
		block("subnets", `name = "a"`, `prefix = "10.0.1.0/24"`), block("subnets", `name = "b"`, `prefix = "10.0.2.0/24"`),
		block("hops", `address = "x"`), block("hops", `address = "y"`)))

	l.alter(networkID, "/properties/tier", "PREMIUM")
	l.alter(networkID, "/properties/peerId", strings.ToLower(peer))
	for _, list := range []mapping.Pointer{"/properties/subnets", "/properties/hops"} {
		elements := list.Get(l.azure.Resource(networkID)).([]any)
		slices.Reverse(elements)
		l.alter(networkID, list, elements)
	}
	if changes := l.Must("apply", "-auto-approve").Changes(); len(changes) > 0 {
		t.Errorf("the plan is not empty: %v", changes)
	}
	state := l.State()[theNetwork].Attributes
	expect(t, state, "/id", `"`+networkID+`"`)
	expect(t, state, "/location", `"West Europe"`)
	expect(t, state, "/tier", `"premium"`)
	expect(t, state, "/peer_id", `"`+peer+`"`)
	expect(t, state, "/hops/0/address", `"x"`)
	if output := state["output"].(string); !strings.Contains(output, "westeurope") || !strings.Contains(output, "/resourcegroups/GROUP/") {
		t.Errorf("the mock respelled nothing: %s", output)
	}
}

func TestDriftIsPutRight(t *testing.T) {
	l := newLab(t, 0)
	config := network(`note = "ours"`, block("dns", `suffix = "ours"`))
	l.Apply(config)
	for _, at := range []mapping.Pointer{"/properties/note", "/properties/dns/suffix"} {
		l.alter(networkID, at, "theirs")
		l.change(config, theNetwork, "update")
		expect(t, l.azure.Resource(networkID), at, `"ours"`)
	}
}

func TestChildLeavesTheStateWithItsParent(t *testing.T) {
	l := newLab(t, 0)
	l.Apply(network() + subnet("a"))
	l.azure.Remove(networkID)
	l.intercept(func(w http.ResponseWriter, request *http.Request) bool {
		return strings.Contains(request.URL.Path, "/subnets/") && answerError(w, http.StatusNotFound, "ParentResourceNotFound")
	})
	l.Must("apply", "-refresh-only", "-auto-approve")
	if state := l.State(); len(state) > 0 {
		t.Errorf("the state still holds %v", state)
	}
}

func TestDefaultTagsAreSentAndIgnoredTagsKept(t *testing.T) {
	l := newLab(t, 0)
	provider := func(team string) string {
		return block(`provider "azure"`, `default_tags = { team = "`+team+`", stage = "default" }`,
			`ignore_tags = ["owner"]`, `ignore_tag_prefixes = ["hidden-"]`)
	}
	config := network(`tags = { stage = "own" }`)
	l.Apply(provider("web") + config)
	expect(t, l.lastPut(), "/tags", `{"stage":"own","team":"web"}`)

	l.alter(networkID, "/tags/owner", "policy")
	l.alter(networkID, "/tags/hidden-link", "portal")
	l.ExpectEmptyPlan()

	l.change(provider("data")+config, theNetwork, "update")
	expect(t, l.lastPut(), "/tags", `{"hidden-link":"portal","owner":"policy","stage":"own","team":"data"}`)
}
