package oracle

import (
	"testing"
	"time"

	sdk "github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/containerservice/armcontainerservice/v6"

	aks "example.com/out/client/containerservice/2024-09-01"
	"example.com/out/runtime/arm"
)

func TestContainerService(t *testing.T) {
	options, client := connect(t, 9)
	factory := must(sdk.NewClientFactory(sub, token{}, options))
	theirs, ours := factory.NewManagedClustersClient(), aks.NewManagedClustersClient(client)
	id := aks.ManagedClusterID{SubscriptionID: sub, ResourceGroupName: rg, ResourceName: "c"}

	must(theirs.BeginCreateOrUpdate(ctx, rg, "c", sdk.ManagedCluster{
		Location: new("westeurope"),
		Identity: &sdk.ManagedClusterIdentity{
			Type:                   new(sdk.ResourceIdentityTypeUserAssigned),
			UserAssignedIdentities: map[string]*sdk.ManagedServiceIdentityUserAssignedIdentitiesValue{"/an/id": {}},
		},
		Properties: &sdk.ManagedClusterProperties{
			DNSPrefix: new("c"), EnableRBAC: new(false),
			AgentPoolProfiles: []*sdk.ManagedClusterAgentPoolProfile{
				{Name: new("a"), Count: new(int32(0)), Mode: new(sdk.AgentPoolModeSystem), SpotMaxPrice: new(float32(-1)), AvailabilityZones: []*string{}},
			},
			AddonProfiles: map[string]*sdk.ManagedClusterAddonProfile{"x": {Enabled: new(true), Config: map[string]*string{"k": new("")}}},
		},
	}, &sdk.ManagedClustersClientBeginCreateOrUpdateOptions{IfNoneMatch: new("*")}))
	must(ours.CreateOrUpdate(ctx, id, &aks.ManagedCluster{
		Location: "westeurope",
		Identity: &aks.ManagedClusterIdentity{
			Type:                   aks.ResourceIdentityTypeUserAssigned,
			UserAssignedIdentities: map[string]aks.ManagedClusterIdentityUserAssignedIdentity{"/an/id": {}},
		},
		Properties: aks.ManagedClusterProperties{
			DNSPrefix: "c", EnableRBAC: new(false),
			AgentPoolProfiles: []aks.ManagedClusterAgentPoolProfile{
				{Name: "a", Count: new(0), Mode: aks.AgentPoolModeSystem, SpotMaxPrice: new(-1.0), AvailabilityZones: []string{}},
			},
			AddonProfiles: map[string]aks.ManagedClusterAddonProfile{"x": {Enabled: new(true), Config: map[string]string{"k": ""}}},
		},
	}, &aks.ManagedClustersCreateOrUpdateOptions{IfNoneMatch: "*"}))

	must(theirs.BeginUpdateTags(ctx, rg, "c", sdk.TagsObject{Tags: map[string]*string{"old": nil, "new": new("x")}}, nil))
	must(ours.UpdateTags(ctx, id, &aks.TagsObject{Tags: map[string]string{"old": arm.Null[string](), "new": "x"}}, nil))

	must(theirs.Get(ctx, rg, "c", nil))
	must(ours.Get(ctx, id))

	must(theirs.NewListPager(nil).NextPage(ctx))
	drain(ours.List(ctx, arm.SubscriptionID{SubscriptionID: sub}))

	must(theirs.ListClusterUserCredentials(ctx, rg, "c", &sdk.ManagedClustersClientListClusterUserCredentialsOptions{Format: new(sdk.FormatExec), ServerFqdn: new("a b")}))
	must(ours.ListClusterUserCredentials(ctx, id, &aks.ManagedClustersListClusterUserCredentialsOptions{Format: aks.FormatExec, ServerFQDN: "a b"}))

	must(theirs.BeginRunCommand(ctx, rg, "c", sdk.RunCommandRequest{Command: new("a <b> & c")}, nil))
	must(ours.RunCommand(ctx, id, &aks.RunCommandRequest{Command: "a <b> & c"}))

	start := time.Date(2025, 1, 2, 3, 4, 5, 600, time.UTC)
	must(factory.NewMaintenanceConfigurationsClient().CreateOrUpdate(ctx, rg, "c", "m", sdk.MaintenanceConfiguration{
		Properties: &sdk.MaintenanceConfigurationProperties{
			NotAllowedTime:    []*sdk.TimeSpan{{Start: &start}},
			MaintenanceWindow: &sdk.MaintenanceWindow{StartDate: &start},
		},
	}, nil))
	must(aks.NewMaintenanceConfigurationsClient(client).CreateOrUpdate(ctx,
		aks.ManagedClusterMaintenanceConfigurationID{SubscriptionID: sub, ResourceGroupName: rg, ResourceName: "c", ConfigName: "m"},
		&aks.MaintenanceConfiguration{Properties: aks.MaintenanceConfigurationProperties{
			NotAllowedTime:    []aks.TimeSpan{{Start: start}},
			MaintenanceWindow: &aks.MaintenanceWindow{StartDate: "2025-01-02"},
		}}))

	// The SDK refuses this transport's 200 for the last two, after it has sent them.
	_, _ = factory.NewAgentPoolsClient().BeginDelete(ctx, rg, "c", "a", &sdk.AgentPoolsClientBeginDeleteOptions{IgnorePodDisruptionBudget: new(false)})
	must(0, aks.NewAgentPoolsClient(client).Delete(ctx,
		aks.ManagedClusterAgentPoolID{SubscriptionID: sub, ResourceGroupName: rg, ResourceName: "c", AgentPoolName: "a"},
		&aks.AgentPoolsDeleteOptions{IgnorePodDisruptionBudget: new(false)}))

	_, _ = theirs.BeginAbortLatestOperation(ctx, rg, "c", nil)
	must(0, ours.AbortLatestOperation(ctx, id))
}
