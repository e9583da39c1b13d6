resource "azure_resources_resource_group" "many" {
  count    = 75
  name     = "group-${count.index}"
  location = "West Europe"
}

resource "azure_containerservice_managed_cluster" "many" {
  count               = 75
  name                = "cluster-${count.index}"
  resource_group_name = azure_resources_resource_group.many[count.index].name
  location            = "West Europe"

  identity {
    type = "SystemAssigned"
  }
}

resource "azure_kubernetes_flux_configuration" "siblings" {
  count      = 50
  name       = "apps-${count.index}"
  cluster_id = azure_containerservice_managed_cluster.many[0].id
  namespace  = "flux-system"

  git_repository {
    url             = "https://git.example.com/apps"
    reference_type  = "branch"
    reference_value = "main"
  }

  kustomizations {
    name = "apps"
  }
}
