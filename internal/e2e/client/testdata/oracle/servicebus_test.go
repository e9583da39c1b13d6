package oracle

import (
	"testing"

	sdk "github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/servicebus/armservicebus"

	bus "example.com/out/client/servicebus/2021-11-01"
)

func TestServiceBus(t *testing.T) {
	options, client := connect(t, 6)
	factory := must(sdk.NewClientFactory(sub, token{}, options))
	theirs, ours := factory.NewQueuesClient(), bus.NewQueuesClient(client)
	namespace := bus.NamespaceID{SubscriptionID: sub, ResourceGroupName: rg, NamespaceName: "n"}
	id := bus.NamespaceQueueID{SubscriptionID: sub, ResourceGroupName: rg, NamespaceName: "n", QueueName: "q~ü"}

	must(factory.NewNamespacesClient().BeginCreateOrUpdate(ctx, rg, "n", sdk.SBNamespace{Location: new("west"), SKU: &sdk.SBSKU{Name: new(sdk.SKUNameBasic)}}, nil))
	must(bus.NewNamespacesClient(client).CreateOrUpdate(ctx, namespace, &bus.SbNamespace{Location: "west", SKU: &bus.SbSKU{Name: bus.SKUNameBasic}}))

	must(theirs.CreateOrUpdate(ctx, rg, "n", "q~ü", sdk.SBQueue{Properties: &sdk.SBQueueProperties{
		LockDuration: new("PT1M"), MaxMessageSizeInKilobytes: new(int64(1 << 40)), Status: new(sdk.EntityStatusDisabled),
	}}, nil))
	must(ours.CreateOrUpdate(ctx, id, &bus.SbQueue{Properties: bus.SbQueueProperties{
		LockDuration: "PT1M", MaxMessageSizeInKilobytes: new(int64(1 << 40)), Status: bus.EntityStatusDisabled,
	}}))

	must(theirs.NewListByNamespacePager(rg, "n", &sdk.QueuesClientListByNamespaceOptions{Skip: new(int32(0)), Top: new(int32(9))}).NextPage(ctx))
	drain(ours.ListByNamespace(ctx, namespace, &bus.QueuesListByNamespaceOptions{Skip: new(0), Top: new(9)}))

	must(factory.NewNamespacesClient().GetNetworkRuleSet(ctx, rg, "n", nil))
	must(bus.NewNamespacesClient(client).GetNetworkRuleSet(ctx, namespace))

	must(factory.NewDisasterRecoveryConfigsClient().FailOver(ctx, rg, "n", "a", nil))
	must(0, bus.NewDisasterRecoveryConfigsClient(client).FailOver(ctx,
		bus.NamespaceDisasterRecoveryConfigID{SubscriptionID: sub, ResourceGroupName: rg, NamespaceName: "n", Alias: "a"}, nil))

	must(theirs.Delete(ctx, rg, "n", "q~ü", nil))
	must(0, ours.Delete(ctx, id))
}
