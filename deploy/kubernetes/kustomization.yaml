apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: quiz
resources: [namespace.yaml, quiz.yaml, quiz-mcp.yaml]
# Name your own registry here.
images:
  - { name: quizhall, newName: registry.example.org/quizhall, newTag: 0.1.0 }
  - { name: quizhall-mcp, newName: registry.example.org/quizhall-mcp, newTag: 0.1.0 }
