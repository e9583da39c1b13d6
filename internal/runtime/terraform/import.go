package terraform

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
)

// idPath locates the ID, in a resource and in its identity.
var idPath = path.Root("id")

// IdentitySchema holds the ID alone, which no overlay or API version changes.
func (m *managed) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{
		"id": identityschema.StringAttribute{RequiredForImport: true, Description: "The resource's ID."},
	}
}

// identify gives an identity to state that has none, as that of an older Terraform. It never changes one.
func identify(ctx context.Context, identity *tfsdk.ResourceIdentity, id string) diag.Diagnostics {
	if identity == nil || !identity.Raw.IsFullyNull() {
		return nil
	}
	return identity.SetAttribute(ctx, idPath, id)
}

func (m *managed) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	id := req.ID
	if id == "" && req.Identity != nil {
		id, _ = valueAt(plain(req.Identity.Raw), idPath).(string)
	}
	ctx, cancel := context.WithTimeout(ctx, m.table.Timeouts.OrDefault().Read)
	defer cancel()
	state, err := m.client.engine.Import(ctx, m.table, id)
	if fail(&resp.Diagnostics, "import", err); err != nil {
		return
	}
	resp.Diagnostics.Append(m.store(ctx, state, resp.State.Raw, &resp.State, resp.Private)...)
	resp.Diagnostics.Append(identify(ctx, resp.Identity, m.id(state.Values))...)
}
