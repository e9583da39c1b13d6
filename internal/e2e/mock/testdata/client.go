// This program takes clusters through their life with a generated client, and prints what it saw.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"example.com/out/client/containerservice/2021-03-01"
	"example.com/out/client/resources/2024-11-01"
	"example.com/out/runtime/arm"
)

type staticToken struct{}

func (staticToken) GetToken(context.Context, policy.TokenRequestOptions) (azcore.AccessToken, error) {
	return azcore.AccessToken{Token: "mock", ExpiresOn: time.Now().Add(time.Hour)}, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	client := must(arm.NewClient(staticToken{}, &arm.Options{Endpoint: os.Args[1]}))
	groups, clusters := resources.NewResourceGroupsClient(client), containerservice.NewManagedClustersClient(client)

	group := must(arm.ParseResourceGroupID("/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/demo"))
	must(groups.CreateOrUpdate(ctx, group, &resources.ResourceGroup{Location: "westeurope"}))
	var id containerservice.ManagedClusterID
	for _, name := range []string{"a", "b", "c"} {
		id = must(containerservice.ParseManagedClusterID(group.String() + "/providers/Microsoft.ContainerService/managedClusters/" + name))
		created := must(clusters.CreateOrUpdate(ctx, id, &containerservice.ManagedCluster{Location: "westeurope"}))
		fmt.Println("created", created.Name, created.Properties.ProvisioningState)
	}

	changed := must(clusters.Get(ctx, id))
	changed.Tags = map[string]string{"team": "blue"}
	must(clusters.CreateOrUpdate(ctx, id, changed))
	for cluster, err := range clusters.ListByResourceGroup(ctx, group) {
		fmt.Println("listed", must(cluster, err).Name, cluster.Tags)
	}

	must(0, groups.Delete(ctx, group, nil))
	_, err := clusters.Get(ctx, id)
	fmt.Println("gone", arm.IsNotFound(err))
}
