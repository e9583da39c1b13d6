package terraform

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

var shop = &mapping.Resource{
	Name: "shop", Path: "/shops/{name}", Lists: []mapping.Template{"/shops"},
	Attributes: []*mapping.Attribute{
		{Name: "id", Mode: mapping.Output, Codec: mapping.ID},
		{Name: "name", Mode: mapping.Required, Codec: mapping.InPath, FormerNames: []string{"title"}},
		{Name: "pin", Sensitive: true, FormerNames: []string{"door.code", "safe.code", "count", "Not a name"}, SourceName: "original"},
		{Name: "door", Kind: mapping.Object, Mode: mapping.Required},
		{Name: "tills", Kind: mapping.Object, Shape: mapping.List, Attributes: []*mapping.Attribute{
			{Name: "float", Unreadable: true, FormerNames: []string{"cash"}},
		}},
	},
}

func shopSchemas(t *testing.T) (tfprotov6.ProviderServer, *tfprotov6.GetProviderSchemaResponse) {
	t.Helper()
	server := Provider{Name: "mall", Tables: []*mapping.Resource{shop}}.Server()
	schemas, err := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil || len(schemas.Diagnostics) > 0 {
		t.Fatal(err, schemas.Diagnostics)
	}
	return server, schemas
}

func names(prefix string, block *tfprotov6.SchemaBlock) []string {
	var all []string
	for _, a := range block.Attributes {
		all = append(all, prefix+a.Name)
	}
	for _, nested := range block.BlockTypes {
		all = append(all, names(prefix+nested.TypeName+".", nested.Block)...)
	}
	return all
}

func TestSchemaKeepsTheFormerNamesOfWhatAzureCannotGiveBack(t *testing.T) {
	_, schemas := shopSchemas(t)
	got := slices.DeleteFunc(names("", schemas.ResourceSchemas["mall_shop"].Block), func(name string) bool { return strings.HasPrefix(name, "timeouts.") })
	want := strings.Fields("count_wo_version id name pin pin_wo pin_wo_version safe door.code door.code_wo_version tills.cash tills.float")
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWrappedServerStatesLimitsAndKeepsOptionalCalls(t *testing.T) {
	server, schemas := shopSchemas(t)
	blocks := schemas.ResourceSchemas["mall_shop"].Block.BlockTypes
	if door, tills := blocks[0], blocks[1]; door.MinItems != 1 || door.MaxItems != 1 || tills.MaxItems != 0 {
		t.Errorf("got %+v and %+v", door, tills)
	}
	if schemas.DataSourceSchemas["mall_shop"] == nil || schemas.DataSourceSchemas["mall_list_shop"] == nil {
		t.Errorf("the data sources are %v", schemas.DataSourceSchemas)
	}
	if _, ok := server.(tfprotov6.ListResourceServer); !ok {
		t.Error("a provider's own list resources would be hidden")
	}
}

func TestStoredStateFollowsFormerNames(t *testing.T) {
	server, schemas := shopSchemas(t)
	upgrade := func(stored string) *tfprotov6.UpgradeResourceStateResponse {
		resp, err := server.UpgradeResourceState(t.Context(), &tfprotov6.UpgradeResourceStateRequest{
			TypeName: "mall_shop", RawState: &tfprotov6.RawState{JSON: []byte(stored)},
		})
		if err != nil {
			t.Fatal(err)
		}
		return resp
	}
	resp := upgrade(`{"id":"/shops/a","title":"a","safe":[{"code":"1234"}],"tills":[{"cash":"5"}],"timeouts":{"read":"1m"}}`)
	state, err := resp.UpgradedState.Unmarshal(schemas.ResourceSchemas["mall_shop"].ValueType())
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"id":"/shops/a","name":"a","pin":"1234","tills":[{"float":"5"}]}`
	if got := mapping.FormatJSON(decode(fieldsOf(shop), state)); got != want || valueAt(plain(state), path.Root("timeouts").AtName("read")) != "1m" {
		t.Errorf("got %s, want %s and the timeout", state, want)
	}
	for _, stored := range []string{`{"id":"/shops/a","password":"hunter2"}`, `[`} {
		if diags := upgrade(stored).Diagnostics; len(diags) != 1 || strings.Contains(diags[0].Detail, "hunter2") {
			t.Errorf("%s gave %v, want one error", stored, diags)
		}
	}
}

func TestReplacementIsChargedToAPathThatDiffers(t *testing.T) {
	const state = `{"id":"a","key":null,"key_wo_version":1,"same":1,"disks":[{"size":1,"name":"a"}]}`
	const plan = `{"id":null,"key":null,"key_wo_version":2,"same":1,"disks":[{"size":1,"name":"b"},{"size":2}]}`
	before, _ := mapping.ParseJSON([]byte(state))
	after, _ := mapping.ParseJSON([]byte(plan))
	for want, at := range map[string]path.Path{
		"key_wo_version": path.Root("key"),
		"disks[0]":       path.Root("disks").AtListIndex(0).AtName("size"),
		"disks[1].size":  path.Root("disks").AtListIndex(1).AtName("size"),
		"id":             path.Root("same"),
	} {
		if got := visibleChange(at, before, after).String(); got != want {
			t.Errorf("%s is charged to %s, want %s", at, got, want)
		}
	}
}

func TestProviderDataMustHoldAClient(t *testing.T) {
	type own struct{ *Client }
	client := &Client{}
	if got, diags := clientOf(own{client}); got != client || diags.HasError() {
		t.Errorf("an embedded client gave %v", diags)
	}
	for _, data := range []any{"other", own{}} {
		if _, diags := clientOf(data); !diags.HasError() {
			t.Errorf("%#v was accepted", data)
		}
	}
}
