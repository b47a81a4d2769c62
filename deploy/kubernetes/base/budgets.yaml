# An eviction takes one replica of a role at a time.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gateway}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: gateway}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: sim-node}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: sim-node}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: world}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: world}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: accounts}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: accounts}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: crafting}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: crafting}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: inventory}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: inventory}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: pals}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: pals}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: quests}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: quests}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: social}
spec: {maxUnavailable: 1, selector: {matchLabels: {role: social}}}
