variables:
  branch: main
  owner: platform
  chartVersion: 0.3.0
resources:
  group:
    type: azure:resources:ResourceGroup
    properties:
      resourceGroupName: shop
      location: West Europe
  cluster:
    type: azure:kubernetes:ConnectedCluster
    properties:
      resourceGroupName: ${group.name}
      clusterName: edge
      agentPublicKeyCertificate: MIICYzCC
      identity: {type: SystemAssigned}
  # Its name and location are left to the provider.
  openshift:
    type: azure:containerservice:OpenShiftManagedCluster
    properties:
      resourceGroupName: ${group.name}
      openShiftVersion: v3.11
      tags:
        owner: ${owner}
        cost.centre: {fn::secret: plaintext-tag}
      masterPoolProfile: {count: 3, vmSize: Standard_D4s_v3}
      agentPoolProfiles:
        - {name: infra, count: 2, vmSize: Standard_D4s_v3, role: infra}
        - {name: compute, count: 4, vmSize: Standard_D4s_v3, role: compute}
      routerProfiles: [{name: default}]
      authProfile:
        identityProviders:
          - name: Entra
            provider: {kind: AADIdentityProvider, clientId: app, secret: plaintext-client}
  source:
    type: azure:kubernetesconfiguration:SourceControlConfiguration
    properties:
      resourceGroupName: ${group.name}
      clusterRp: Microsoft.Kubernetes
      clusterResourceName: connectedClusters
      clusterName: ${cluster.name}
      sourceControlConfigurationName: source
      repositoryUrl: https://example.com/shop.git
      operatorScope: namespace
      operatorType: Flux
      enableHelmOperator: true
      helmOperatorProperties:
        chartVersion: ${chartVersion}
      configurationProtectedSettings: {key: plaintext-setting}
  flux:
    type: azure:arckubernetes:FluxConfiguration
    properties:
      name: flux
      clusterId: ${cluster.id}
      namespace: flux
      gitRepository:
        url: https://example.com/shop.git
        referenceType: branch
        referenceValue: ${branch}
        httpsUser: deploy
        httpsKeyBase64: cGxhaW50ZXh0LWtleQ==
      kustomizations:
        - {name: infra, path: ./infra}
        - {name: apps, path: ./apps, dependsOns: [infra]}
outputs:
  openshift: ${openshift.id}
  source: ${source.id}
  flux: ${flux.id}
