package oracle

import (
	"testing"

	sdk "github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/dns/armdns"

	dns "example.com/out/client/network/2018-05-01"
)

func TestDNS(t *testing.T) {
	options, client := connect(t, 6)
	factory := must(sdk.NewClientFactory(sub, token{}, options))
	theirs, ours := factory.NewRecordSetsClient(), dns.NewRecordSetsClient(client)
	zone := dns.DNSZoneID{SubscriptionID: sub, ResourceGroupName: rg, ZoneName: "example.com"}
	id := dns.DNSZoneRecordTypeRelativeRecordSetID{SubscriptionID: sub, ResourceGroupName: rg, ZoneName: "example.com", RecordType: "TXT", RelativeRecordSetName: "@"}

	must(factory.NewZonesClient().CreateOrUpdate(ctx, rg, "example.com",
		sdk.Zone{Location: new("global"), Properties: &sdk.ZoneProperties{ZoneType: new(sdk.ZoneTypePublic)}}, nil))
	must(dns.NewZonesClient(client).CreateOrUpdate(ctx, zone,
		&dns.Zone{Location: "global", Properties: dns.ZoneProperties{ZoneType: dns.ZoneTypePublic}}, nil))

	must(theirs.CreateOrUpdate(ctx, rg, "example.com", "@", sdk.RecordTypeTXT, sdk.RecordSet{Properties: &sdk.RecordSetProperties{
		TTL: new(int64(60)), TxtRecords: []*sdk.TxtRecord{{Value: []*string{new(`v="1"`), new("")}}},
	}}, &sdk.RecordSetsClientCreateOrUpdateOptions{IfMatch: new("e")}))
	must(ours.CreateOrUpdate(ctx, id, &dns.RecordSet{Properties: dns.RecordSetProperties{
		TTL: new(int64(60)), TxtRecords: []dns.TxtRecord{{Value: []string{`v="1"`, ""}}},
	}}, &dns.RecordSetsCreateOrUpdateOptions{IfMatch: "e"}))

	must(theirs.Update(ctx, rg, "example.com", "@", sdk.RecordTypeTXT, sdk.RecordSet{Properties: &sdk.RecordSetProperties{Metadata: map[string]*string{}}}, nil))
	must(ours.Update(ctx, id, &dns.RecordSet{Properties: dns.RecordSetProperties{Metadata: map[string]string{}}}, nil))

	must(theirs.NewListByDNSZonePager(rg, "example.com", &sdk.RecordSetsClientListByDNSZoneOptions{Top: new(int32(5)), Recordsetnamesuffix: new("www")}).NextPage(ctx))
	drain(ours.ListByDNSZone(ctx, zone, &dns.RecordSetsListByDNSZoneOptions{Top: new(5), Recordsetnamesuffix: "www"}))

	must(factory.NewZonesClient().NewListByResourceGroupPager(rg, nil).NextPage(ctx))
	drain(dns.NewZonesClient(client).ListByResourceGroup(ctx, group, nil))

	must(theirs.Delete(ctx, rg, "example.com", "@", sdk.RecordTypeTXT, nil))
	must(0, ours.Delete(ctx, id, nil))
}
