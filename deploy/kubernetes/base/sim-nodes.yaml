apiVersion: apps/v1
kind: Deployment
metadata: {name: sim-node, labels: {tier: game}}
spec:
  replicas: 2
  # A new node is up before an old one hands over its zones.
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {role: sim-node}}
  template:
    metadata: {labels: {role: sim-node, tier: game}}
    spec:
      containers:
        - name: paddock
          command: [paddock-sim-node]
          # Huge pages: see docs/running/cluster.md.
          env: [{name: GLIBC_TUNABLES, value: glibc.malloc.hugetlb=1}]
          # No CPU limit: throttling would make ticks late.
          resources:
            requests: {cpu: 1, memory: 512Mi}
            limits: {memory: 2Gi}
