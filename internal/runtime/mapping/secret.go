package mapping

import (
	"maps"
	"slices"
	"strings"
)

// WriteOnlySuffix and VersionSuffix follow a secret's name in those of its twins in Terraform.
const (
	WriteOnlySuffix = "_wo"
	VersionSuffix   = "_wo_version"
)

var (
	// secretEndings end the name of a secret.
	secretEndings = strings.Fields(`password passwords passwd pwd passphrase secret secrets secretvalue secrettext
		secretstring connectionstring connectionstrings credential credentials token sas sasuri sasurl protectedsettings
		kubeconfig pfx pfxblob pfxcertificate accesskey accesspolicykey accountkey activationkey adminkey apikey appkey
		authenticationkey authkey authorizationkey cryptionkey ingestionkey integritykey licensekey masterkey passkey
		primarykey privatekey saskey secondarykey secretkey servicekey sharedkey sslkey storagekey subscriptionkey
		validationkey webhookkey`)
	// harmlessEndings are the tokens that only mark a position or a request.
	harmlessEndings = strings.Fields(`skiptoken continuationtoken pagetoken nexttoken creationtoken clienttoken
		requesttoken changetoken verificationtoken validationtoken`)
	// encodingEndings may follow the name of a secret.
	encodingEndings = strings.Fields(`pem data`)

	separators = strings.NewReplacer("_", "", "-", "")
)

// IsSecretName reports whether a field's name says that it holds a secret, since many specs do not
// mark theirs. It means nothing for a boolean, a number or an enum.
func IsSecretName(wire string) bool {
	name := strings.TrimRight(strings.TrimSuffix(separators.Replace(strings.ToLower(wire)), "base64"), "0123456789")
	for _, ending := range encodingEndings {
		name = strings.TrimSuffix(name, ending)
	}
	ends := func(ending string) bool { return strings.HasSuffix(name, ending) }
	return slices.ContainsFunc(secretEndings, ends) && !slices.ContainsFunc(harmlessEndings, ends)
}

// Redact returns a copy of the body without the table's secrets. Where the table says nothing, as of
// what the spec lacks, free-form JSON and the entries of a map, it goes by the members' names.
func (r *Resource) Redact(body Body) Body {
	redacted := asObject(Clone(body))
	redactBound(redacted, r.Attributes)
	spareBound(redacted, r.Attributes)
	redactNamed(redacted)
	return redacted
}

func redactBound(origin Body, attributes []*Attribute) {
	for _, a := range attributes {
		switch {
		case a.Sensitive && a.Codec == Split:
			for _, part := range a.Parts {
				Pointer(part).Delete(origin)
			}
		case a.Sensitive, a.Codec == Choice && Find(attributes, a.Partner).Sensitive:
			a.Wire.Delete(origin)
		case a.IsRepeated():
			for _, element := range children(a.Wire.Get(origin)) {
				redactBound(asObject(element), a.Attributes)
			}
		case a.Kind == Object:
			redactBound(origin, a.Attributes)
		}
	}
}

// spared wraps a member that is no secret although its name says so, until redactNamed has passed.
type spared struct{ value any }

func spare(object Body, name string) {
	if _, done := object[name].(spared); !done && object[name] != nil && IsSecretName(name) {
		object[name] = spared{object[name]}
	}
}

func spareBound(origin Body, attributes []*Attribute) {
	for _, a := range attributes {
		if a.IsRepeated() {
			elements := a.Wire.Get(origin)
			for _, element := range children(elements) {
				spareBound(asObject(element), a.Attributes)
			}
			for key := range asObject(elements) {
				spare(asObject(elements), key)
			}
		} else {
			spareBound(origin, a.Attributes)
		}
		if cut := strings.LastIndexByte(string(a.Wire), '/'); cut >= 0 && a.Kind != JSON && IsSecretName(string(a.Wire[cut+1:])) {
			holder := asObject(a.Wire[:cut].Get(origin))
			spare(holder, KeyIn(holder, a.Wire[cut:].Steps()[0]))
		}
	}
}

func redactNamed(value any) {
	object := asObject(value)
	for name, member := range object {
		if kept, ok := member.(spared); ok {
			object[name] = kept.value
		} else if _, isFlag := member.(bool); !isFlag && IsSecretName(name) {
			delete(object, name)
		}
	}
	for _, child := range children(value) {
		redactNamed(child)
	}
}

// children returns the elements of an array or the members of an object.
func children(value any) []any {
	if object, ok := value.(Body); ok {
		return slices.Collect(maps.Values(object))
	}
	return asList(value)
}
