apiVersion: apps/v1
kind: Deployment
metadata:
  name: quiz-mcp
  namespace: quiz
spec:
  # One, because a legacy SSE client must keep reaching the pod that holds its stream.
  replicas: 1
  selector:
    matchLabels: { app: quiz-mcp }
  template:
    metadata:
      labels: { app: quiz-mcp }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: quiz-mcp
          image: quizhall-mcp
          ports:
            - { name: http, containerPort: 8000 }
          env:
            - { name: QUIZ_APP_URL, value: "http://quiz:8080" }
            - name: MCP_AUTH_TOKEN
              valueFrom:
                secretKeyRef: { name: quiz, key: MCP_AUTH_TOKEN, optional: true }
          livenessProbe:
            httpGet: { path: /health, port: http }
          readinessProbe:
            httpGet: { path: /health, port: http }
          resources:
            requests: { cpu: 10m, memory: 32Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: quiz-mcp
  namespace: quiz
spec:
  selector: { app: quiz-mcp }
  ports:
    - { name: http, port: 8000, targetPort: http }
