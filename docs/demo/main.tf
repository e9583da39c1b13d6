terraform {
  required_providers {
    azure = { source = "terraform.local/armgen/azure" }
  }
}

resource "azure_resources_resource_group" "demo" {
  name     = "demo"
  location = "West Europe"
}

resource "azure_containerservice_managed_cluster" "demo" {
  name                = "demo"
  resource_group_name = azure_resources_resource_group.demo.name
  location            = azure_resources_resource_group.demo.location
  dns_prefix          = "demo"

  identity {
    type = "SystemAssigned"
  }

  agent_pool_profiles {
    name    = "system"
    mode    = "System"
    count   = 2
    vm_size = "Standard_D2s_v5"
  }
}

resource "azure_kubernetes_flux_configuration" "apps" {
  name       = "apps"
  cluster_id = azure_containerservice_managed_cluster.demo.id
  namespace  = "flux-system"

  git_repository {
    url             = "https://git.example.com/platform/apps"
    reference_type  = "branch"
    reference_value = "main"
  }

  kustomizations {
    name = "apps"
    path = "./clusters/demo"
  }
}

output "cluster_fqdn" {
  value = azure_containerservice_managed_cluster.demo.fqdn
}
