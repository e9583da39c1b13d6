package arm

import "github.com/armgen/armgen/internal/runtime/call"

const (
	subscriptionForm  = "/subscriptions/{SubscriptionID}"
	resourceGroupForm = subscriptionForm + "/resourceGroups/{ResourceGroupName}"
)

// SubscriptionID identifies a subscription.
type SubscriptionID struct {
	SubscriptionID string
}

// ParseSubscriptionID reads /subscriptions/{SubscriptionID}, ignoring the case of its constant.
func ParseSubscriptionID(text string) (id SubscriptionID, err error) {
	err = call.ParseID(subscriptionForm, text, &id)
	return id, err
}

// String returns the ID as Azure spells it, or "" if it is not valid.
func (id SubscriptionID) String() string { return call.FormatID(subscriptionForm, id) }

// Validate reports a field that is empty or would change the ID's structure.
func (id SubscriptionID) Validate() error { return call.ValidateID(subscriptionForm, id) }

// ResourceGroupID identifies a resource group.
type ResourceGroupID struct {
	SubscriptionID    string
	ResourceGroupName string
}

// ParseResourceGroupID reads /subscriptions/{SubscriptionID}/resourceGroups/{ResourceGroupName},
// ignoring the case of its constants.
func ParseResourceGroupID(text string) (id ResourceGroupID, err error) {
	err = call.ParseID(resourceGroupForm, text, &id)
	return id, err
}

// String returns the ID as Azure spells it, or "" if it is not valid.
func (id ResourceGroupID) String() string { return call.FormatID(resourceGroupForm, id) }

// Validate reports a field that is empty or would change the ID's structure.
func (id ResourceGroupID) Validate() error { return call.ValidateID(resourceGroupForm, id) }
