# yaml-language-server: $schema=../../docs/overlay.schema.json
# The inventory table of AKS clusters, with the fields of Datadog's azure_aks_cluster.
version: 1

catalog:
  - type: Microsoft.ContainerService/managedClusters@2021-03-01
    table: aks_cluster
    keep:
      - id
      - name
      - type
      - location
      - tags
      - sku
      - properties.apiServerAccessProfile
      - properties.azurePortalFQDN
      - properties.disableLocalAccounts
      - properties.diskEncryptionSetID
      - properties.dnsPrefix
      - properties.enablePodSecurityPolicy
      - properties.enableRBAC
      - properties.fqdn
      - properties.fqdnSubdomain
      - properties.kubernetesVersion
      - properties.maxAgentPools
      - properties.networkProfile.dnsServiceIP
      - properties.networkProfile.dockerBridgeCidr
      - properties.networkProfile.loadBalancerSku
      - properties.networkProfile.networkMode
      - properties.networkProfile.networkPlugin
      - properties.networkProfile.networkPolicy
      - properties.networkProfile.outboundType
      - properties.networkProfile.podCidr
      - properties.networkProfile.serviceCidr
      - properties.nodeResourceGroup
      - properties.powerState
      - properties.privateFQDN
      - properties.provisioningState
      - properties.servicePrincipalProfile
      - properties.windowsProfile
