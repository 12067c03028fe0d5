# What the trial runs beside the chart: PostgreSQL, and a pod for the reviewers, which also fills the volume of models.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: postgres}
spec:
  serviceName: postgres
  selector:
    matchLabels: {app: postgres}
  template:
    metadata:
      labels: {app: postgres}
    spec:
      securityContext: {runAsNonRoot: true, fsGroup: 999, fsGroupChangePolicy: OnRootMismatch, seccompProfile: {type: RuntimeDefault}}
      # It waits for its clients after SIGTERM, so deleting the pod is a crash.
      terminationGracePeriodSeconds: 1
      containers:
        - name: postgres
          image: localhost/postgres:trial
          imagePullPolicy: Never
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          env:
            - {name: PGDATA, value: /store/data}
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: evisift, key: password}
          command:
            - bash
            - -ec
            - |
              if [[ ! -d $PGDATA ]]; then
                initdb --encoding=UTF8 --auth=scram-sha-256 --pwfile=<(echo "$PASSWORD")
                echo 'host all all all scram-sha-256' >> "$PGDATA/pg_hba.conf"
              fi
              chmod 700 "$PGDATA"
              exec postgres -h '*' -k /tmp
          readinessProbe:
            exec: {command: [pg_isready, --host=127.0.0.1]}
            periodSeconds: 5
            timeoutSeconds: 10
          resources:
            requests: {cpu: 100m}
          volumeMounts: [{name: store, mountPath: /store}]
  volumeClaimTemplates:
    - metadata: {name: store}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
---
apiVersion: v1
kind: Service
metadata: {name: postgres}
spec:
  selector: {app: postgres}
  ports: [{port: 5432}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: models}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: Pod
metadata: {name: reviewers}
spec:
  enableServiceLinks: false
  terminationGracePeriodSeconds: 1
  securityContext: {runAsNonRoot: true, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: reviewers
      image: localhost/evisift:trial
      imagePullPolicy: Never
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      command: [sleep, infinity]
      workingDir: /tmp
      env:
        - name: EVISIFT_API_KEY
          valueFrom:
            secretKeyRef: {name: evisift, key: first-key}
      resources:
        requests: {cpu: 100m}
      volumeMounts:
        - {name: models, mountPath: /models}
        - {name: tls, mountPath: /tls}
  volumes:
    - name: models
      persistentVolumeClaim: {claimName: models}
    - name: tls
      secret:
        secretName: tls
        items: [{key: ca.crt, path: ca.crt}]
