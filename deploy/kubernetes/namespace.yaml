apiVersion: v1
kind: Namespace
metadata:
  name: quiz
  labels:
    pod-security.kubernetes.io/enforce: restricted
