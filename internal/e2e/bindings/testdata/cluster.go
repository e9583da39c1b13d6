// This program uses every feature of the bindings that needs no remote machine.
package main

import (
	"log"

	"example.com/out/bindings"
	"example.com/out/bindings/containerservice/fluxconfiguration"
	"example.com/out/bindings/containerservice/managedcluster"
	"example.com/out/bindings/resources/resourcegroup"
	"example.com/out/runtime/tf"
)

func main() {
	stack := tf.NewStack()
	stack.Backend("local", map[string]any{"path": "terraform.tfstate"})
	location := tf.NewVariable(stack, "location", tf.Variable[string]{
		Default: tf.String("West Europe"),
		Validate: func(value tf.Ref[string]) []tf.Condition {
			return []tf.Condition{{Condition: tf.Expr[bool]("length(%s) > 0", value), ErrorMessage: tf.String("Name a region.")}}
		},
	})
	key := tf.NewVariable(stack, "key", tf.Variable[string]{Default: tf.String("c2VjcmV0"), Ephemeral: true, Sensitive: true})

	group := resourcegroup.New(stack, "main", resourcegroup.Config{
		Name:     tf.String("demo"),
		Location: location,
		Tags:     tf.StringMap(map[string]string{"${key}": "${HOME} and %{ if }"}),
		Timeouts: tf.Timeouts{Create: tf.String("5m")},
	})
	stack.Moved("azure_resources_resource_group.old", group)

	cluster := managedcluster.New(stack, "main", managedcluster.Config{
		Name:              tf.Format("%s-aks", group.Name),
		ResourceGroupName: group.Name,
		Location:          group.Location,
		DNSPrefix:         tf.String("demo"),
		EnableRBAC:        tf.Bool(false),
		Identity:          &managedcluster.Identity{Type: managedcluster.IdentityTypeSystemAssigned},
		AgentPoolProfiles: []managedcluster.AgentPoolProfiles{{Name: tf.String("system"), Count: tf.Int(2)}},
	})

	flux := fluxconfiguration.New(stack, "apps", fluxconfiguration.Config{
		Name:      tf.EachKey(),
		ClusterID: cluster.ID,
		Namespace: tf.String("flux-system"),
		GitRepository: &fluxconfiguration.GitRepository{
			URL:                     tf.String("https://git.example.com/apps"),
			ReferenceType:           fluxconfiguration.GitRepositoryReferenceTypeBranch,
			ReferenceValue:          tf.String("main"),
			HTTPSUser:               tf.String("git"),
			HTTPSKeyBase64WO:        key,
			HTTPSKeyBase64WOVersion: tf.Int(1),
		},
		Kustomizations: []fluxconfiguration.Kustomizations{{Name: cluster.AgentPoolProfiles.At(tf.Int(0)).Name}},
		Meta:           tf.Meta{ForEach: tf.Strings("blue", "green")},
	})

	tagged := bindings.NewProvider(stack, bindings.ProviderConfig{Alias: "tagged", DefaultTags: tf.Map[string]{"team": tf.String("a")}})
	self := tf.Self[resourcegroup.Resource]()
	spares := resourcegroup.New(stack, "spare", resourcegroup.Config{
		Name: tf.Format("spare-%s", tf.CountIndex()),
		Meta: tf.Meta{
			Count:     tf.Int(2),
			Provider:  tagged,
			DependsOn: []tf.Declared{cluster},
			Lifecycle: tf.Lifecycle{
				IgnoreChanges:      []string{"managed_by"},
				ReplaceTriggeredBy: []any{cluster.ID},
				Postconditions:     []tf.Condition{{Condition: tf.Expr[bool](`%s != ""`, self.ID), ErrorMessage: tf.String("No ID.")}},
			},
			Connection:   &tf.Connection{Host: self.Name},
			Provisioners: []tf.Provisioner{{LocalExec: &tf.LocalExec{Command: tf.Format("echo ${GREETING} > %s.txt", self.Name), Environment: tf.Map[string]{"GREETING": tf.String("hello")}}}},
			Override:     map[string]any{"location": "${var.location}"},
		},
	})

	existing := resourcegroup.New(stack, "existing", resourcegroup.Config{Name: tf.String("existing"), Location: location})
	stack.Import(tf.Import{To: existing, ID: tf.String("/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/existing")})

	found := managedcluster.Lookup(stack, "main", managedcluster.LookupConfig{Name: cluster.Name, ResourceGroupName: group.Name, Meta: tf.Meta{DependsOn: []tf.Declared{cluster}}})
	all := managedcluster.List(stack, "all", managedcluster.ListConfig{Meta: tf.Meta{DependsOn: []tf.Declared{cluster}}})
	stack.Output("facts", tf.Output{Value: map[string]any{
		"tag":       tf.Key(group.Tags, tf.String("${key}")),
		"principal": tf.Expr[int64]("length(%s)", cluster.Identity.PrincipalID),
		"flux":      tf.Instance(flux, tf.String("green")).Kustomizations.At(tf.Int(0)).Name,
		"spare":     tf.NewLocal(stack, "spare", tf.Instance(spares, tf.Int(1)).Name),
		"nodes":     found.AgentPoolProfiles.At(tf.Int(0)).Count,
		"listed":    all.Items.At(tf.Int(0)).Name,
	}})

	if err := stack.WriteFile("main.tf.json"); err != nil {
		log.Fatal(err)
	}
}
