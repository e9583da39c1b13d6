package mapping

import (
	"maps"
	"slices"
	"strings"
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

// Redact returns a copy of the body without the table's secrets, and without the members whose
// names say that they are secret, which covers what the spec lacks.
func (r *Resource) Redact(body Body) Body {
	redacted := asObject(Clone(body))
	redactBound(redacted, r.Attributes)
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

func redactNamed(value any) {
	object := asObject(value)
	for name, member := range object {
		if _, isFlag := member.(bool); !isFlag && IsSecretName(name) {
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
