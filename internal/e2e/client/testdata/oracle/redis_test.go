package oracle

import (
	"testing"

	sdk "github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/redis/armredis"

	redis "example.com/out/client/cache/2021-06-01"
	"example.com/out/runtime/arm"
)

func TestRedis(t *testing.T) {
	options, client := connect(t, 6)
	theirs, ours := must(sdk.NewClient(sub, token{}, options)), redis.NewRedisClient(client)
	id := redis.RedisID{SubscriptionID: sub, ResourceGroupName: rg, Name: "r"}

	must(theirs.BeginCreate(ctx, rg, "r", sdk.CreateParameters{Location: new("west"), Zones: []*string{new("1")}, Properties: &sdk.CreateProperties{
		SKU:                &sdk.SKU{Name: new(sdk.SKUNamePremium), Family: new(sdk.SKUFamilyP), Capacity: new(int32(1))},
		RedisConfiguration: &sdk.CommonPropertiesRedisConfiguration{MaxmemoryPolicy: new("noeviction"), AdditionalProperties: map[string]any{"a": "b"}},
	}}, nil))
	must(ours.Create(ctx, id, &redis.RedisCreateParameters{Location: "west", Zones: []string{"1"}, Properties: redis.RedisCreateProperties{
		SKU:                &redis.SKU{Name: redis.SKUNamePremium, Family: redis.SKUFamilyP, Capacity: new(1)},
		RedisConfiguration: &redis.RedisCommonPropertiesRedisConfiguration{MaxmemoryPolicy: "noeviction", Extra: arm.Extra{"a": "b"}},
	}}))

	must(theirs.Update(ctx, rg, "r", sdk.UpdateParameters{Properties: &sdk.UpdateProperties{EnableNonSSLPort: new(false), RedisVersion: new("")}}, nil))
	must(ours.Update(ctx, id, &redis.RedisUpdateParameters{Properties: redis.RedisUpdateProperties{EnableNonSSLPort: new(false), RedisVersion: arm.Empty}}))

	must(theirs.RegenerateKey(ctx, rg, "r", sdk.RegenerateKeyParameters{KeyType: new(sdk.RedisKeyTypePrimary)}, nil))
	must(ours.RegenerateKey(ctx, id, &redis.RedisRegenerateKeyParameters{KeyType: redis.RedisKeyTypePrimary}))

	must(theirs.NewListUpgradeNotificationsPager(rg, "r", 0.5, nil).NextPage(ctx))
	drain(ours.ListUpgradeNotifications(ctx, id, redis.RedisListUpgradeNotificationsOptions{History: 0.5}))

	must(theirs.ListKeys(ctx, rg, "r", nil))
	must(ours.ListKeys(ctx, id))

	must(theirs.BeginDelete(ctx, rg, "r", nil))
	must(0, ours.Delete(ctx, id))
}
