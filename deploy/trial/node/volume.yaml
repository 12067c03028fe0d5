---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-NUMBER}
spec:
  storageClassName: local
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  local: {path: /var/lib/volumes/NUMBER}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node]}]
