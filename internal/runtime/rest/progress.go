package rest

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
)

// phase is what a word for an operation's state means.
type phase uint8

const (
	unstated phase = iota
	running
	succeeded
	failed
)

func phaseOf(word string) phase {
	switch strings.ToLower(word) {
	case "":
		return unstated
	case "succeeded", "completed", "ready": // the last two are outside the contract, and never change again
		return succeeded
	case "failed", "canceled", "cancelled":
		return failed
	}
	return running
}

// progress is what a status, or a resource, says of an operation.
type progress struct {
	ID               string
	Status           string
	ResourceLocation string
	// Some resources have their state at the root, and some statuses theirs among the properties.
	ProvisioningState string
	Properties        struct{ ProvisioningState, Status string }
	Error             struct{ Code string }
}

func progressOf(response *Response) progress {
	var p progress
	// A body or member of another shape says nothing, and the other members are still read.
	_ = json.Unmarshal(response.Body, &p)
	return p
}

func (p progress) provisioning() string {
	return cmp.Or(p.Properties.ProvisioningState, p.ProvisioningState)
}

// failure returns the error for a successful response that reports a failed operation.
func failure(response *Response, word string) error {
	return runtime.NewResponseErrorWithErrorCode(response.raw, cmp.Or(progressOf(response).Error.Code, word))
}
